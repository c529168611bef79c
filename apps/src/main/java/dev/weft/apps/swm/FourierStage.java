package dev.weft.apps.swm;

/** The part of a step that a row of workers shares. */
interface FourierStage {
    /** Replaces the waves of the synthesized fields by those of the products, by way of the grid. */
    void multiply();
}
