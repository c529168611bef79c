package dev.weft.message;

import dev.weft.engine.Collective;

/** Checks a collective's arguments before anything is sent. */
final class Arguments {
    static final int[] NO_COUNTS = {};

    private Arguments() {}

    /** Returns the count of the data, or of one block. Spans that this rank does not use are empty. */
    static long check(
            Collective kind, Span data, Span into, int[] counts, int[] intoCounts, int rank, int size, int root) {
        boolean atRoot = rank == root;
        if (data != Span.EMPTY && into != Span.EMPTY && data.type != into.type) {
            throw new IllegalArgumentException(kind + " cannot move " + data + " into " + into);
        }
        switch (kind) {
            case GATHER -> requireRoom(kind, into, atRoot ? size * data.count : 0);
            case ALLGATHER -> requireRoom(kind, into, size * data.count);
            case SCATTER -> requireRoom(kind, data, atRoot ? size * into.count : 0);
            case ALLTOALL -> {
                if (data.count % size != 0) {
                    throw new IllegalArgumentException("alltoall cannot divide " + data + " among " + size + " ranks");
                }
                requireRoom(kind, into, data.count);
                return data.count / size;
            }
            case GATHERV, ALLGATHERV -> {
                if (atRoot || kind == Collective.ALLGATHERV) {
                    requireBlocks(kind, into, intoCounts, size);
                    requireOwnBlock(kind, intoCounts[rank], data.count);
                }
            }
            case SCATTERV -> {
                if (atRoot) {
                    requireBlocks(kind, data, counts, size);
                    requireOwnBlock(kind, counts[rank], into.count);
                }
            }
            case ALLTOALLV -> {
                requireBlocks(kind, data, counts, size);
                requireBlocks(kind, into, intoCounts, size);
                requireOwnBlock(kind, intoCounts[rank], counts[rank]);
            }
            case REDUCE_SCATTER -> {
                requireBlocks(kind, data, counts, size);
                requireRoom(kind, into, counts[rank]);
            }
            case SHIFT, SWAP -> requireRoom(kind, into, data.count);
            default -> {}
        }
        return kind == Collective.SCATTER || kind == Collective.SCATTERV ? into.count : data.count;
    }

    private static void requireRoom(Collective kind, Span span, long needed) {
        if (span.count < needed) {
            throw new IllegalArgumentException(kind + " needs a span of " + needed + " elements here, and got " + span);
        }
    }

    private static void requireBlocks(Collective kind, Span span, int[] counts, int size) {
        if (counts.length != size) {
            throw new IllegalArgumentException(
                    kind + " needs a count for each of " + size + " ranks, and got " + counts.length);
        }
        long total = 0;
        for (int count : counts) {
            if (count < 0) {
                throw new IllegalArgumentException(kind + " got the negative count " + count);
            }
            total += count;
        }
        requireRoom(kind, span, total);
    }

    private static void requireOwnBlock(Collective kind, long listed, long actual) {
        if (listed != actual) {
            throw new IllegalArgumentException(
                    kind + " lists " + listed + " elements for this rank's own block, which has " + actual);
        }
    }
}
