package dev.weft.common.array;

import static java.util.Objects.requireNonNull;

import dev.weft.common.InputFile;
import io.jhdf.HdfFile;
import io.jhdf.api.Attribute;
import io.jhdf.api.Dataset;
import io.jhdf.api.Node;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** MATLAB's version 7.3 files: HDF5, with the axes reversed and complex numbers as records. */
final class Matlab73 implements Archive {
    @Override
    public List<String> names(Path file) {
        try (HdfFile hdf = new HdfFile(file)) {
            return hdf.getChildren().values().stream()
                    .filter(Matlab73::isNumeric)
                    .map(Node::getName)
                    .toList();
        }
    }

    private static boolean isNumeric(Node node) {
        Attribute type = node.getAttribute("MATLAB_class");
        return node instanceof Dataset
                && type != null
                && type.getData().toString().matches("double|single|logical|u?int\\d+");
    }

    @Override
    public NdArray read(Path file, String name) throws IOException {
        try (HdfFile hdf = new HdfFile(file)) {
            Dataset data = (Dataset) hdf.getChild(name);
            if (data.getAttribute("MATLAB_empty") != null) {
                return NdArray.real(
                        new double[0],
                        Arrays.stream(flat(data.getData(), Math.toIntExact(data.getSize())))
                                .mapToInt(extent -> (int) extent)
                                .toArray());
            }
            int[] shape = data.getDimensions();
            int count = Encoding.count(
                    Arrays.stream(shape).asLongStream().toArray(),
                    data.getDataType().getSize(),
                    Files.size(file) * InputFile.BEST_COMPRESSION);
            Object content = data.getData();
            NdArray stored = content instanceof Map<?, ?> parts
                    ? NdArray.complex(flat(parts.get("real"), count), flat(parts.get("imag"), count), shape)
                    : NdArray.real(flat(content, count), shape);
            return data.getAttribute("MATLAB_class").getData().equals("single")
                    ? stored.reverseAxes().asSingle()
                    : stored.reverseAxes();
        }
    }

    private static double[] flat(@Nullable Object nested, int count) {
        double[] values = new double[count];
        flatten(requireNonNull(nested, "a complex array lacks a part"), values, 0);
        return values;
    }

    /** Copies nested Java arrays of any numeric type, and returns where they end. */
    private static int flatten(Object nested, double[] into, int start) {
        int at = start;
        switch (nested) {
            case Number number -> into[at++] = number.doubleValue();
            case Object[] rows -> {
                for (Object row : rows) {
                    at = flatten(row, into, at);
                }
            }
            default -> {
                for (int i = 0, length = Array.getLength(nested); i < length; i++) {
                    into[at++] = Array.getDouble(nested, i);
                }
            }
        }
        return at;
    }
}
