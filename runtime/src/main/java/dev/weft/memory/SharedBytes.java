package dev.weft.memory;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.weft.memory.access.Accessor;
import dev.weft.memory.access.MemoryNode;
import dev.weft.memory.coherence.Atomics;
import dev.weft.memory.coherence.Region;
import java.lang.foreign.MemorySegment;

/** A shared array of bytes. Inner loops are fastest through views. */
public final class SharedBytes extends SharedArray {
    static final int SHIFT = 0;

    SharedBytes(MemoryNode node, Region region) {
        super(node, region);
    }

    public byte get(long i) {
        return MEMORY.get(JAVA_BYTE, address(i, SHIFT, Region.READ));
    }

    public void set(long i, byte value) {
        MEMORY.set(JAVA_BYTE, address(i, SHIFT, Region.WRITE), value);
    }

    public ByteView read(long from, int count) {
        return view(from, count, Region.READ);
    }

    /** A view that can also read. */
    public ByteView write(long from, int count) {
        return view(from, count, Region.WRITE);
    }

    private ByteView view(long from, int count, byte right) {
        Accessor accessor = open(from, count, SHIFT, right);
        return accessor.adopt(new ByteView(accessor, region, from, count, right));
    }

    public ByteView readRow(long i) {
        return read(index(i, 0), rowLength());
    }

    public ByteView writeRow(long i) {
        return write(index(i, 0), rowLength());
    }

    public ByteView readRow(long i, long j) {
        return read(index(i, j, 0), rowLength());
    }

    public ByteView writeRow(long i, long j) {
        return write(index(i, j, 0), rowLength());
    }

    public void copyFrom(byte[] source, long at) {
        copyFrom(source, 0, source.length, at);
    }

    public void copyFrom(byte[] source, int from, int count, long at) {
        copyIn(MemorySegment.ofArray(source), from, at, count);
    }

    public void copyTo(byte[] target, long at) {
        copyTo(target, 0, target.length, at);
    }

    public void copyTo(byte[] target, int from, int count, long at) {
        copyOut(MemorySegment.ofArray(target), from, at, count);
    }

    public void fill(long from, long count, byte value) {
        fillWith(MemorySegment.ofArray(new byte[] {value}), from, count);
    }

    /** Like all atomic operations, it is sequentially consistent and publishes this thread's earlier writes. */
    public byte atomicGet(long i) {
        return (byte) atomic(i, Atomics.Operation.LOAD, 0, 0);
    }

    public void atomicSet(long i, byte value) {
        atomic(i, Atomics.Operation.STORE, Byte.toUnsignedLong(value), 0);
    }

    public byte getAndAdd(long i, byte delta) {
        return (byte) atomic(i, Atomics.Operation.ADD, Byte.toUnsignedLong(delta), 0);
    }

    public boolean compareAndSet(long i, byte expected, byte value) {
        return compareAndSetBits(i, Byte.toUnsignedLong(expected), Byte.toUnsignedLong(value));
    }
}
