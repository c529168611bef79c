package dev.weft.memory.coherence;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import dev.weft.engine.Native;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;

/**
 * The changed elements of a 4 KiB block.
 *
 * <pre>
 * run | start 2 | length 2 | padding, for 8-byte elements | the bytes, padded to 4 |
 * </pre>
 *
 * Runs hold whole elements at their own alignment, so copying them never tears one.
 */
final class Runs {
    static final int BLOCK_BYTES = 4096;
    /** Every other byte changed. */
    static final int MOST_BYTES = 4 * BLOCK_BYTES;

    private Runs() {}

    /** Writes one run, whose bytes are at an offset in a source, and returns its length. */
    static int write(long out, int start, int bytes, MemorySegment source, long offset, int shift) {
        MEMORY.set(JAVA_INT_UNALIGNED, out, start << 16 | bytes);
        MemorySegment.copy(source, offset, MEMORY, out + headerBytes(shift), bytes);
        return footprint(bytes, shift);
    }

    static void apply(long runs, int length, int shift, long block) {
        for (long run = runs; run < runs + length; run += footprint(bytes(run), shift)) {
            Native.copy(run + headerBytes(shift), block + start(run), bytes(run));
        }
    }

    /** Applies runs, leaving alone the bytes that are set in a mask. */
    static void applyExcept(long runs, int length, int shift, long block, BitSet skipped) {
        for (long run = runs; run < runs + length; run += footprint(bytes(run), shift)) {
            int end = start(run) + bytes(run);
            for (int at = skipped.nextClearBit(start(run)); at < end; ) {
                int next = skipped.nextSetBit(at);
                int stop = next < 0 ? end : Math.min(next, end);
                Native.copy(run + headerBytes(shift) + at - start(run), block + at, stop - at);
                at = skipped.nextClearBit(stop);
            }
        }
    }

    /** The runs' headers alone, for {@link #mark}. */
    static int[] extents(long runs, int length, int shift) {
        int count = 0;
        for (long run = runs; run < runs + length; run += footprint(bytes(run), shift)) {
            count++;
        }
        int[] extents = new int[count];
        long run = runs;
        for (int i = 0; i < count; i++, run += footprint(bytes(run), shift)) {
            extents[i] = MEMORY.get(JAVA_INT_UNALIGNED, run);
        }
        return extents;
    }

    static void mark(int[] extents, BitSet bytes) {
        for (int extent : extents) {
            bytes.set(extent >>> 16, (extent >>> 16) + (extent & 0xffff));
        }
    }

    private static int start(long run) {
        return MEMORY.get(JAVA_INT_UNALIGNED, run) >>> 16;
    }

    private static int bytes(long run) {
        return MEMORY.get(JAVA_INT_UNALIGNED, run) & 0xffff;
    }

    private static int headerBytes(int shift) {
        return shift == 3 ? 8 : 4;
    }

    private static int footprint(int bytes, int shift) {
        return headerBytes(shift) + ((bytes + 3) & -4);
    }
}
