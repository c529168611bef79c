package dev.weft.common.array;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How a file stores numbers, in NumPy's terms: the kind is b, i, u, f or c, and the width counts both parts of a c. */
record Encoding(char kind, int bytes, ByteOrder order) {
    /** Deflate cannot shrink anything further, so a compressed file holds at most this many times its length. */
    static final int BEST_COMPRESSION = 1032;

    private static final int MOST_ELEMENTS = 1 << 30;
    private static final int CHUNK = 1 << 13;
    private static final Set<String> KNOWN =
            Set.of("b1", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8", "c8", "c16");

    static boolean isKnown(String kindAndBytes) {
        return KNOWN.contains(kindAndBytes);
    }

    /** The little-endian floating point in which an array is written. */
    static Encoding of(NdArray array) {
        return new Encoding(
                array.isComplex() ? 'c' : 'f',
                (array.isSingle() ? 4 : 8) * (array.isComplex() ? 2 : 1),
                ByteOrder.LITTLE_ENDIAN);
    }

    /** The number of elements, once it is sure that the file can hold them and that they fit in memory. */
    static int count(long[] shape, int bytesEach, long bytesAvailable) throws IOException {
        double count = Arrays.stream(shape).asDoubleStream().reduce(1, (a, b) -> a * b);
        String claim = "its header claims the shape " + Arrays.toString(shape);
        if (Arrays.stream(shape).anyMatch(extent -> extent < 0) || count * bytesEach > bytesAvailable) {
            throw new IOException("it is truncated or damaged: " + claim + ", which the file cannot hold");
        }
        if (count > MOST_ELEMENTS || Arrays.stream(shape).anyMatch(extent -> extent > MOST_ELEMENTS)) {
            throw new IOException(claim + ", past the limit of 2^30 elements");
        }
        if (count * 2 * Double.BYTES > Runtime.getRuntime().maxMemory()) {
            throw new IOException(claim + ", too large for this JVM's heap; raise it with -J-Xmx");
        }
        return (int) count;
    }

    NdArray read(InputStream in, long bytesAvailable, long[] shape, boolean fortranOrder) throws IOException {
        int count = count(shape, bytes, bytesAvailable);
        double[] re = new double[count];
        double[] im = kind == 'c' ? new double[count] : null;
        ByteBuffer chunk = ByteBuffer.allocate(CHUNK * bytes).order(order);
        for (int from = 0; from < count; from += CHUNK) {
            int length = Math.min(CHUNK, count - from);
            new DataInputStream(in).readFully(chunk.clear().array(), 0, length * bytes);
            for (int i = from; i < from + length; i++) {
                re[i] = next(chunk);
                if (im != null) {
                    im[i] = next(chunk);
                }
            }
        }
        int[] extents = Arrays.stream(shape).mapToInt(Math::toIntExact).toArray();
        NdArray array = fortranOrder ? fromFortranOrder(re, im, extents) : NdArray.of(re, im, extents);
        return partBytes() <= Float.BYTES && (kind == 'f' || kind == 'c') ? array.asSingle() : array;
    }

    static NdArray fromFortranOrder(double[] re, double @Nullable [] im, int[] shape) {
        return NdArray.of(
                        re,
                        im,
                        IntStream.range(0, shape.length)
                                .map(axis -> shape[shape.length - 1 - axis])
                                .toArray())
                .reverseAxes();
    }

    private int partBytes() {
        return kind == 'c' ? bytes / 2 : bytes;
    }

    private double next(ByteBuffer in) {
        if (kind == 'f' || kind == 'c') {
            return switch (partBytes()) {
                case 2 -> Float.float16ToFloat(in.getShort());
                case 4 -> in.getFloat();
                default -> in.getDouble();
            };
        }
        long value = switch (bytes) {
            case 1 -> in.get();
            case 2 -> in.getShort();
            case 4 -> in.getInt();
            default -> in.getLong();
        };
        return kind == 'u' && value < 0 ? value + Math.scalb(1.0, Byte.SIZE * bytes) : (double) value;
    }

    /** Writes the elements in C order, as floating point. */
    void write(NdArray array, OutputStream out) throws IOException {
        double[][] parts = kind == 'c' ? new double[][] {array.re(), array.im()} : new double[][] {array.re()};
        boolean single = partBytes() == Float.BYTES;
        ByteBuffer chunk = ByteBuffer.allocate(CHUNK * bytes).order(order);
        for (int from = 0; from < array.size(); from += CHUNK) {
            chunk.clear();
            for (int i = from; i < Math.min(from + CHUNK, array.size()); i++) {
                for (double[] part : parts) {
                    if (single) {
                        chunk.putFloat((float) part[i]);
                    } else {
                        chunk.putDouble(part[i]);
                    }
                }
            }
            out.write(chunk.array(), 0, chunk.position());
        }
    }
}
