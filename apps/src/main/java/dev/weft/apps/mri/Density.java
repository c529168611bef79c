package dev.weft.apps.mri;

import dev.weft.apps.mri.grid.Grid;
import dev.weft.apps.mri.grid.Spreader;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Density compensation for any trajectory, by the iteration of Pipe and Menon. */
public final class Density {
    private static final int ITERATIONS = 20;

    private Density() {}

    /**
     * Each sample's share of k-space, of which the whole grid is 1. With these weights an image has the values of the
     * object whose samples are its plain sums. The trajectory is in cycles per field of view, and inside the grid.
     */
    public static double[] of(double[] kx, double[] ky, int nx, int ny) {
        Grid grid = new Grid(nx, ny, 2);
        Spreader spreader = new Spreader(grid, kx, ky);
        float[] weights = new float[kx.length];
        float[] smoothed = new float[kx.length];
        float[] zeros = new float[kx.length];
        Arrays.fill(weights, 1);
        for (int iteration = 0; iteration < ITERATIONS; iteration++) {
            spreader.spread(weights, zeros);
            spreader.interpolate(smoothed, zeros);
            for (int i = 0; i < weights.length; i++) {
                weights[i] /= smoothed[i];
            }
        }
        double area = grid.unitArea();
        return IntStream.range(0, kx.length)
                .mapToDouble(point -> area * weights[spreader.place(point)])
                .toArray();
    }
}
