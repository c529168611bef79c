package dev.weft.memory;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;

import dev.weft.memory.access.Accessor;
import dev.weft.memory.access.MemoryNode;
import dev.weft.memory.coherence.Atomics;
import dev.weft.memory.coherence.Region;
import java.lang.foreign.MemorySegment;

/** A shared array of floats. Inner loops are fastest through views. */
public final class SharedFloats extends SharedArray {
    static final int SHIFT = 2;

    SharedFloats(MemoryNode node, Region region) {
        super(node, region);
    }

    public float get(long i) {
        return MEMORY.get(JAVA_FLOAT_UNALIGNED, address(i, SHIFT, Region.READ));
    }

    public void set(long i, float value) {
        MEMORY.set(JAVA_FLOAT_UNALIGNED, address(i, SHIFT, Region.WRITE), value);
    }

    public FloatView read(long from, int count) {
        return view(from, count, Region.READ);
    }

    /** A view that can also read. */
    public FloatView write(long from, int count) {
        return view(from, count, Region.WRITE);
    }

    private FloatView view(long from, int count, byte right) {
        Accessor accessor = open(from, count, SHIFT, right);
        return accessor.adopt(new FloatView(accessor, region, from, count, right));
    }

    public FloatView readRow(long i) {
        return read(index(i, 0), rowLength());
    }

    public FloatView writeRow(long i) {
        return write(index(i, 0), rowLength());
    }

    public FloatView readRow(long i, long j) {
        return read(index(i, j, 0), rowLength());
    }

    public FloatView writeRow(long i, long j) {
        return write(index(i, j, 0), rowLength());
    }

    public void copyFrom(float[] source, long at) {
        copyFrom(source, 0, source.length, at);
    }

    public void copyFrom(float[] source, int from, int count, long at) {
        copyIn(MemorySegment.ofArray(source), from, at, count);
    }

    public void copyTo(float[] target, long at) {
        copyTo(target, 0, target.length, at);
    }

    public void copyTo(float[] target, int from, int count, long at) {
        copyOut(MemorySegment.ofArray(target), from, at, count);
    }

    public void fill(long from, long count, float value) {
        fillWith(MemorySegment.ofArray(new float[] {value}), from, count);
    }

    /** Like all atomic operations, it is sequentially consistent and publishes this thread's earlier writes. */
    public float atomicGet(long i) {
        return Float.intBitsToFloat((int) atomic(i, Atomics.Operation.LOAD, 0, 0));
    }

    public void atomicSet(long i, float value) {
        atomic(i, Atomics.Operation.STORE, Integer.toUnsignedLong(Float.floatToRawIntBits(value)), 0);
    }

    public float getAndAdd(long i, float delta) {
        return Float.intBitsToFloat(
                (int) atomic(i, Atomics.Operation.ADD, Integer.toUnsignedLong(Float.floatToRawIntBits(delta)), 0));
    }

    /** Compares by bits. */
    public boolean compareAndSet(long i, float expected, float value) {
        return compareAndSetBits(
                i,
                Integer.toUnsignedLong(Float.floatToRawIntBits(expected)),
                Integer.toUnsignedLong(Float.floatToRawIntBits(value)));
    }
}
