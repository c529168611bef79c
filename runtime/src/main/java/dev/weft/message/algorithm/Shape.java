package dev.weft.message.algorithm;

import java.util.function.IntFunction;

/**
 * All that a schedule depends on.
 *
 * @param count the elements of a broadcast or a reduction, or of one rank's block
 * @param root the root, a shift's distance or a swap's partner
 * @param width how many elements the operation takes together
 * @param counts the blocks of the data in the uneven forms, else empty
 * @param intoCounts the blocks of the result in the uneven forms, else empty
 * @param hosts a number for each rank's host, or empty if all share one
 */
public record Shape(
        int rank,
        int size,
        long count,
        int root,
        int width,
        boolean commutative,
        int[] counts,
        int[] intoCounts,
        int[] hosts) {
    private static final int[] NONE = {};

    /** Even blocks, rank 0 as the root, a commutative operation and one host. */
    public static Shape of(int rank, int size, long count) {
        return new Shape(rank, size, count, 0, 1, true, NONE, NONE, NONE);
    }

    Range whole() {
        return Range.data(0, count);
    }

    int rankAt(long distance) {
        return Math.floorMod(rank + distance, size);
    }

    IntFunction<Range> dataBlocks() {
        return blocks(Range.Store.DATA, counts);
    }

    IntFunction<Range> intoBlocks() {
        return blocks(Range.Store.INTO, intoCounts);
    }

    private IntFunction<Range> blocks(Range.Store store, int[] lengths) {
        if (lengths.length == 0) {
            return block -> new Range(store, block * count, count);
        }
        long[] starts = new long[size + 1];
        for (int block = 0; block < size; block++) {
            starts[block + 1] = starts[block] + lengths[block];
        }
        return block -> new Range(store, starts[block], lengths[block]);
    }

    /** One of several nearly equal parts of a range, never splitting what the operation takes together. */
    Range part(Range range, long index, long parts) {
        long units = range.count() / width;
        long start = units * index / parts;
        return range.slice(start * width, (units * (index + 1) / parts - start) * width);
    }
}
