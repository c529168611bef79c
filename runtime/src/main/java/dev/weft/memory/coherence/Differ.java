package dev.weft.memory.coherence;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Finds the runs in which a block differs from its twin. Elements are compared by their bits, a word at a time.
 *
 * <p>It works on copies in Java arrays. That reads each element once, although a thread may still be writing, and
 * is fast before the compiler has got to it, as loops over segments are not.
 */
final class Differ {
    private static final int WORDS = Runs.BLOCK_BYTES / 8;
    /** The lowest bit of each element in a little-endian word, by the element's shift. */
    private static final long[] LOW_BITS = {0x0101010101010101L, 0x0001000100010001L, 0x0000000100000001L, 1};

    private final long[] words = new long[WORDS];
    private final long[] twinWords = new long[WORDS];
    private final MemorySegment snapshot = MemorySegment.ofArray(words);

    Differ() {
        if (ByteOrder.nativeOrder() != ByteOrder.LITTLE_ENDIAN) {
            throw new UnsupportedOperationException("shared memory needs a little-endian machine");
        }
    }

    /** Writes the runs to an address, and returns their length. */
    int encode(long block, long twin, int shift, long out) {
        MemorySegment.copy(MEMORY, JAVA_LONG, block, words, 0, WORDS);
        MemorySegment.copy(MEMORY, JAVA_LONG, twin, twinWords, 0, WORDS);
        int length = 0;
        for (int start = nextDifferent(0, shift); start < Runs.BLOCK_BYTES; ) {
            int end = nextEqual(start, shift);
            length += Runs.write(out + length, start, end - start, snapshot, start, shift);
            start = nextDifferent(end, shift);
        }
        return length;
    }

    private int nextDifferent(int from, int shift) {
        int word = from >> 3;
        if (word == WORDS) {
            return Runs.BLOCK_BYTES;
        }
        long difference = (words[word] ^ twinWords[word]) & ~before(from);
        if (difference == 0) {
            int equal = Arrays.mismatch(words, word + 1, WORDS, twinWords, word + 1, WORDS);
            if (equal < 0) {
                return Runs.BLOCK_BYTES;
            }
            word += 1 + equal;
            difference = words[word] ^ twinWords[word];
        }
        return elementAt(word, difference, shift);
    }

    private int nextEqual(int from, int shift) {
        long low = LOW_BITS[shift];
        long high = low << ((8 << shift) - 1);
        int word = from >> 3;
        long equal = zeroLanes((words[word] ^ twinWords[word]) | before(from), low, high);
        if (equal != 0) {
            return elementAt(word, equal, shift);
        }
        for (word++; word < WORDS; word++) {
            equal = zeroLanes(words[word] ^ twinWords[word], low, high);
            if (equal != 0) {
                return elementAt(word, equal, shift);
            }
        }
        return Runs.BLOCK_BYTES;
    }

    /** Subtracting 1 from each lane borrows first in the lowest lane that is zero. */
    private static long zeroLanes(long word, long low, long high) {
        return (word - low) & ~word & high;
    }

    /** The bits of a word that come before a byte. */
    private static long before(int offset) {
        return ~(-1L << (8 * (offset & 7)));
    }

    private static int elementAt(int word, long bits, int shift) {
        return 8 * word + ((Long.numberOfTrailingZeros(bits) >> 3) & (-1 << shift));
    }
}
