package dev.weft.memory;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.weft.memory.access.Accessor;
import dev.weft.memory.access.MemoryNode;
import dev.weft.memory.coherence.Atomics;
import dev.weft.memory.coherence.Region;
import java.lang.foreign.MemorySegment;

/** A shared array of longs. Inner loops are fastest through views. */
public final class SharedLongs extends SharedArray {
    static final int SHIFT = 3;

    SharedLongs(MemoryNode node, Region region) {
        super(node, region);
    }

    public long get(long i) {
        return MEMORY.get(JAVA_LONG_UNALIGNED, address(i, SHIFT, Region.READ));
    }

    public void set(long i, long value) {
        MEMORY.set(JAVA_LONG_UNALIGNED, address(i, SHIFT, Region.WRITE), value);
    }

    public LongView read(long from, int count) {
        return view(from, count, Region.READ);
    }

    /** A view that can also read. */
    public LongView write(long from, int count) {
        return view(from, count, Region.WRITE);
    }

    private LongView view(long from, int count, byte right) {
        Accessor accessor = open(from, count, SHIFT, right);
        return accessor.adopt(new LongView(accessor, region, from, count, right));
    }

    public LongView readRow(long i) {
        return read(index(i, 0), rowLength());
    }

    public LongView writeRow(long i) {
        return write(index(i, 0), rowLength());
    }

    public LongView readRow(long i, long j) {
        return read(index(i, j, 0), rowLength());
    }

    public LongView writeRow(long i, long j) {
        return write(index(i, j, 0), rowLength());
    }

    public void copyFrom(long[] source, long at) {
        copyFrom(source, 0, source.length, at);
    }

    public void copyFrom(long[] source, int from, int count, long at) {
        copyIn(MemorySegment.ofArray(source), from, at, count);
    }

    public void copyTo(long[] target, long at) {
        copyTo(target, 0, target.length, at);
    }

    public void copyTo(long[] target, int from, int count, long at) {
        copyOut(MemorySegment.ofArray(target), from, at, count);
    }

    public void fill(long from, long count, long value) {
        fillWith(MemorySegment.ofArray(new long[] {value}), from, count);
    }

    /** Like all atomic operations, it is sequentially consistent and publishes this thread's earlier writes. */
    public long atomicGet(long i) {
        return atomic(i, Atomics.Operation.LOAD, 0, 0);
    }

    public void atomicSet(long i, long value) {
        atomic(i, Atomics.Operation.STORE, value, 0);
    }

    public long getAndAdd(long i, long delta) {
        return atomic(i, Atomics.Operation.ADD, delta, 0);
    }

    public boolean compareAndSet(long i, long expected, long value) {
        return compareAndSetBits(i, expected, value);
    }
}
