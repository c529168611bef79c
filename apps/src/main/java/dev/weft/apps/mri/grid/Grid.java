package dev.weft.apps.mri.grid;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;

/** An oversampled grid in k-space, with x along its rows. Margins take the taps that pass its last row and column. */
public final class Grid {
    final Kernel x;
    final Kernel y;
    final int stride;
    final float[] re;
    final float[] im;

    public Grid(int pixelsX, int pixelsY, double oversampling) {
        x = new Kernel(pixelsX, oversampling);
        y = pixelsY == pixelsX ? x : new Kernel(pixelsY, oversampling);
        stride = x.cells() + 2 * Kernel.WIDTH;
        re = new float[stride * (y.cells() + Kernel.WIDTH)];
        im = new float[re.length];
    }

    /** The oversampling at which even the image's corners keep within a tolerance. */
    public static double oversamplingFor(double tolerance) {
        return tolerance >= 1e-3 ? 1.25 : tolerance >= 1e-4 ? 1.5 : 2;
    }

    /**
     * The share of k-space that belongs to a sample, where samples of value 1 that are spread and interpolated again
     * have the value 1.
     */
    public double unitArea() {
        return Math.pow(x.transform(0) * y.transform(0), 2) / x.cells() / y.cells();
    }

    void clear() {
        Arrays.fill(re, 0);
        Arrays.fill(im, 0);
    }

    /** Adds the margins to the cells that they stand for. */
    void foldMargins() {
        for (float[] cells : new float[][] {re, im}) {
            for (int i = 0, margin = y.cells() * stride; i < Kernel.WIDTH * stride; i += Lanes.COUNT) {
                FloatVector.fromArray(Lanes.SPECIES, cells, i)
                        .add(FloatVector.fromArray(Lanes.SPECIES, cells, margin + i))
                        .intoArray(cells, i);
            }
            for (int row = 0; row < y.cells() * stride; row += stride) {
                for (int i = row; i < row + Kernel.WIDTH; i++) {
                    cells[i] += cells[i + x.cells()];
                }
            }
        }
    }

    /** Copies into the margins the cells that they stand for. */
    void fillMargins() {
        for (float[] cells : new float[][] {re, im}) {
            for (int row = 0; row < y.cells() * stride; row += stride) {
                System.arraycopy(cells, row, cells, row + x.cells(), Kernel.WIDTH);
            }
            System.arraycopy(cells, 0, cells, y.cells() * stride, Kernel.WIDTH * stride);
        }
    }
}
