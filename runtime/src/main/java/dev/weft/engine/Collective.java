package dev.weft.engine;

import java.util.Locale;

/** The kinds of collective operation. */
public enum Collective {
    BARRIER,
    BCAST,
    REDUCE,
    ALLREDUCE,
    GATHER,
    GATHERV,
    SCATTER,
    SCATTERV,
    ALLGATHER,
    ALLGATHERV,
    ALLTOALL,
    ALLTOALLV,
    REDUCE_SCATTER,
    SCAN,
    EXSCAN,
    SHIFT,
    SWAP;

    public boolean hasRoot() {
        return this == BCAST
                || this == REDUCE
                || this == GATHER
                || this == GATHERV
                || this == SCATTER
                || this == SCATTERV;
    }

    public boolean reduces() {
        return this == REDUCE || this == ALLREDUCE || this == REDUCE_SCATTER || this == SCAN || this == EXSCAN;
    }

    /** Whether every rank gives the same count, so that all can choose an algorithm by it. */
    public boolean hasEvenBlocks() {
        return this != GATHERV && this != SCATTERV && this != ALLGATHERV && this != ALLTOALLV && this != SWAP;
    }

    public boolean isInMpi() {
        return this != SHIFT && this != SWAP;
    }

    /** Whether a rank's result replaces its data. */
    public boolean changesData(int rank, int root) {
        return switch (this) {
            case BCAST -> rank != root;
            case REDUCE -> rank == root;
            case EXSCAN -> rank != 0;
            case ALLREDUCE, SCAN -> true;
            default -> false;
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
