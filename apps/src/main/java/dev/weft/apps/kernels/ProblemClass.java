package dev.weft.apps.kernels;

/** The sizes of the NAS Parallel Benchmarks, from small to large. */
public enum ProblemClass {
    S,
    W,
    A,
    B
}
