package dev.weft.engine;

/** Work that waiting threads drive. Any thread may call it at any time; it never waits. */
public interface Poller {
    /** Returns whether anything moved. */
    boolean poll();

    /** Called when a wait has outlasted a prompt answer, so that a busy peer can be prodded. */
    default void stalled() {}
}
