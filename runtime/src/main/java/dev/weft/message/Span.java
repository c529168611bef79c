package dev.weft.message;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.weft.engine.ElementType;
import dev.weft.engine.Transfer;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Primitive elements to send or to receive into. A span is immutable, copies nothing, and may be used many times. */
public final class Span {
    /** No elements, for a message that is only a signal. */
    public static final Span EMPTY = of(new byte[0]);

    /** Keeps memory in place while a request uses it. */
    @FunctionalInterface
    public interface Lease {
        /** Returns what ends the hold, on any thread. Throws if the memory is no longer there to hold. */
        Runnable hold(boolean forWriting);
    }

    final ElementType type;
    final @Nullable Object array;
    final MemorySegment memory;
    /** In elements, from the start of the array or the memory. */
    final long from;

    final long count;
    final @Nullable Lease lease;
    /** Whether an engine can move the elements as they lie. If not, they go through a packed copy. */
    final boolean packed;

    private final long blockLength;
    private final long stride;

    private Span(
            ElementType type,
            @Nullable Object array,
            MemorySegment memory,
            long from,
            long count,
            long blockLength,
            long stride,
            @Nullable Lease lease) {
        this.type = type;
        this.array = array;
        this.memory = memory;
        this.from = from;
        this.count = count;
        this.blockLength = blockLength;
        this.stride = stride;
        this.lease = lease;
        packed = stride == blockLength && !(array instanceof boolean[]);
    }

    private static Span over(ElementType type, Object array, MemorySegment memory, int length, int from, int count) {
        Objects.checkFromIndexSize(from, count, length);
        return new Span(type, array, memory, from, count, 1, 1, null);
    }

    public static Span of(double[] array) {
        return of(array, 0, array.length);
    }

    public static Span of(double[] array, int from, int count) {
        return over(ElementType.DOUBLE, array, MemorySegment.ofArray(array), array.length, from, count);
    }

    public static Span of(float[] array) {
        return of(array, 0, array.length);
    }

    public static Span of(float[] array, int from, int count) {
        return over(ElementType.FLOAT, array, MemorySegment.ofArray(array), array.length, from, count);
    }

    public static Span of(long[] array) {
        return of(array, 0, array.length);
    }

    public static Span of(long[] array, int from, int count) {
        return over(ElementType.LONG, array, MemorySegment.ofArray(array), array.length, from, count);
    }

    public static Span of(int[] array) {
        return of(array, 0, array.length);
    }

    public static Span of(int[] array, int from, int count) {
        return over(ElementType.INT, array, MemorySegment.ofArray(array), array.length, from, count);
    }

    public static Span of(short[] array) {
        return of(array, 0, array.length);
    }

    public static Span of(short[] array, int from, int count) {
        return over(ElementType.SHORT, array, MemorySegment.ofArray(array), array.length, from, count);
    }

    public static Span of(char[] array) {
        return of(array, 0, array.length);
    }

    public static Span of(char[] array, int from, int count) {
        return over(ElementType.CHAR, array, MemorySegment.ofArray(array), array.length, from, count);
    }

    public static Span of(byte[] array) {
        return of(array, 0, array.length);
    }

    public static Span of(byte[] array, int from, int count) {
        return over(ElementType.BYTE, array, MemorySegment.ofArray(array), array.length, from, count);
    }

    public static Span of(boolean[] array) {
        return of(array, 0, array.length);
    }

    public static Span of(boolean[] array, int from, int count) {
        return over(ElementType.BOOLEAN, array, MemorySegment.NULL, array.length, from, count);
    }

    /** All of a segment, as elements of a layout in the machine's byte order. */
    public static Span of(MemorySegment segment, ValueLayout layout) {
        ElementType type = ElementType.of(layout.carrier());
        if (layout.order() != ByteOrder.nativeOrder()) {
            throw new IllegalArgumentException(
                    "messages hold elements in " + ByteOrder.nativeOrder() + " order, not " + layout.order());
        }
        if (segment.byteSize() % layout.byteSize() != 0) {
            throw new IllegalArgumentException(segment.byteSize() + " bytes are not a whole number of " + type + "s");
        }
        return new Span(type, null, segment, 0, segment.byteSize() >> type.shift(), 1, 1, null);
    }

    /** A zeroed array's worth of elements. Booleans are bytes. */
    static Span allocate(ElementType type, long count) {
        if (count > Integer.MAX_VALUE - 16) {
            return new Span(type, null, Arena.ofAuto().allocate(count << type.shift(), 8), 0, count, 1, 1, null);
        }
        int length = (int) count;
        MemorySegment memory = switch (type) {
            case BYTE, BOOLEAN -> MemorySegment.ofArray(new byte[length]);
            case SHORT -> MemorySegment.ofArray(new short[length]);
            case CHAR -> MemorySegment.ofArray(new char[length]);
            case INT -> MemorySegment.ofArray(new int[length]);
            case LONG -> MemorySegment.ofArray(new long[length]);
            case FLOAT -> MemorySegment.ofArray(new float[length]);
            case DOUBLE -> MemorySegment.ofArray(new double[length]);
        };
        return over(type, memory.heapBase().orElseThrow(), memory, length, 0, length);
    }

    public long count() {
        return count;
    }

    /** The primitive class of the elements. */
    public Class<?> elementType() {
        return type.carrier();
    }

    public Span slice(long offset, long length) {
        requireUnstrided();
        Objects.checkFromIndexSize(offset, length, count);
        return new Span(type, array, memory, from + offset, length, 1, 1, lease);
    }

    /**
     * Blocks of this span whose starts lie {@code stride} elements apart. Column {@code j} of a row-major matrix is
     * {@code Span.of(matrix, j, matrix.length - j).strided(rows, 1, columns)}.
     */
    public Span strided(long blocks, long blockLength, long stride) {
        requireUnstrided();
        if (blocks < 0
                || blockLength < 1
                || stride < blockLength
                || (blocks > 0 && (blockLength > count || blocks - 1 > (count - blockLength) / stride))) {
            throw new IllegalArgumentException(blocks + " blocks of " + blockLength + " elements, " + stride
                    + " apart, do not fit a span of " + count);
        }
        return new Span(type, array, memory, from, blocks * blockLength, blockLength, stride, lease);
    }

    /** The same elements, held through a lease for as long as a request uses them. */
    public Span heldBy(Lease lease) {
        return new Span(type, array, memory, from, count, blockLength, stride, lease);
    }

    /** The elements as memory. Not for a strided span or a boolean array. */
    public MemorySegment segment() {
        if (!packed) {
            throw new IllegalStateException("a strided span or a boolean array is not one segment");
        }
        return memory.asSlice(from << type.shift(), bytes());
    }

    private void requireUnstrided() {
        if (stride != blockLength) {
            throw new IllegalStateException("this span is already strided");
        }
    }

    long bytes() {
        return count << type.shift();
    }

    void requireAlive() {
        if (array == null && lease == null && !memory.scope().isAlive()) {
            throw new IllegalStateException("the arena of these " + this + " is closed");
        }
    }

    void requireWritable() {
        if (array == null && memory.isReadOnly()) {
            throw new IllegalArgumentException("cannot receive into " + this + " that are read-only");
        }
    }

    Transfer describe(Transfer transfer, long offset, long length) {
        transfer.mayOverflow = true;
        transfer.array = array;
        return transfer.over(memory, (from + offset) << type.shift(), length << type.shift(), type);
    }

    /** Between packed spans of one type. */
    static void copy(Span source, long sourceAt, Span target, long targetAt, long length) {
        int shift = source.type.shift();
        MemorySegment.copy(
                source.memory,
                (source.from + sourceAt) << shift,
                target.memory,
                (target.from + targetAt) << shift,
                length << shift);
    }

    /** The same packed elements by address, which any thread may use, whoever owns their arena. */
    Span unconfined() {
        return memory.isNative() && memory.scope() != MEMORY.scope()
                ? new Span(type, null, MEMORY.asSlice(memory.address(), memory.byteSize()), from, count, 1, 1, lease)
                : this;
    }

    /** A copy of the elements, in a new array. */
    public Span copy() {
        Loan loan = new Loan(this, false);
        Span copy = packed ? pack() : loan.packed;
        loan.end(0);
        return copy;
    }

    /** Overwrites the first elements with all of another span's, of the same type. */
    public void copyFrom(Span source) {
        if (source.count > count || (source.type != type && source.count > 0)) {
            throw new IllegalArgumentException("cannot copy " + source + " into " + this);
        }
        Loan read = new Loan(source, false);
        Loan written = new Loan(this, true);
        copy(read.packed, 0, written.packed, 0, source.count);
        written.end(source.count);
        read.end(0);
    }

    /** A packed copy in a new array. */
    Span pack() {
        Span copy = allocate(type, count);
        move(copy, count, true);
        return copy;
    }

    /** Takes the first elements of a packed span. */
    void unpack(Span source, long length) {
        move(source, length, false);
    }

    private void move(Span other, long length, boolean outwards) {
        if (blockLength == 1 && stride > 1 && type.shift() >= 2) {
            Column spaced = new Column(this, stride);
            Column dense = new Column(other, 1);
            (outwards ? spaced : dense).copyTo(outwards ? dense : spaced, length);
            return;
        }
        long block = array instanceof boolean[] || stride != blockLength ? blockLength : Math.max(1, length);
        for (long done = 0, at = 0; done < length; done += block, at += stride) {
            long run = Math.min(block, length - done);
            if (array instanceof boolean[] flags) {
                moveFlags(flags, (int) (from + at), other, done, run, outwards);
            } else if (outwards) {
                copy(this, at, other, done, run);
            } else {
                copy(other, done, this, at, run);
            }
        }
    }

    private static void moveFlags(boolean[] flags, int start, Span bytes, long at, long run, boolean outwards) {
        for (int i = 0; i < run; i++) {
            if (outwards) {
                bytes.memory.set(JAVA_BOOLEAN, bytes.from + at + i, flags[start + i]);
            } else {
                flags[start + i] = bytes.memory.get(JAVA_BYTE, bytes.from + at + i) != 0;
            }
        }
    }

    @Override
    public String toString() {
        return count + " " + type + (count == 1 ? "" : "s");
    }
}
