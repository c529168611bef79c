package dev.weft.memory;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;

import dev.weft.memory.access.Accessor;
import dev.weft.memory.access.MemoryNode;
import dev.weft.memory.coherence.Atomics;
import dev.weft.memory.coherence.Region;
import java.lang.foreign.MemorySegment;

/** A shared array of doubles. Inner loops are fastest through views. */
public final class SharedDoubles extends SharedArray {
    static final int SHIFT = 3;

    SharedDoubles(MemoryNode node, Region region) {
        super(node, region);
    }

    public double get(long i) {
        return MEMORY.get(JAVA_DOUBLE_UNALIGNED, address(i, SHIFT, Region.READ));
    }

    public void set(long i, double value) {
        MEMORY.set(JAVA_DOUBLE_UNALIGNED, address(i, SHIFT, Region.WRITE), value);
    }

    public DoubleView read(long from, int count) {
        return view(from, count, Region.READ);
    }

    /** A view that can also read. */
    public DoubleView write(long from, int count) {
        return view(from, count, Region.WRITE);
    }

    private DoubleView view(long from, int count, byte right) {
        Accessor accessor = open(from, count, SHIFT, right);
        return accessor.adopt(new DoubleView(accessor, region, from, count, right));
    }

    public DoubleView readRow(long i) {
        return read(index(i, 0), rowLength());
    }

    public DoubleView writeRow(long i) {
        return write(index(i, 0), rowLength());
    }

    public DoubleView readRow(long i, long j) {
        return read(index(i, j, 0), rowLength());
    }

    public DoubleView writeRow(long i, long j) {
        return write(index(i, j, 0), rowLength());
    }

    public void copyFrom(double[] source, long at) {
        copyFrom(source, 0, source.length, at);
    }

    public void copyFrom(double[] source, int from, int count, long at) {
        copyIn(MemorySegment.ofArray(source), from, at, count);
    }

    public void copyTo(double[] target, long at) {
        copyTo(target, 0, target.length, at);
    }

    public void copyTo(double[] target, int from, int count, long at) {
        copyOut(MemorySegment.ofArray(target), from, at, count);
    }

    public void fill(long from, long count, double value) {
        fillWith(MemorySegment.ofArray(new double[] {value}), from, count);
    }

    /** Like all atomic operations, it is sequentially consistent and publishes this thread's earlier writes. */
    public double atomicGet(long i) {
        return Double.longBitsToDouble(atomic(i, Atomics.Operation.LOAD, 0, 0));
    }

    public void atomicSet(long i, double value) {
        atomic(i, Atomics.Operation.STORE, Double.doubleToRawLongBits(value), 0);
    }

    public double getAndAdd(long i, double delta) {
        return Double.longBitsToDouble(atomic(i, Atomics.Operation.ADD, Double.doubleToRawLongBits(delta), 0));
    }

    /** Compares by bits. */
    public boolean compareAndSet(long i, double expected, double value) {
        return compareAndSetBits(i, Double.doubleToRawLongBits(expected), Double.doubleToRawLongBits(value));
    }
}
