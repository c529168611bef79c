package dev.weft.memory.coherence;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.weft.engine.Native;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.BitSet;

/**
 * The changed elements of a 4 KiB block.
 *
 * <pre>
 * run | start 2 | length 2 | padding, for 8-byte elements | the bytes, padded to 4 |
 * </pre>
 *
 * Runs hold whole elements at their own alignment, so copying them never tears one. Elements are compared by their
 * bits, a word at a time.
 */
final class Runs {
    static final int BLOCK_BYTES = 4096;
    /** Every other byte changed. */
    static final int MOST_BYTES = 4 * BLOCK_BYTES;

    private static final ValueLayout.OfLong WORD = JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    private static final long[] LOW_BITS = {0x0101010101010101L, 0x0001000100010001L, 0x0000000100000001L, 1};

    private Runs() {}

    /** Writes the runs in which a block differs from its twin, and returns their length. Neither may be changing. */
    static int encode(long block, long twin, int shift, long out) {
        int length = 0;
        for (int start = nextDifferent(block, twin, 0, shift); start < BLOCK_BYTES; ) {
            int end = nextEqual(block, twin, start, shift);
            length += write(out + length, start, end - start, block + start, shift);
            start = nextDifferent(block, twin, end, shift);
        }
        return length;
    }

    /** Writes one run, and returns its length. */
    static int write(long out, int start, int bytes, long source, int shift) {
        MEMORY.set(JAVA_INT_UNALIGNED, out, start << 16 | bytes);
        Native.copy(source, out + headerBytes(shift), bytes);
        return footprint(bytes, shift);
    }

    private static int nextDifferent(long block, long twin, int from, int shift) {
        long wanted = -1L << 8 * (from & 7);
        for (int word = from >> 3; word < BLOCK_BYTES / 8; word++, wanted = -1) {
            long difference = difference(block, twin, word) & wanted;
            if (difference != 0) {
                return elementAt(word, difference, shift);
            }
        }
        return BLOCK_BYTES;
    }

    private static int nextEqual(long block, long twin, int from, int shift) {
        long low = LOW_BITS[shift];
        long high = low << (8 << shift) - 1;
        long passed = ~(-1L << 8 * (from & 7));
        for (int word = from >> 3; word < BLOCK_BYTES / 8; word++, passed = 0) {
            long difference = difference(block, twin, word) | passed;
            // Subtracting 1 from each lane borrows first in the lowest lane that is zero.
            long zeroLanes = (difference - low) & ~difference & high;
            if (zeroLanes != 0) {
                return elementAt(word, zeroLanes, shift);
            }
        }
        return BLOCK_BYTES;
    }

    private static long difference(long block, long twin, int word) {
        return MEMORY.get(WORD, block + 8L * word) ^ MEMORY.get(WORD, twin + 8L * word);
    }

    private static int elementAt(int word, long bits, int shift) {
        return 8 * word + (Long.numberOfTrailingZeros(bits) >> 3 & -1 << shift);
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
