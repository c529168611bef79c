package dev.weft.apps.swm.sphere;

import static dev.weft.apps.swm.sphere.Lanes.LANES;
import static dev.weft.apps.swm.sphere.Lanes.SPECIES;
import static dev.weft.apps.swm.sphere.Spectrum.epsilon;

import jdk.incubator.vector.DoubleVector;

/**
 * Derivatives on the sphere, taken on the coefficients, so that the transform needs no table of the functions' slopes.
 * The zonal part multiplies by i m and a factor; the meridional part mixes degrees n + 1 and n - 1.
 */
public final class Derivative {
    private final int plane;
    private final int levels;
    private final double[] zonal;
    private final double[] above;
    private final double[] below;

    private Derivative(Spectrum spectrum, int levels, double[] zonal, double[] above, double[] below) {
        plane = spectrum.plane();
        this.levels = levels;
        this.zonal = zonal;
        this.above = above;
        this.below = below;
    }

    /** Its divergence and curl act on the analyses of a vector's components over the cosine of latitude. */
    public static Derivative ofVectors(Spectrum spectrum, int levels, double radius) {
        int top = spectrum.truncation();
        return new Derivative(
                spectrum,
                levels,
                spectrum.table(top, (m, n) -> m / radius),
                spectrum.table(top, (m, n) -> n * epsilon(m, n + 1) / radius),
                spectrum.table(top, (m, n) -> (n + 1) * epsilon(m, n) / radius));
    }

    /** The inverse: the divergence and curl of (divergence, vorticity) give minus u and v, times the cosine. */
    public static Derivative ofSources(Spectrum spectrum, int levels, double radius) {
        int top = spectrum.truncation();
        return new Derivative(
                spectrum,
                levels,
                spectrum.table(top, (m, n) -> n == 0 ? 0 : radius * m / (n * (n + 1))),
                spectrum.table(top - 1, (m, n) -> -radius * epsilon(m, n + 1) / (n + 1)),
                spectrum.table(top + 1, (m, n) -> n < 2 ? 0 : -radius * epsilon(m, n) / n));
    }

    /** Sets one field of the target to the divergence of the source's fields x and y, times a sign. */
    public void divergence(double sign, double[] source, int x, int y, double[] target, int field) {
        apply(source, x, sign, y, sign, target, field);
    }

    /** As {@link #divergence}, for the curl. */
    public void curl(double sign, double[] source, int x, int y, double[] target, int field) {
        apply(source, y, sign, x, -sign, target, field);
    }

    private void apply(
            double[] source,
            int turned,
            double zonalSign,
            int mixed,
            double meridionalSign,
            double[] target,
            int field) {
        for (int level = 0; level < levels; level++) {
            for (int part = 0; part < 2; part++) {
                int zonalRow = start(turned, 1 - part, level);
                int mixedRow = start(mixed, part, level);
                int to = start(field, part, level);
                double sign = part == 0 ? -zonalSign : zonalSign;
                applyToPlane(0, source, zonalRow, sign, mixedRow + plane, meridionalSign, target, to);
                applyToPlane(plane, source, zonalRow + plane, sign, mixedRow + 1, meridionalSign, target, to + plane);
            }
        }
    }

    private int start(int field, int part, int level) {
        return ((2 * field + part) * levels + level) * 2 * plane;
    }

    private void applyToPlane(
            int table,
            double[] source,
            int turned,
            double zonalSign,
            int next,
            double meridionalSign,
            double[] target,
            int to) {
        for (int i = 0; i < plane; i += LANES) {
            var east = DoubleVector.fromArray(SPECIES, source, turned + i)
                    .mul(DoubleVector.fromArray(SPECIES, zonal, table + i));
            var up = DoubleVector.fromArray(SPECIES, source, next + i)
                    .mul(DoubleVector.fromArray(SPECIES, above, table + i));
            var down = DoubleVector.fromArray(SPECIES, source, next + i - 1)
                    .mul(DoubleVector.fromArray(SPECIES, below, table + i));
            east.mul(zonalSign).add(up.sub(down).mul(meridionalSign)).intoArray(target, to + i);
        }
    }
}
