package dev.weft.apps.plan.patient;

/** Relative electron density from CT numbers, by matRad's default table. */
public final class Hounsfield {
    public static final float AIR = 0.001f;

    private static final double[] UNITS = {-999, -90, -45, 0, 100, 350, 3000};
    private static final double[] DENSITIES = {AIR, 0.95, 0.99, 1, 1.095, 1.199, 2.505};

    private Hounsfield() {}

    /** Linear between the table's points, and constant beyond its ends. */
    public static float density(double units) {
        return (float) Tables.interpolate(UNITS, DENSITIES, units);
    }
}
