package dev.weft.apps.mri.files;

import dev.weft.BadInputException;
import dev.weft.apps.mri.FieldMap;
import dev.weft.common.Unit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What array files do not say. Each part may be missing, and those that are given override a file's header.
 *
 * @param fov metres along x and y
 * @param matrix pixels along x and y
 * @param sliceThickness in metres
 * @param dwell seconds from one sample to the next
 * @param firstSample seconds from the excitation
 */
public record Geometry(
        double @Nullable [] fov,
        int @Nullable [] matrix,
        @Nullable Double sliceThickness,
        @Nullable Double dwell,
        @Nullable Double firstSample) {
    public static final Geometry UNKNOWN = new Geometry(null, null, null, null, null);

    public Geometry {
        if (matrix != null) {
            FieldMap.checkShape(matrix[0], matrix[1]);
        }
        if (fov != null) {
            requirePositive("--fov", Math.min(fov[0], fov[1]));
        }
        requirePositive("--slice-thickness", sliceThickness);
        requirePositive("--dwell", dwell);
    }

    private static void requirePositive(String option, @Nullable Double value) {
        if (value != null && !(value > 0)) {
            throw new BadInputException(option + " must be above 0");
        }
    }

    /** From what users type: {@code 384mm} or {@code 240mmx180mm}, {@code 192} or {@code 192x144}, {@code 10us}. */
    public static Geometry parse(
            @Nullable String fov,
            @Nullable String matrix,
            @Nullable String sliceThickness,
            @Nullable String dwell,
            @Nullable String firstSample) {
        return new Geometry(
                fov == null ? null : lengths(fov),
                matrix == null
                        ? null
                        : pair("--matrix", matrix).stream()
                                .mapToInt(Geometry::pixels)
                                .toArray(),
                sliceThickness == null ? null : Unit.METRES.parse("--slice-thickness", sliceThickness),
                dwell == null ? null : Unit.SECONDS.parse("--dwell", dwell),
                firstSample == null ? null : Unit.SECONDS.parse("--first-sample", firstSample));
    }

    /** In 240x180mm the unit serves for both. */
    private static double[] lengths(String text) {
        List<String> parts = pair("--fov", text);
        double y = Unit.METRES.parse("--fov", parts.getLast());
        String unit = parts.getFirst().matches("[\\d.]+") ? parts.getLast().replaceFirst("^[\\d.]+", "") : "";
        return new double[] {Unit.METRES.parse("--fov", parts.getFirst() + unit), y};
    }

    private static List<String> pair(String option, String text) {
        String[] parts = text.strip().split("\\s*[xX×,]\\s*", -1);
        if (parts.length > 2) {
            throw new BadInputException(option + " takes one value, or two joined by x, not '" + text + "'");
        }
        return List.of(parts[0], parts[parts.length - 1]);
    }

    private static int pixels(String text) {
        if (!text.matches("\\d{1,9}")) {
            throw new BadInputException("--matrix takes whole numbers, as in 192 or 192x144, not '" + text + "'");
        }
        return Integer.parseInt(text);
    }

    /** With its gaps filled from another. */
    Geometry or(Geometry other) {
        return new Geometry(
                fov != null ? fov : other.fov,
                matrix != null ? matrix : other.matrix,
                sliceThickness != null ? sliceThickness : other.sliceThickness,
                dwell != null ? dwell : other.dwell,
                firstSample != null ? firstSample : other.firstSample);
    }

    /** Empty without a field of view. */
    double[] voxelSize(int nx, int ny) {
        if (fov == null) {
            return new double[0];
        }
        return sliceThickness == null
                ? new double[] {fov[0] / nx, fov[1] / ny}
                : new double[] {fov[0] / nx, fov[1] / ny, sliceThickness};
    }
}
