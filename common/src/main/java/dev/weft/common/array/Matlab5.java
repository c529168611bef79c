package dev.weft.common.array;

import dev.weft.common.InputFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import us.hebi.matlab.mat.format.BufferAllocator;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.format.Mat5File;
import us.hebi.matlab.mat.format.Mat5Reader;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.MatlabType;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Source;
import us.hebi.matlab.mat.types.Sources;

/** MATLAB's version 5 files, which its options -v6 and -v7 also write. */
final class Matlab5 implements Archive {
    private static final Set<MatlabType> NUMERIC = Set.of(
            MatlabType.Double,
            MatlabType.Single,
            MatlabType.Int8,
            MatlabType.UInt8,
            MatlabType.Int16,
            MatlabType.UInt16,
            MatlabType.Int32,
            MatlabType.UInt32,
            MatlabType.Int64,
            MatlabType.UInt64);

    /** Heap buffers, no larger than the file could fill. */
    private record Buffers(long limit) implements BufferAllocator {
        @Override
        public ByteBuffer allocate(int bytes) {
            if (bytes > limit) {
                throw new IllegalArgumentException("an array claims " + bytes + " bytes");
            }
            return ByteBuffer.allocate(bytes);
        }

        @Override
        public void release(ByteBuffer buffer) {}
    }

    @Override
    public List<String> names(Path file) throws IOException {
        List<String> names = new ArrayList<>();
        load(file, header -> {
                    if (NUMERIC.contains(header.getType()) && !header.getName().isEmpty()) {
                        names.add(header.getName());
                    }
                    return false;
                })
                .close();
        return names;
    }

    @Override
    public NdArray read(Path file, String name) throws IOException {
        try (Mat5File content = load(file, header -> header.getName().equals(name))) {
            Matrix matrix = content.getMatrix(name);
            int count = Encoding.count(
                    Arrays.stream(matrix.getDimensions()).asLongStream().toArray(),
                    1,
                    Files.size(file) * InputFile.BEST_COMPRESSION);
            double[] re = new double[count];
            Arrays.setAll(re, matrix::getDouble);
            double[] im = matrix.isComplex()
                    ? IntStream.range(0, count)
                            .mapToDouble(matrix::getImaginaryDouble)
                            .toArray()
                    : null;
            int[] shape = matrix.getDimensions();
            int[] stored = IntStream.range(0, shape.length)
                    .map(axis -> shape[shape.length - 1 - axis])
                    .toArray();
            NdArray array = NdArray.of(re, im, stored).reverseAxes();
            return matrix.getType() == MatlabType.Single ? array.asSingle() : array;
        }
    }

    private static Mat5File load(Path file, Mat5Reader.EntryFilter wanted) throws IOException {
        try (Source source = Sources.openFile(file.toFile())) {
            return Mat5.newReader(source)
                    .disableSubsystemProcessing()
                    .setBufferAllocator(new Buffers(Files.size(file) * InputFile.BEST_COMPRESSION))
                    .setEntryFilter(wanted)
                    .readMat();
        }
    }

    static void write(Path file, Map<String, NdArray> arrays) throws IOException {
        try (MatFile content = Mat5.newMatFile()) {
            for (Map.Entry<String, NdArray> array : arrays.entrySet()) {
                content.addArray(array.getKey(), matrix(array.getValue()));
            }
            Mat5.writeToFile(content, file.toFile());
        }
    }

    private static Matrix matrix(NdArray array) throws IOException {
        if ((long) array.size() * Encoding.of(array).bytes() > Integer.MAX_VALUE) {
            throw new IOException("a MATLAB 5 variable holds at most 2 GiB; write a .npy file");
        }
        int[] shape = array.rank() < 2 ? new int[] {array.size(), 1} : array.shape();
        MatlabType type = array.isSingle() ? MatlabType.Single : MatlabType.Double;
        Matrix matrix = array.isComplex() ? Mat5.newComplex(shape, type) : Mat5.newMatrix(shape, type);
        NdArray columns = array.reverseAxes();
        for (int i = 0; i < array.size(); i++) {
            matrix.setDouble(i, columns.re()[i]);
            if (array.isComplex()) {
                matrix.setImaginaryDouble(i, columns.im()[i]);
            }
        }
        return matrix;
    }
}
