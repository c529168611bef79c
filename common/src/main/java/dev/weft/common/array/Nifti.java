package dev.weft.common.array;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;

/** Single-file NIfTI, plain or gzipped: reads versions 1 and 2, and writes version 1. The orientation is ignored. */
final class Nifti {
    private static final int HEADER_1 = 348;
    private static final int HEADER_2 = 540;
    private static final int MOST_AXES = 7;
    private static final int MILLIMETRES = 2;

    /** By the two lowest bits of xyzt_units. Most writers that name no unit mean millimetres. */
    private static final double[] METRES = {1e-3, 1, 1e-3, 1e-6};

    private static final Map<Integer, String> TYPES = Map.ofEntries(
            Map.entry(2, "u1"),
            Map.entry(4, "i2"),
            Map.entry(8, "i4"),
            Map.entry(16, "f4"),
            Map.entry(32, "c8"),
            Map.entry(64, "f8"),
            Map.entry(256, "i1"),
            Map.entry(512, "u2"),
            Map.entry(768, "u4"),
            Map.entry(1024, "i8"),
            Map.entry(1280, "u8"),
            Map.entry(1792, "c16"));

    /** The fields that are read, at their offsets in either version. */
    private record Header(ByteBuffer bytes, boolean wide) {
        boolean holdsData() {
            return bytes.get(wide ? 4 : 344) == 'n' && bytes.get(wide ? 5 : 345) == '+';
        }

        int type() {
            return bytes.getShort(wide ? 12 : 70);
        }

        long dim(int i) {
            return wide ? bytes.getLong(16 + 8 * i) : bytes.getShort(40 + 2 * i);
        }

        double metres(int axis) {
            return Math.abs(real(80 + 4 * axis, 112 + 8 * axis))
                    * METRES[(wide ? bytes.getInt(500) : bytes.get(123)) & 3];
        }

        long dataOffset() {
            return wide ? bytes.getLong(168) : (long) bytes.getFloat(108);
        }

        double slope() {
            return real(112, 176);
        }

        double intercept() {
            return real(116, 184);
        }

        private double real(int narrowOffset, int wideOffset) {
            return wide ? bytes.getDouble(wideOffset) : bytes.getFloat(narrowOffset);
        }
    }

    private Nifti() {}

    static NdArray read(Path file) throws IOException {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            in.mark(2);
            boolean zipped = (in.read() | in.read() << Byte.SIZE) == GZIPInputStream.GZIP_MAGIC;
            in.reset();
            return zipped
                    ? read(new GZIPInputStream(in), Files.size(file) * Encoding.BEST_COMPRESSION)
                    : read(in, Files.size(file));
        }
    }

    private static NdArray read(InputStream in, long bytesAvailable) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(HEADER_2);
        DataInputStream data = new DataInputStream(in);
        data.readFully(bytes.array(), 0, HEADER_1);
        if (bytes.getInt(0) != HEADER_1 && bytes.getInt(0) != HEADER_2) {
            bytes.order(ByteOrder.LITTLE_ENDIAN);
        }
        int length = bytes.getInt(0);
        Header header = new Header(bytes, length == HEADER_2);
        if ((length != HEADER_1 && length != HEADER_2)
                || !header.holdsData()
                || header.dim(0) < 1
                || header.dim(0) > MOST_AXES) {
            throw new IOException("it does not start as a NIfTI file does");
        }
        data.readFully(bytes.array(), HEADER_1, length - HEADER_1);
        String type = TYPES.get(header.type());
        if (type == null) {
            throw new IOException(
                    "its NIfTI data type " + header.type() + " is neither real nor complex numbers of up to 64 bits");
        }
        in.skipNBytes(Math.max(header.dataOffset() - length, Integer.BYTES));
        long[] shape = IntStream.rangeClosed(1, (int) header.dim(0))
                .mapToLong(header::dim)
                .toArray();
        NdArray array = new Encoding(type.charAt(0), Integer.parseInt(type.substring(1)), bytes.order())
                .read(in, bytesAvailable, shape, true);
        double slope = header.slope();
        if (slope != 0 && Double.isFinite(slope)) {
            double intercept = Double.isFinite(header.intercept()) ? header.intercept() : 0;
            for (double[] part : new double[][] {array.re(), array.im()}) {
                Arrays.setAll(part, i -> part[i] * slope + intercept);
            }
        }
        double[] voxel = IntStream.range(0, Math.min(3, shape.length))
                .mapToDouble(header::metres)
                .toArray();
        return Arrays.stream(voxel).allMatch(size -> size > 0) ? array.withVoxelSize(voxel) : array;
    }

    static void write(NdArray array, OutputStream out) throws IOException {
        if (array.rank() < 1
                || array.rank() > MOST_AXES
                || Arrays.stream(array.shape()).anyMatch(extent -> extent > Short.MAX_VALUE)) {
            throw new IOException("NIfTI cannot hold the shape " + array);
        }
        Encoding encoding = Encoding.of(array);
        String type = "" + encoding.kind() + encoding.bytes();
        double[] voxel = array.voxelSize();
        ByteBuffer header = ByteBuffer.allocate(HEADER_1 + Integer.BYTES).order(encoding.order());
        header.putInt(0, HEADER_1).putShort(40, (short) array.rank()).putShort(72, (short)
                (Byte.SIZE * encoding.bytes()));
        TYPES.forEach((code, name) -> {
            if (name.equals(type)) {
                header.putShort(70, code.shortValue());
            }
        });
        for (int axis = 0; axis < MOST_AXES; axis++) {
            int extent = axis < array.rank() ? array.extent(axis) : 1;
            float millimetres = axis < voxel.length ? (float) (voxel[axis] * 1e3) : 1;
            header.putShort(42 + 2 * axis, (short) extent).putFloat(80 + 4 * axis, millimetres);
            if (axis < 3) {
                // A row of the affine transform, which puts pixel N/2 at the origin.
                int centre = extent / 2;
                header.putFloat(280 + 20 * axis, millimetres).putFloat(292 + 16 * axis, -millimetres * centre);
            }
        }
        header.putFloat(76, 1).putFloat(108, header.capacity()).putFloat(112, 1);
        header.put(123, (byte) (voxel.length > 0 ? MILLIMETRES : 0)).putShort(254, (short) (voxel.length > 0 ? 2 : 0));
        out.write(header.put(344, "n+1".getBytes(UTF_8)).array());
        encoding.write(array.reverseAxes(), out);
    }
}
