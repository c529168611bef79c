package dev.weft.apps.mri;

/** Arithmetic on whole signals and images. */
final class Floats {
    private Floats() {}

    static void addScaled(float[] sum, float factor, float[] values) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] += factor * values[i];
        }
    }

    static double dot(float[] a, float[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += (double) a[i] * b[i];
        }
        return sum;
    }
}
