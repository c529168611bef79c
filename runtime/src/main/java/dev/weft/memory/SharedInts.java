package dev.weft.memory;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import dev.weft.memory.access.Accessor;
import dev.weft.memory.access.MemoryNode;
import dev.weft.memory.coherence.Atomics;
import dev.weft.memory.coherence.Region;
import java.lang.foreign.MemorySegment;

/** A shared array of ints. Inner loops are fastest through views. */
public final class SharedInts extends SharedArray {
    static final int SHIFT = 2;

    SharedInts(MemoryNode node, Region region) {
        super(node, region);
    }

    public int get(long i) {
        return MEMORY.get(JAVA_INT_UNALIGNED, address(i, SHIFT, Region.READ));
    }

    public void set(long i, int value) {
        MEMORY.set(JAVA_INT_UNALIGNED, address(i, SHIFT, Region.WRITE), value);
    }

    public IntView read(long from, int count) {
        return view(from, count, Region.READ);
    }

    /** A view that can also read. */
    public IntView write(long from, int count) {
        return view(from, count, Region.WRITE);
    }

    private IntView view(long from, int count, byte right) {
        Accessor accessor = open(from, count, SHIFT, right);
        return accessor.adopt(new IntView(accessor, region, from, count, right));
    }

    public IntView readRow(long i) {
        return read(index(i, 0), rowLength());
    }

    public IntView writeRow(long i) {
        return write(index(i, 0), rowLength());
    }

    public IntView readRow(long i, long j) {
        return read(index(i, j, 0), rowLength());
    }

    public IntView writeRow(long i, long j) {
        return write(index(i, j, 0), rowLength());
    }

    public void copyFrom(int[] source, long at) {
        copyFrom(source, 0, source.length, at);
    }

    public void copyFrom(int[] source, int from, int count, long at) {
        copyIn(MemorySegment.ofArray(source), from, at, count);
    }

    public void copyTo(int[] target, long at) {
        copyTo(target, 0, target.length, at);
    }

    public void copyTo(int[] target, int from, int count, long at) {
        copyOut(MemorySegment.ofArray(target), from, at, count);
    }

    public void fill(long from, long count, int value) {
        fillWith(MemorySegment.ofArray(new int[] {value}), from, count);
    }

    /** Like all atomic operations, it is sequentially consistent and publishes this thread's earlier writes. */
    public int atomicGet(long i) {
        return (int) atomic(i, Atomics.Operation.LOAD, 0, 0);
    }

    public void atomicSet(long i, int value) {
        atomic(i, Atomics.Operation.STORE, Integer.toUnsignedLong(value), 0);
    }

    public int getAndAdd(long i, int delta) {
        return (int) atomic(i, Atomics.Operation.ADD, Integer.toUnsignedLong(delta), 0);
    }

    public boolean compareAndSet(long i, int expected, int value) {
        return compareAndSetBits(i, Integer.toUnsignedLong(expected), Integer.toUnsignedLong(value));
    }
}
