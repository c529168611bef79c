package dev.weft.apps.plan.patient;

/** Look-up in tables of physical data. */
public final class Tables {
    private Tables() {}

    /** Linear between the points, whose xs ascend, and constant beyond the ends. */
    public static double interpolate(double[] xs, double[] ys, double x) {
        double clamped = Math.clamp(x, xs[0], xs[xs.length - 1]);
        int above = 1;
        while (xs[above] < clamped) {
            above++;
        }
        return ys[above - 1] + (ys[above] - ys[above - 1]) * (clamped - xs[above - 1]) / (xs[above] - xs[above - 1]);
    }
}
