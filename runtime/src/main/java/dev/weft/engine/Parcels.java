package dev.weft.engine;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.invoke.VarHandle;

/**
 * Buffers that all nodes of a host can reach, so that bulk goes to another node as a number, with no copy.
 *
 * <pre>
 * parcel | taken: 4, padded to a pair of cache lines | contents |
 * </pre>
 *
 * Each node takes only from its own run of them. The message that names a parcel publishes its contents. Whoever has
 * it last clears "taken" with release, and the owner sets it again with acquire.
 */
public final class Parcels {
    /** For nodes that share no memory. */
    public static final Parcels NONE = new Parcels(0, 0, 0);

    /** Of a parcel's contents. */
    public static final int CAPACITY = 60 << 10;

    private static final VarHandle INT = JAVA_INT.varHandle();
    private static final int HEADER_BYTES = 128;
    private static final int STRIDE = HEADER_BYTES + CAPACITY;

    private final long base;
    private final int first;
    private final int count;

    /** One node's view of an area that has so many parcels for each node. */
    public Parcels(long base, int self, int count) {
        this.base = base;
        this.count = count;
        first = self * count;
    }

    public static long footprint(int count) {
        return (long) count * STRIDE;
    }

    /** The address of a free parcel's contents, or 0. It is the first one, which a cache is likeliest to hold. */
    public long take() {
        for (int number = first; number < first + count; number++) {
            long taken = address(number) - HEADER_BYTES;
            if ((int) INT.getOpaque(MEMORY, taken) == 0 && INT.compareAndSet(MEMORY, taken, 0, 1)) {
                return address(number);
            }
        }
        return 0;
    }

    public void release(long address) {
        INT.setRelease(MEMORY, address - HEADER_BYTES, 0);
    }

    /** A parcel has one number in all processes, but not one address. */
    public int number(long address) {
        return (int) ((address - base) / STRIDE);
    }

    public long address(int number) {
        return base + footprint(number) + HEADER_BYTES;
    }
}
