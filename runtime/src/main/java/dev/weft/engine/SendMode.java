package dev.weft.engine;

/** When a send may complete, as in MPI. Buffered sends are standard sends of a copy. */
public enum SendMode {
    STANDARD,
    SYNCHRONOUS,
    READY
}
