package dev.weft.apps.mri.files;

import dev.weft.BadInputException;
import dev.weft.apps.mri.FieldMap;
import dev.weft.common.array.NdArray;
import java.util.Arrays;

/**
 * Changes to a field map, made in the order of these parts.
 *
 * @param fill whether pixels that are exactly 0 or NaN take the value of the nearest other pixel of their slice
 * @param offset in Hz
 */
public record MapEdits(boolean transpose, boolean flipX, boolean flipY, boolean negate, boolean fill, double offset) {
    public static final MapEdits NONE = new MapEdits(false, false, false, false, false, 0);

    /** The map is in Hz, with the axes (x, y, slices). */
    FieldMap apply(String what, NdArray hertz) {
        NdArray map = transpose ? hertz.transpose(1, 0, 2) : hertz;
        map = flipX ? map.flip(0) : map;
        FieldMap field = FieldMap.of(flipY ? map.flip(1) : map);
        double[] values = field.hertz();
        for (int slice = 0; fill && slice < field.slices(); slice++) {
            fill(values, field.start(slice), field.nx(), field.ny());
        }
        if (!Arrays.stream(values).allMatch(Double::isFinite)) {
            throw new BadInputException(
                    what + " has a NaN or an infinity; if those mark a mask, --fill-map fills them");
        }
        Arrays.setAll(values, i -> (negate ? -values[i] : values[i]) + offset);
        return field;
    }

    /** Finds each pixel's nearest known one in its own row first, and then the nearest of those in its column. */
    private static void fill(double[] values, int start, int nx, int ny) {
        int[] nearestY = new int[nx * ny];
        for (int x = 0; x < nx; x++) {
            for (int y = 0, last = -1; y < ny; y++) {
                double value = values[start + x * ny + y];
                if (value != 0 && !Double.isNaN(value)) {
                    Arrays.fill(nearestY, x * ny + (last < 0 ? 0 : (last + y) / 2 + 1), x * ny + y, y);
                    last = y;
                }
                nearestY[x * ny + y] = last;
            }
        }
        for (int i = 0; i < nx * ny; i++) {
            int x = i / ny;
            int y = i % ny;
            double best = Double.POSITIVE_INFINITY;
            double value = 0;
            for (int step = 0; step < 2 * nx && Math.ceilDiv(step, 2) * Math.ceilDiv(step, 2) < best; step++) {
                int row = x + (step % 2 == 0 ? step / 2 : -(step + 1) / 2);
                int column = row >= 0 && row < nx ? nearestY[row * ny + y] : -1;
                int square = (row - x) * (row - x) + (column - y) * (column - y);
                if (column >= 0 && square < best) {
                    best = square;
                    value = values[start + row * ny + column];
                }
            }
            values[start + i] = value;
        }
    }

    /** Bilinear, over the same field of view, with the centre pixels on each other. */
    static FieldMap resample(FieldMap map, int nx, int ny) {
        double[] values = new double[Math.multiplyExact(nx * ny, map.slices())];
        for (int i = 0; i < values.length; i++) {
            double x = source(i / ny % nx, nx, map.nx());
            double y = source(i % ny, ny, map.ny());
            int row = map.start(i / (nx * ny)) + ((int) x) * map.ny();
            double before = between(map.hertz(), row, y);
            values[i] = x % 1 == 0 ? before : before + x % 1 * (between(map.hertz(), row + map.ny(), y) - before);
        }
        return new FieldMap(nx, ny, map.slices(), values);
    }

    private static double source(int pixel, int pixels, int sourcePixels) {
        return Math.clamp(
                (double) (pixel - Math.floorDiv(pixels, 2)) * sourcePixels / pixels + Math.floorDiv(sourcePixels, 2),
                0,
                sourcePixels - 1);
    }

    private static double between(double[] values, int row, double y) {
        double before = values[row + (int) y];
        return y % 1 == 0 ? before : before + y % 1 * (values[row + (int) y + 1] - before);
    }
}
