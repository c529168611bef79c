package dev.weft.apps.mri.grid;

import dev.weft.common.fft.Fft;
import java.util.stream.IntStream;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** The Kaiser-Bessel kernel along one axis of the grid, whose middle cell is k = 0. */
final class Kernel {
    static final int WIDTH = 8;

    /** A grid's side is a multiple of this, which suits every vector and needs few passes of the FFT. */
    private static final int CELL_BLOCK = 32;
    /** The kernel is tabulated at so many offsets within a cell, and is linear between them. */
    private static final int OFFSETS = 512;

    private static final double[] INVERSE_SQUARES =
            IntStream.range(0, 64).mapToDouble(k -> 1.0 / ((k + 1) * (k + 1))).toArray();

    private final int pixels;
    private final int cells;
    private final double cellsPerCycle;
    private final double beta;
    private final double peak;
    private final float[] table;

    Kernel(int pixels, double oversampling) {
        this.pixels = pixels;
        cells = CELL_BLOCK * Fft.goodLength((int) Math.ceil(pixels * oversampling / CELL_BLOCK));
        cellsPerCycle = (double) cells / pixels;
        // The main lobe of the transform ends just short of the image's nearest alias.
        double alias = WIDTH * (1 - 0.5 / Math.min(cellsPerCycle, 2));
        beta = Math.PI * Math.sqrt(alias * alias - 0.8);
        peak = bessel(beta * beta);
        table = new float[(OFFSETS + 1) * WIDTH];
        for (int i = 0; i < table.length / 2; i++) {
            int offset = i / WIDTH;
            double distance = (i % WIDTH + 1 - (double) offset / OFFSETS) * 2 / WIDTH - 1;
            table[i] = (float) (bessel(beta * beta * (1 - distance * distance)) / peak);
            table[table.length - 1 - i] = table[i];
        }
    }

    /** The modified Bessel function I0, of the root of its argument. */
    private static double bessel(double square) {
        double sum = 1;
        double term = 1;
        for (int k = 0; term > 1e-9 * sum; k++) {
            term *= square / 4 * INVERSE_SQUARES[k];
            sum += term;
        }
        return sum;
    }

    int pixels() {
        return pixels;
    }

    int cells() {
        return cells;
    }

    private double position(double k) {
        return k * cellsPerCycle + cells * 0.5;
    }

    /** The first of the cells that a sample touches. They wrap round at the grid's edge. */
    int firstCell(double k) {
        int cell = (int) Math.floor(position(k)) - (WIDTH / 2 - 1);
        return cell < 0 ? cell + cells : cell;
    }

    /** Writes the sample's weight in each of those cells. */
    void taps(double k, float[] into, int at) {
        double position = position(k);
        double offset = (position - Math.floor(position)) * OFFSETS;
        int below = Math.min((int) offset, OFFSETS - 1);
        float above = (float) (offset - below);
        VectorSpecies<Float> species = Lanes.COUNT > WIDTH ? FloatVector.SPECIES_256 : Lanes.SPECIES;
        for (int tap = 0; tap < WIDTH; tap += species.length()) {
            FloatVector low = FloatVector.fromArray(species, table, below * WIDTH + tap);
            FloatVector.fromArray(species, table, (below + 1) * WIDTH + tap)
                    .sub(low)
                    .mul(above)
                    .add(low)
                    .intoArray(into, at + tap);
        }
    }

    /** The cell of the grid's transform that holds a pixel. */
    int cellOf(int pixel) {
        int cell = pixel - pixels / 2;
        return cell < 0 ? cell + cells : cell;
    }

    /** What undoes, at one pixel, the kernel's shading and the shift of k = 0 to the middle cell. */
    double correction(int pixel) {
        int fromCentre = pixel - pixels / 2;
        return (fromCentre % 2 == 0 ? 1 : -1) / transform((double) fromCentre / cells);
    }

    /** The kernel's Fourier transform, at so many cycles per cell. */
    double transform(double frequency) {
        double root = Math.sqrt(beta * beta - Math.pow(Math.PI * WIDTH * frequency, 2));
        return WIDTH * Math.sinh(root) / root / peak;
    }
}
