package dev.weft.memory;

import static dev.weft.engine.Native.MEMORY;
import static java.util.Objects.requireNonNull;

import dev.weft.engine.Native;
import dev.weft.memory.access.Accessor;
import dev.weft.memory.access.MemoryNode;
import dev.weft.memory.access.OutOfLine;
import dev.weft.memory.coherence.Atomics;
import dev.weft.memory.coherence.Region;
import dev.weft.memory.race.Sync;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;

/**
 * An array that every thread of the team can read and write. A program without data races sees what it would see on
 * one machine: fork, join, barriers, locks, atomics and flush publish a thread's writes and bring in those of others.
 * Only the team's threads may touch it.
 */
public abstract sealed class SharedArray implements AutoCloseable
        permits SharedDoubles, SharedFloats, SharedLongs, SharedInts, SharedBytes {
    /** Bulk operations go in pieces, so that an array may be larger than the cache. */
    private static final int PIECE_BYTES = 128 << 10;

    final MemoryNode node;
    final Region region;

    // Copies of the region's, to keep get and set one load shorter.
    private final byte[] rights;
    /** The same table, but under {@code --check} one that grants nothing, so that every element takes the slow path. */
    private final byte[] elementRights;

    private final long base;
    private final int pageShift;
    private final long length;
    private final long[] shape;

    SharedArray(MemoryNode node, Region region) {
        this.node = node;
        this.region = region;
        rights = region.rights;
        elementRights = node.settings.check() ? new byte[rights.length] : rights;
        base = region.base;
        pageShift = region.pageShift;
        length = region.spec.length();
        shape = region.spec.shape();
    }

    public final long length() {
        return length;
    }

    public final long[] shape() {
        return shape.clone();
    }

    /** The flat index of an element of a 2-D array. */
    public final long index(long i, long j) {
        requireDimensions(2);
        return Objects.checkIndex(i, shape[0]) * shape[1] + Objects.checkIndex(j, shape[1]);
    }

    /** The flat index of an element of a 3-D array. */
    public final long index(long i, long j, long k) {
        requireDimensions(3);
        return (Objects.checkIndex(i, shape[0]) * shape[1] + Objects.checkIndex(j, shape[1])) * shape[2]
                + Objects.checkIndex(k, shape[2]);
    }

    private void requireDimensions(int given) {
        if (shape.length != given) {
            throw new IllegalArgumentException(this + " does not have " + given + " dimensions");
        }
    }

    final int rowLength() {
        return Math.toIntExact(shape[shape.length - 1]);
    }

    /** The node that keeps the master copy of an element. */
    public final int home(long i) {
        return region.home(region.pageOf(Objects.checkIndex(i, length) << shift()));
    }

    /** Starts to fetch a range, and returns at once. */
    public final void prefetch(long from, long count) {
        onPages(from, count, node.coherence.cache::fetch);
    }

    /** Gives up this node's copies of a range, once no view uses them. Nothing written is lost. */
    public final void drop(long from, long count) {
        onPages(from, count, node.coherence.cache::drop);
    }

    private interface PageAction {
        void run(Region region, int first, int last);
    }

    private void onPages(long from, long count, PageAction action) {
        checkRange(from, count);
        Accessor accessor = node.accessor();
        accessor.enter();
        if (count > 0 && !region.isClosed()) {
            action.run(region, region.pageOf(from << shift()), region.pageOf((from + count - 1) << shift()));
        }
        accessor.leave();
    }

    /** Frees the array on every node. Arrays still open when the cluster ends are freed then. */
    @Override
    public final void close() {
        if (!region.isClosed()) {
            SharedArrays.close(node, region.spec);
        }
    }

    /** The address of an element, once this node may use it so. The shift is a constant of the caller's. */
    final long address(long i, int shift, byte right) {
        long offset = Objects.checkIndex(i, length) << shift;
        int page = (int) (offset >>> pageShift);
        if (elementRights[page] < right) {
            missElement(i, page, right);
        }
        return base + offset;
    }

    private void missElement(long i, int page, byte right) {
        if (elementRights != rights && !region.isClosed()) {
            requireNonNull(node.accessor().log).access(region.spec.id(), i, right == Region.WRITE);
            if (rights[page] >= right) {
                return;
            }
        }
        miss(page, page, right);
    }

    private void miss(int first, int last, byte right) {
        OutOfLine.run(() -> {
            Accessor.requireOpen(region);
            node.accessor().miss(region, first, last, right);
        });
    }

    /** Gets a right to a range, and returns the calling thread's accessor. */
    final Accessor open(long from, int count, int shift, byte right) {
        Objects.checkFromIndexSize(from, count, length);
        int first = (int) (from << shift >>> pageShift);
        int last = (int) ((from + count - 1) << shift >>> pageShift);
        // Most views lie on one or two pages. A closed array grants nothing.
        if (count > 0
                && (rights[first] < right
                        || rights[last] < right
                        || (last - first > 1 && !region.grants(first, last, right)))) {
            miss(first, last, right);
        }
        return node.accessor();
    }

    private void checkRange(long from, long count) {
        Objects.checkFromIndexSize(from, count, length);
        Accessor.requireOpen(region);
    }

    interface Piece {
        void run(long address, long bytesBefore, long bytes);
    }

    final void inPieces(long from, long count, byte right, Piece action) {
        checkRange(from, count);
        int shift = shift();
        for (long done = 0; done < count; ) {
            int piece = (int) Math.min(PIECE_BYTES >> shift, count - done);
            Accessor accessor = open(from + done, piece, shift, right);
            action.run(base + ((from + done) << shift), done << shift, (long) piece << shift);
            if (accessor.log != null) {
                accessor.log.access(region.spec.id(), from + done, piece, right == Region.WRITE);
            }
            accessor.safePoint();
            done += piece;
        }
    }

    final void copyIn(MemorySegment source, int from, long at, int count) {
        MemorySegment part = slice(source, from, count);
        inPieces(
                at,
                count,
                Region.WRITE,
                (address, before, bytes) -> MemorySegment.copy(part, before, MEMORY, address, bytes));
    }

    final void copyOut(MemorySegment target, int from, long at, int count) {
        MemorySegment part = slice(target, from, count);
        inPieces(
                at,
                count,
                Region.READ,
                (address, before, bytes) -> MemorySegment.copy(MEMORY, address, part, before, bytes));
    }

    private MemorySegment slice(MemorySegment array, int from, int count) {
        Objects.checkFromIndexSize(from, count, array.byteSize() >> shift());
        return array.asSlice((long) from << shift(), (long) count << shift());
    }

    /** Repeats one element, by doubling what has been filled. */
    final void fillWith(MemorySegment element, long from, long count) {
        inPieces(from, count, Region.WRITE, (address, _, bytes) -> {
            MemorySegment.copy(element, 0, MEMORY, address, element.byteSize());
            for (long filled = element.byteSize(); filled < bytes; filled *= 2) {
                Native.copy(address, address + filled, Math.min(filled, bytes - filled));
            }
        });
    }

    /** Returns the element's old bits. Like those, the operands are zero-extended. */
    final long atomic(long i, Atomics.Operation operation, long operand, long expected) {
        long offset = Objects.checkIndex(i, length) << shift();
        Accessor accessor = node.accessor();
        accessor.released(Sync.Kind.ATOMIC, region.spec.id(), i);
        long old = accessor.call(
                        "an atomic operation",
                        pending -> node.coherence.atomics.run(region, offset, operation, operand, expected, pending))
                .value();
        Accessor.requireOpen(region);
        accessor.acquired(Sync.Kind.ATOMIC, region.spec.id(), i);
        accessor.polled();
        return old;
    }

    final boolean compareAndSetBits(long i, long expected, long bits) {
        return atomic(i, Atomics.Operation.COMPARE_AND_SET, bits, expected) == expected;
    }

    private int shift() {
        return region.spec.type().shift();
    }

    @Override
    public final String toString() {
        return region.spec.name() + Arrays.toString(shape);
    }
}
