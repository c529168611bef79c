package dev.weft.engine;

/** The operations that MPI predefines on single elements. */
public enum Reduction {
    SUM,
    PROD,
    MIN,
    MAX,
    LAND,
    LOR,
    LXOR,
    BAND,
    BOR,
    BXOR
}
