package dev.weft.engine.mpi;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.weft.engine.Native;

/**
 * Native copies of Java arrays, which the garbage collector may move under a pending call. Buffers are kept for
 * reuse, since touching fresh pages costs more than the copy. Thread-safe.
 */
final class Staging {
    private static final long KEPT_BYTES = 256 << 20;
    private static final int SMALLEST_SHIFT = 6;

    // By size class, the first of a list linked through the buffers' first words.
    private final long[] spare = new long[Long.SIZE];
    private long spareBytes;

    synchronized long take(long bytes) {
        int shift = shift(bytes);
        long address = spare[shift];
        if (address == 0) {
            return Native.allocate(capacity(bytes));
        }
        spare[shift] = MEMORY.get(JAVA_LONG, address);
        spareBytes -= 1L << shift;
        return address;
    }

    synchronized void give(long address, long bytes) {
        int shift = shift(bytes);
        if (spareBytes + (1L << shift) > KEPT_BYTES) {
            Native.free(address);
            return;
        }
        MEMORY.set(JAVA_LONG, address, spare[shift]);
        spare[shift] = address;
        spareBytes += 1L << shift;
    }

    /** The size of the buffer that is taken for so many bytes. */
    static long capacity(long bytes) {
        return 1L << shift(bytes) > KEPT_BYTES ? bytes : 1L << shift(bytes);
    }

    private static int shift(long bytes) {
        return Math.max(SMALLEST_SHIFT, Long.SIZE - Long.numberOfLeadingZeros(Math.max(1, bytes) - 1));
    }
}
