package dev.weft.common.array;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Set;
import org.apache.commons.io.IOUtils;

/** How a file stores numbers, in NumPy's terms: the kind is b, i, u, f or c, and the width counts both parts of a c. */
record Encoding(char kind, int bytes, ByteOrder order) {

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
        int[] extents = Arrays.stream(shape).mapToInt(Math::toIntExact).toArray();
        double[][] parts = new double[kind == 'c' ? 2 : 1][count];
        if (fortranOrder && extents.length > 1 && count > 0) {
            readInBands(in, parts, extents);
        } else {
            fill(in, parts, count, chunk(count));
        }
        NdArray array = NdArray.of(parts[0], kind == 'c' ? parts[1] : null, extents);
        return partBytes() <= Float.BYTES && isFloating() ? array.asSingle() : array;
    }

    /** Each band is transposed while it is in the cache. */
    private void readInBands(InputStream in, double[][] parts, int[] shape) throws IOException {
        int columns = shape[shape.length - 1];
        int rows = parts[0].length / columns;
        double[][] band = new double[parts.length][Math.min(columns, Strides.BAND) * rows];
        ByteBuffer chunk = chunk(band[0].length);
        for (int first = 0; first < columns; first += Strides.BAND) {
            int count = Math.min(Strides.BAND, columns - first);
            fill(in, band, count * rows, chunk);
            for (int part = 0; part < parts.length; part++) {
                Strides.place(band[part], parts[part], shape, first, count);
            }
        }
    }

    private ByteBuffer chunk(int count) {
        return ByteBuffer.allocate(Math.min(CHUNK, count) * bytes).order(order);
    }

    private void fill(InputStream in, double[][] parts, int count, ByteBuffer chunk) throws IOException {
        for (int from = 0; from < count; from += CHUNK) {
            int length = Math.min(CHUNK, count - from);
            IOUtils.readFully(in, chunk.array(), chunk.arrayOffset(), length * bytes);
            for (int part = 0; part < parts.length; part++) {
                decode(chunk, part * partBytes(), parts[part], from, length);
            }
        }
    }

    private int partBytes() {
        return kind == 'c' ? bytes / 2 : bytes;
    }

    /** One part of each element, starting so many bytes in. The usual kinds have loops of their own, for speed. */
    private void decode(ByteBuffer chunk, int start, double[] into, int from, int count) {
        if (kind == 'f' && bytes == Double.BYTES) {
            chunk.asDoubleBuffer().get(into, from, count);
        } else if (isFloating() && partBytes() == Float.BYTES) {
            for (int i = 0; i < count; i++) {
                into[from + i] = chunk.getFloat(start + i * bytes);
            }
        } else {
            for (int i = 0; i < count; i++) {
                into[from + i] = number(chunk, start + i * bytes);
            }
        }
    }

    private boolean isFloating() {
        return kind == 'f' || kind == 'c';
    }

    private double number(ByteBuffer in, int at) {
        if (isFloating()) {
            return partBytes() == Short.BYTES ? Float.float16ToFloat(in.getShort(at)) : in.getDouble(at);
        }
        long value = switch (bytes) {
            case 1 -> in.get(at);
            case 2 -> in.getShort(at);
            case 4 -> in.getInt(at);
            default -> in.getLong(at);
        };
        return kind == 'u' && value < 0 ? value + Math.scalb(1.0, Byte.SIZE * bytes) : (double) value;
    }

    /** Writes the elements in C order, as floating point. */
    void write(NdArray array, OutputStream out) throws IOException {
        double[][] parts = kind == 'c' ? new double[][] {array.re(), array.im()} : new double[][] {array.re()};
        boolean single = partBytes() == Float.BYTES;
        ByteBuffer chunk = chunk(array.size());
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
            out.write(chunk.array(), chunk.arrayOffset(), chunk.position());
        }
    }
}
