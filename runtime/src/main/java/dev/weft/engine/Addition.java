package dev.weft.engine;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;

import java.lang.foreign.MemorySegment;

/** Adds arriving elements to an array straight from where they arrive, which saves a reduction one copy. */
final class Addition {
    private Addition() {}

    /** The array holds doubles or floats, and {@code at} is in bytes from its start. */
    static void add(long address, Object array, long at, long bytes) {
        if (array instanceof double[] sums) {
            add(address, sums, (int) (at >> 3), (int) (bytes >> 3));
        } else {
            add(address, (float[]) array, (int) (at >> 2), (int) (bytes >> 2));
        }
    }

    private static void add(long address, double[] sums, int from, int count) {
        for (int k = 0; k < count; k++) {
            sums[from + k] += MEMORY.get(JAVA_DOUBLE_UNALIGNED, address + 8L * k);
        }
    }

    private static void add(long address, float[] sums, int from, int count) {
        for (int k = 0; k < count; k++) {
            sums[from + k] += MEMORY.get(JAVA_FLOAT_UNALIGNED, address + 4L * k);
        }
    }

    /** The same for a message that came before its receive. */
    static void add(MemorySegment held, Object array, long at, long bytes) {
        if (array instanceof double[] sums) {
            for (int k = 0, from = (int) (at >> 3), count = (int) (bytes >> 3); k < count; k++) {
                sums[from + k] += held.getAtIndex(JAVA_DOUBLE_UNALIGNED, k);
            }
        } else if (array instanceof float[] sums) {
            for (int k = 0, from = (int) (at >> 2), count = (int) (bytes >> 2); k < count; k++) {
                sums[from + k] += held.getAtIndex(JAVA_FLOAT_UNALIGNED, k);
            }
        }
    }
}
