package dev.weft.common.array;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.common.InputFile;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;

/** Single-file NIfTI, plain or gzipped: reads versions 1 and 2, and writes version 1. */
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

        /** How far a step along an axis goes to the right, the front and the head, up to a positive factor. */
        double[] direction(int axis) {
            if ((wide ? bytes.getInt(348) : bytes.getShort(254)) > 0) {
                return IntStream.range(0, 3)
                        .mapToDouble(row -> real(280 + 16 * row + 4 * axis, 400 + 32 * row + 8 * axis))
                        .toArray();
            }
            boolean rotated = (wide ? bytes.getInt(344) : bytes.getShort(252)) > 0;
            double b = rotated ? real(256, 352) : 0;
            double c = rotated ? real(260, 360) : 0;
            double d = rotated ? real(264, 368) : 0;
            double a = Math.sqrt(Math.max(0, 1 - b * b - c * c - d * d));
            double hand = rotated && real(76, 104) < 0 ? -1 : 1;
            return switch (axis) {
                case 0 -> new double[] {1 - 2 * (c * c + d * d), 2 * (b * c + a * d), 2 * (b * d - a * c)};
                case 1 -> new double[] {2 * (b * c - a * d), 1 - 2 * (b * b + d * d), 2 * (c * d + a * b)};
                default ->
                    new double[] {
                        hand * 2 * (b * d + a * c), hand * 2 * (c * d - a * b), hand * (1 - 2 * (b * b + c * c))
                    };
            };
        }

        private double real(int narrowOffset, int wideOffset) {
            return wide ? bytes.getDouble(wideOffset) : bytes.getFloat(narrowOffset);
        }
    }

    private Nifti() {}

    static NdArray read(Path file, boolean upright) throws IOException {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            in.mark(2);
            boolean zipped = (in.read() | in.read() << Byte.SIZE) == GZIPInputStream.GZIP_MAGIC;
            in.reset();
            return zipped
                    ? read(new GZIPInputStream(in), Files.size(file) * InputFile.BEST_COMPRESSION, upright)
                    : read(in, Files.size(file), upright);
        }
    }

    private static NdArray read(InputStream in, long bytesAvailable, boolean upright) throws IOException {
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
        double intercept = Double.isFinite(header.intercept()) ? header.intercept() : 0;
        if (slope != 0 && Double.isFinite(slope) && (slope != 1 || intercept != 0)) {
            for (double[] part : new double[][] {array.re(), array.im()}) {
                Arrays.setAll(part, i -> part[i] * slope + intercept);
            }
        }
        int[] order = IntStream.range(0, shape.length).toArray();
        if (upright && shape.length >= 3) {
            array = turnUpright(array, header, order);
        }
        double[] voxel =
                Arrays.stream(order).limit(3).mapToDouble(header::metres).toArray();
        return Arrays.stream(voxel).allMatch(size -> size > 0) ? array.withVoxelSize(voxel) : array;
    }

    /** Gives each axis the direction, of those still free, that it is nearest to, and leaves the new order behind. */
    private static NdArray turnUpright(NdArray stored, Header header, int[] order) {
        NdArray array = stored;
        List<Integer> free = new ArrayList<>(List.of(0, 1, 2));
        for (int axis = 0; axis < 3; axis++) {
            double[] direction = header.direction(axis);
            Integer nearest = Collections.max(free, Comparator.comparingDouble(i -> Math.abs(direction[i])));
            free.remove(/* element */ nearest);
            order[nearest] = axis;
            array = direction[nearest] < 0 ? array.flip(axis) : array;
        }
        return array.transpose(order);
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
