package dev.weft.apps.swm;

/** Follows a run, on rank or node 0 alone. */
public interface Observer {
    /** Takes no notice. */
    Observer NONE = new Observer() {};

    /** Called every few steps, with the number that this run has done. */
    default void progress(long steps) {}

    /** Called with the first state, with each that the forecast asks for, and with the last. All are sound. */
    default void observe(State state) {}
}
