package dev.weft.message.algorithm;

/**
 * Any number of ranks folded onto a hypercube. The first corners hold two neighbouring ranks each, of which the
 * first stands for both, so the corners keep the ranks' order.
 */
record Cube(int corners, int doubled) {
    static Cube of(int size) {
        int corners = Integer.highestOneBit(size);
        return new Cube(corners, size - corners);
    }

    int cornerOf(int rank) {
        return rank < 2 * doubled ? rank / 2 : rank - doubled;
    }

    /** The first rank of a corner. */
    int rankOf(int corner) {
        return corner + Math.min(corner, doubled);
    }

    boolean isSurplus(int rank) {
        return rank < 2 * doubled && rank % 2 == 1;
    }

    boolean hasSurplus(int rank) {
        return rank < 2 * doubled && rank % 2 == 0;
    }
}
