package dev.weft.apps.swm.sphere;

import static dev.weft.apps.swm.sphere.Lanes.WIDTH;

import dev.weft.common.fft.Fft;

/** The grid on which a triangular truncation's products do not alias. Latitudes come in pairs, north and south. */
public final class GaussGrid {
    private final int truncation;
    private final int longitudes;
    private final double[] sines;
    private final double[] weights;

    public GaussGrid(int truncation) {
        this.truncation = truncation;
        longitudes = longitudesFor(truncation);
        sines = new double[pairs()];
        weights = new double[pairs()];
        for (int pair = 0; pair < pairs(); pair++) {
            findRoot(pair);
        }
    }

    /** At least 3T + 1, a multiple of 8, and a good length for the FFT. */
    public static int longitudesFor(int truncation) {
        return WIDTH * Fft.goodLength(Math.ceilDiv(3 * truncation + 1, WIDTH));
    }

    /** Newton's method doubles the digits of a guess that starts with two or more. */
    private void findRoot(int pair) {
        int degree = latitudes();
        double x = Math.cos(Math.PI * (pair + 0.75) / (degree + 0.5));
        for (int iteration = 0; iteration < 6; iteration++) {
            double below = 1;
            double value = x;
            for (int n = 2; n <= degree; n++) {
                double next = ((2 * n - 1) * x * value - (n - 1) * below) / n;
                below = value;
                value = next;
            }
            double slope = degree * (below - x * value) / ((1 - x) * (1 + x));
            weights[pair] = 2 / ((1 - x) * (1 + x) * slope * slope);
            x -= value / slope;
        }
        sines[pair] = x;
    }

    public int truncation() {
        return truncation;
    }

    public int longitudes() {
        return longitudes;
    }

    public int latitudes() {
        return longitudes / 2;
    }

    /** Pair j is row j, counted from the north, and its mirror. */
    public int pairs() {
        return longitudes / 4;
    }

    /** In radians. */
    public double longitude(int column) {
        return 2 * Math.PI * column / longitudes;
    }

    /** In radians. */
    public double latitude(int row) {
        return Math.asin(sine(row));
    }

    public double sine(int row) {
        return row < pairs() ? sines[row] : -sines[pairOf(row)];
    }

    public double cosine(int row) {
        return Math.sqrt((1 - sine(row)) * (1 + sine(row)));
    }

    /** The rows' weights add up to 2. */
    public double weight(int row) {
        return weights[pairOf(row)];
    }

    public int pairOf(int row) {
        return Math.min(row, latitudes() - 1 - row);
    }
}
