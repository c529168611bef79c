package dev.weft.apps.swm;

/** The part of a step that a row of workers shares. */
interface FourierStage {
    /** Replaces the waves of the synthesized fields by those of the products, by way of the grid. */
    void multiply();

    /** Takes the protocol of a decomposition that is otherwise this stage's own. It is called before the first step. */
    default void use(Decomposition decomposition) {}
}
