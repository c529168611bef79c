package dev.weft.apps.mri.grid;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * Moves values between samples and the grid, through the kernel.
 *
 * <p>The samples are sorted by strip, which is {@value Kernel#WIDTH} columns wide, and then by row. All samples of a
 * strip fall in one window twice as wide, so a sample's taps along a row are stored shifted into that window. Spreading
 * walks down a strip with the window's {@value Kernel#WIDTH} open rows in registers, and writes each row once.
 */
public final class Spreader {
    private static final VectorSpecies<Float> SPECIES = Lanes.SPECIES;
    private static final int WIDTH = Kernel.WIDTH;
    private static final int WINDOW = 2 * WIDTH;

    private final Grid grid;
    private final int strips;
    /** For each strip: the grid's rows, and as many more as let the last open rows be written. */
    private final int binsPerStrip;
    /** Where each bin's samples start. */
    private final int[] starts;
    /** Each sample's place in the sorted order. */
    private final int[] places;

    private final float[] columnTaps;
    private final float[] rowTaps;

    /** The trajectory is in cycles per field of view. */
    public Spreader(Grid grid, double[] kx, double[] ky) {
        this.grid = grid;
        strips = grid.x.cells() / WIDTH;
        binsPerStrip = grid.y.cells() + WIDTH;
        places = new int[kx.length];
        starts = new int[strips * binsPerStrip + 1];
        columnTaps = new float[kx.length * WINDOW];
        rowTaps = new float[kx.length * WIDTH];
        for (int j = 0; j < kx.length; j++) {
            places[j] = grid.x.firstCell(kx[j]) / WIDTH * binsPerStrip + grid.y.firstCell(ky[j]);
            starts[places[j]]++;
        }
        for (int bin = 1; bin < starts.length; bin++) {
            starts[bin] += starts[bin - 1];
        }
        for (int j = kx.length - 1; j >= 0; j--) {
            int place = --starts[places[j]];
            places[j] = place;
            grid.x.taps(kx[j], columnTaps, place * WINDOW + grid.x.firstCell(kx[j]) % WIDTH);
            grid.y.taps(ky[j], rowTaps, place * WIDTH);
        }
    }

    /** Where a sample is in the arrays that {@link #spread} and {@link #interpolate} take. */
    public int place(int sample) {
        return places[sample];
    }

    /** Replaces the grid by the samples, convolved with the kernel. */
    public void spread(float[] re, float[] im) {
        grid.clear();
        for (int strip = 0; strip < strips; strip++) {
            for (int lane = 0; lane < WINDOW; lane += Lanes.COUNT) {
                spreadStrip(re, im, strip, lane);
            }
        }
        grid.foldMargins();
    }

    private void spreadStrip(float[] re, float[] im, int strip, int lane) {
        float[] gridRe = grid.re;
        float[] gridIm = grid.im;
        float[] columnTaps = this.columnTaps;
        float[] rowTaps = this.rowTaps;
        FloatVector zero = FloatVector.zero(SPECIES);
        FloatVector re0 = zero;
        FloatVector im0 = zero;
        FloatVector re1 = zero;
        FloatVector im1 = zero;
        FloatVector re2 = zero;
        FloatVector im2 = zero;
        FloatVector re3 = zero;
        FloatVector im3 = zero;
        FloatVector re4 = zero;
        FloatVector im4 = zero;
        FloatVector re5 = zero;
        FloatVector im5 = zero;
        FloatVector re6 = zero;
        FloatVector im6 = zero;
        FloatVector re7 = zero;
        FloatVector im7 = zero;

        int bin = strip * binsPerStrip;
        int j = starts[bin];
        for (int row = 0, at = strip * WIDTH + lane; row < binsPerStrip; row++, at += grid.stride) {
            for (int end = starts[++bin]; j != end; j++) {
                FloatVector along = FloatVector.fromArray(SPECIES, columnTaps, j * WINDOW + lane);
                FloatVector real = along.mul(re[j]);
                FloatVector imaginary = along.mul(im[j]);
                int taps = j * WIDTH;
                FloatVector tap = FloatVector.broadcast(SPECIES, rowTaps[taps]);
                re0 = real.fma(tap, re0);
                im0 = imaginary.fma(tap, im0);
                tap = FloatVector.broadcast(SPECIES, rowTaps[taps + 1]);
                re1 = real.fma(tap, re1);
                im1 = imaginary.fma(tap, im1);
                tap = FloatVector.broadcast(SPECIES, rowTaps[taps + 2]);
                re2 = real.fma(tap, re2);
                im2 = imaginary.fma(tap, im2);
                tap = FloatVector.broadcast(SPECIES, rowTaps[taps + 3]);
                re3 = real.fma(tap, re3);
                im3 = imaginary.fma(tap, im3);
                tap = FloatVector.broadcast(SPECIES, rowTaps[taps + 4]);
                re4 = real.fma(tap, re4);
                im4 = imaginary.fma(tap, im4);
                tap = FloatVector.broadcast(SPECIES, rowTaps[taps + 5]);
                re5 = real.fma(tap, re5);
                im5 = imaginary.fma(tap, im5);
                tap = FloatVector.broadcast(SPECIES, rowTaps[taps + 6]);
                re6 = real.fma(tap, re6);
                im6 = imaginary.fma(tap, im6);
                tap = FloatVector.broadcast(SPECIES, rowTaps[taps + 7]);
                re7 = real.fma(tap, re7);
                im7 = imaginary.fma(tap, im7);
            }
            FloatVector.fromArray(SPECIES, gridRe, at).add(re0).intoArray(gridRe, at);
            FloatVector.fromArray(SPECIES, gridIm, at).add(im0).intoArray(gridIm, at);
            re0 = re1;
            im0 = im1;
            re1 = re2;
            im1 = im2;
            re2 = re3;
            im2 = im3;
            re3 = re4;
            im3 = im4;
            re4 = re5;
            im4 = im5;
            re5 = re6;
            im5 = im6;
            re6 = re7;
            im6 = im7;
            re7 = zero;
            im7 = zero;
        }
    }

    /** The transpose of {@link #spread}: replaces the samples by the grid's values around them. */
    public void interpolate(float[] re, float[] im) {
        grid.fillMargins();
        for (int strip = 0; strip < strips; strip++) {
            for (int row = 0, bin = strip * binsPerStrip; row < grid.y.cells(); row++, bin++) {
                for (int j = starts[bin]; j < starts[bin + 1]; j++) {
                    re[j] = interpolate(grid.re, row * grid.stride + strip * WIDTH, j);
                    im[j] = interpolate(grid.im, row * grid.stride + strip * WIDTH, j);
                }
            }
        }
    }

    private float interpolate(float[] cells, int corner, int j) {
        float total = 0;
        for (int lane = 0; lane < WINDOW; lane += Lanes.COUNT) {
            FloatVector sum = FloatVector.zero(SPECIES);
            for (int row = 0; row < WIDTH; row++) {
                sum = FloatVector.fromArray(SPECIES, cells, corner + row * grid.stride + lane)
                        .fma(FloatVector.broadcast(SPECIES, rowTaps[j * WIDTH + row]), sum);
            }
            total += sum.mul(FloatVector.fromArray(SPECIES, columnTaps, j * WINDOW + lane))
                    .reduceLanes(VectorOperators.ADD);
        }
        return total;
    }
}
