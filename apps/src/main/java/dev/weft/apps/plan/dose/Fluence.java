package dev.weft.apps.plan.dose;

import java.util.Arrays;

/** An aperture blurred by its penumbra, over what leaks through the collimator. */
final class Fluence {
    private static final float LEAKAGE = 0.02f;
    private static final int SAMPLES_PER_CELL = 16;

    private final float[] values;
    private final int width;
    private final int height;
    private final float firstColumn;
    private final float firstRow;

    Fluence(Aperture aperture, double sigmaMm) {
        float[] kernel = kernel(sigmaMm / Aperture.CELL);
        // The outermost cells stay 0, so that points beyond them can be moved onto them.
        int border = kernel.length / 2 + 2;
        width = aperture.width + 2 * border;
        height = aperture.height + 2 * border;
        firstColumn = aperture.left - border + 0.5f;
        firstRow = aperture.bottom - border + 0.5f;
        float[] sharp = new float[width * height];
        for (int row = 0; row < aperture.height; row++) {
            for (int column = 0; column < aperture.width; column++) {
                sharp[(row + border) * width + column + border] = aperture.isOpen(column, row) ? 1 : 0;
            }
        }
        values = blur(blur(sharp, kernel, 1), kernel, width);
    }

    /** A Gaussian's share of each cell. It is narrowed by the variance that linear interpolation adds back. */
    private static float[] kernel(double sigmaCells) {
        double variance = sigmaCells * sigmaCells - 1.0 / 6;
        int reach = (int) Math.ceil(3.5 * sigmaCells);
        double[] shares = new double[2 * reach + 1];
        for (int i = 0; i < shares.length * SAMPLES_PER_CELL; i++) {
            double x = (i + 0.5) / SAMPLES_PER_CELL - reach - 0.5;
            shares[i / SAMPLES_PER_CELL] += StrictMath.exp(-x * x / (2 * variance));
        }
        double total = Arrays.stream(shares).sum();
        float[] kernel = new float[shares.length];
        for (int i = 0; i < kernel.length; i++) {
            kernel[i] = (float) (shares[i] / total);
        }
        return kernel;
    }

    private static float[] blur(float[] sharp, float[] kernel, int stride) {
        float[] blurred = new float[sharp.length];
        float[] shifted = new float[sharp.length];
        int reach = kernel.length / 2 * stride;
        for (int tap = 0; tap < kernel.length; tap++) {
            // The compiler vectorises the sum only where both arrays have the same index.
            int shift = tap * stride - reach;
            System.arraycopy(sharp, Math.max(0, shift), shifted, Math.max(0, -shift), sharp.length - Math.abs(shift));
            float share = kernel[tap];
            for (int i = 0; i < blurred.length; i++) {
                blurred[i] += share * shifted[i];
            }
        }
        return blurred;
    }

    /** The fluence at positions in mm, relative to the middle of a wide field. */
    float[] at(float[] u, float[] v) {
        float[] fluence = new float[u.length];
        for (int i = 0; i < u.length; i++) {
            float x = u[i] * (float) (1 / Aperture.CELL) - firstColumn;
            float y = v[i] * (float) (1 / Aperture.CELL) - firstRow;
            float open = 0;
            if (x > 0 && y > 0 && x < width - 1 && y < height - 1) {
                int column = (int) x;
                int row = (int) y;
                int cell = row * width + column;
                float below = values[cell] + (x - column) * (values[cell + 1] - values[cell]);
                float above = values[cell + width] + (x - column) * (values[cell + width + 1] - values[cell + width]);
                open = below + (y - row) * (above - below);
            }
            fluence[i] = LEAKAGE + (1 - LEAKAGE) * open;
        }
        return fluence;
    }
}
