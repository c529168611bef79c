package dev.weft.apps.mri;

import dev.weft.BadInputException;
import dev.weft.common.array.NdArray;

/**
 * The off-resonance of each pixel, which also gives the image its shape. One slice serves for all of a scan's.
 *
 * @param hertz pixel (x, y) of slice z is at {@code (z * nx + x) * ny + y}
 */
public record FieldMap(int nx, int ny, int slices, double[] hertz) {
    public static final int LARGEST_SIDE = 8192;

    public FieldMap {
        checkShape(nx, ny);
        if (slices < 1 || hertz.length != (long) nx * ny * slices) {
            throw new BadInputException(
                    "a field map of " + NdArray.describe(nx, ny, slices) + " cannot have " + hertz.length + " values");
        }
    }

    public static void checkShape(int nx, int ny) {
        if (Math.min(nx, ny) < 1 || Math.max(nx, ny) > LARGEST_SIDE) {
            throw new BadInputException("an image has 1 to " + LARGEST_SIDE + " pixels a side, not " + nx + " x " + ny);
        }
    }

    /** A perfect field. */
    public static FieldMap zero(int nx, int ny) {
        checkShape(nx, ny);
        return new FieldMap(nx, ny, 1, new double[nx * ny]);
    }

    /** From an array in Hz with the axes (x, y) or (x, y, slices). */
    public static FieldMap of(NdArray hertz) {
        if (hertz.rank() != 2 && hertz.rank() != 3) {
            throw new BadInputException("a field map has the axes (x, y) or (x, y, slices), not the shape " + hertz);
        }
        return hertz.rank() == 2
                ? new FieldMap(hertz.extent(0), hertz.extent(1), 1, hertz.re())
                : new FieldMap(
                        hertz.extent(0),
                        hertz.extent(1),
                        hertz.extent(2),
                        hertz.transpose(2, 0, 1).re());
    }

    public int pixels() {
        return nx * ny;
    }

    /** Where a slice of the scan starts in {@link #hertz}. */
    public int start(int slice) {
        return slices == 1 ? 0 : slice * pixels();
    }

    /** The axes are (x, y, slices). */
    public NdArray toArray() {
        return NdArray.real(hertz, slices, nx, ny).transpose(1, 2, 0);
    }

    /** The lowest and the highest frequency. */
    public Band band() {
        double low = hertz[0];
        double high = low;
        for (double value : hertz) {
            low = Math.min(low, value);
            high = Math.max(high, value);
        }
        return new Band(low, high);
    }

    /** A range of frequencies, in Hz. */
    public record Band(double low, double high) {
        double middle() {
            return (low + high) / 2;
        }

        double halfWidth() {
            return (high - low) / 2;
        }
    }
}
