package dev.weft.apps.swm;

import static dev.weft.apps.swm.sphere.Lanes.LANES;
import static dev.weft.apps.swm.sphere.Lanes.SPECIES;

import dev.weft.apps.swm.sphere.Spectrum;
import jdk.incubator.vector.DoubleVector;

/** One worker's coefficients at two times, and the semi-implicit step, diffusion and filter that advance them. */
final class Leapfrog {
    /** No coefficient of a sound flow's vorticity or divergence comes near this, in 1/s. */
    private static final double WILDEST = 1e-3;

    private final Spectrum spectrum;
    private final int levels;
    private final int fieldLength;
    private final double[] laplacian;
    private final double[] windDamping;
    private final double[] heightDamping;
    private final double[] ground;
    private final double[] before;
    private final double[] now;
    private double meanGeopotential;

    Leapfrog(Problem problem, Spectrum spectrum, int levels) {
        this.spectrum = spectrum;
        this.levels = levels;
        fieldLength = 2 * levels * spectrum.rowLength();
        int top = problem.truncation();
        laplacian = spectrum.table(top, (_, n) -> eigenvalue(n));
        heightDamping = spectrum.table(top, (_, n) -> damping(problem, n));
        // Solid rotation, of degree 1, is not damped.
        windDamping = spectrum.table(top, (_, n) -> n == 0 ? 0 : damping(problem, n) - damping(problem, 1));
        ground = new double[2 * spectrum.rowLength()];
        before = new double[Slots.ALL * fieldLength];
        now = new double[before.length];
    }

    /** Minus the Laplacian's factor for a degree. */
    static double eigenvalue(int n) {
        return n * (n + 1) / (Earth.RADIUS * Earth.RADIUS);
    }

    private static double damping(Problem problem, int n) {
        return (problem.k4() * eigenvalue(n) + problem.viscosity()) * eigenvalue(n);
    }

    double[] now() {
        return now;
    }

    /** Steps from the earlier time across a span, and keeps that time: the two steps that start a run. */
    void start(double[] tendencies, double span) {
        advance(tendencies, span, 1, 0, 0);
    }

    /** Steps from the earlier time across a span. The present, filtered, becomes the earlier time. */
    void leap(double[] tendencies, double span, double filter) {
        advance(tendencies, span, filter, 1 - 2 * filter, filter);
    }

    private void advance(double[] tendencies, double span, double ofBefore, double ofNow, double ofNext) {
        for (int row = 0; row < 2 * levels; row++) {
            int start = row * spectrum.rowLength();
            advanceVorticity(tendencies, Slots.VORTICITY * fieldLength + start, span, ofBefore, ofNow, ofNext);
            advanceGravityWaves(
                    tendencies,
                    Slots.DIVERGENCE * fieldLength + start,
                    Slots.GEOPOTENTIAL * fieldLength + start,
                    row / levels * spectrum.rowLength(),
                    span,
                    ofBefore,
                    ofNow,
                    ofNext);
        }
    }

    private void advanceVorticity(
            double[] tendencies, int row, double span, double ofBefore, double ofNow, double ofNext) {
        for (int i = 0; i < laplacian.length; i += LANES) {
            var old = DoubleVector.fromArray(SPECIES, before, row + i);
            var next = DoubleVector.fromArray(SPECIES, tendencies, row + i)
                    .mul(span)
                    .add(old)
                    .div(DoubleVector.fromArray(SPECIES, windDamping, i)
                            .mul(span)
                            .add(1));
            DoubleVector.fromArray(SPECIES, now, row + i)
                    .mul(ofNow)
                    .add(old.mul(ofBefore).add(next.mul(ofNext)))
                    .intoArray(before, row + i);
            next.intoArray(now, row + i);
        }
    }

    private void advanceGravityWaves(
            double[] tendencies,
            int divergence,
            int geopotential,
            int groundRow,
            double span,
            double ofBefore,
            double ofNow,
            double ofNext) {
        double half = span / 2;
        double column = half * meanGeopotential;
        for (int i = 0; i < laplacian.length; i += LANES) {
            var oldDivergence = DoubleVector.fromArray(SPECIES, before, divergence + i);
            var oldGeopotential = DoubleVector.fromArray(SPECIES, before, geopotential + i);
            var slope = DoubleVector.fromArray(SPECIES, laplacian, i).mul(half);
            var surface = DoubleVector.fromArray(SPECIES, ground, groundRow + i);
            var explicit = DoubleVector.fromArray(SPECIES, tendencies, geopotential + i)
                    .mul(span)
                    .add(oldGeopotential)
                    .sub(oldDivergence.mul(column));
            var forced = DoubleVector.fromArray(SPECIES, tendencies, divergence + i)
                    .mul(span)
                    .add(oldDivergence);
            var implicit = slope.fma(oldGeopotential.add(explicit).add(surface.add(surface)), forced)
                    .div(slope.mul(column).add(1));
            var damping = DoubleVector.fromArray(SPECIES, heightDamping, i).mul(span);
            var nextGeopotential =
                    explicit.sub(implicit.mul(column)).sub(damping.mul(surface)).div(damping.add(1));
            var nextDivergence = implicit.div(
                    DoubleVector.fromArray(SPECIES, windDamping, i).mul(span).add(1));
            DoubleVector.fromArray(SPECIES, now, divergence + i)
                    .mul(ofNow)
                    .add(oldDivergence.mul(ofBefore).add(nextDivergence.mul(ofNext)))
                    .intoArray(before, divergence + i);
            DoubleVector.fromArray(SPECIES, now, geopotential + i)
                    .mul(ofNow)
                    .add(oldGeopotential.mul(ofBefore).add(nextGeopotential.mul(ofNext)))
                    .intoArray(before, geopotential + i);
            nextDivergence.intoArray(now, divergence + i);
            nextGeopotential.intoArray(now, geopotential + i);
        }
    }

    boolean isSound() {
        return isTame(Slots.VORTICITY) && isTame(Slots.DIVERGENCE);
    }

    private boolean isTame(int slot) {
        for (int i = slot * fieldLength; i < (slot + 1) * fieldLength; i++) {
            if (!(Math.abs(now[i]) < WILDEST)) {
                return false;
            }
        }
        return true;
    }

    /** Takes what {@link Share#pack} gives. */
    void load(double[] packed) {
        int list = spectrum.listLength();
        meanGeopotential = packed[0];
        spectrum.fromList(packed, 1, ground, 0);
        spectrum.fromList(packed, 1 + list, ground, 1);
        for (int i = 0; i < levels * State.LISTS_PER_LEVEL; i++) {
            spectrum.fromList(packed, 1 + (2 + i) * list, timeOf(i), rowOf(i));
        }
    }

    /** Gives what {@link Share#unpack} takes. */
    double[] save() {
        int list = spectrum.listLength();
        double[] packed = new double[levels * State.LISTS_PER_LEVEL * list];
        for (int i = 0; i < levels * State.LISTS_PER_LEVEL; i++) {
            spectrum.toList(timeOf(i), rowOf(i), packed, i * list);
        }
        return packed;
    }

    private double[] timeOf(int list) {
        return list % State.LISTS_PER_LEVEL < 2 * Slots.PROGNOSTIC ? now : before;
    }

    private int rowOf(int list) {
        return (2 * Slots.VORTICITY + list % (2 * Slots.PROGNOSTIC)) * levels + list / State.LISTS_PER_LEVEL;
    }
}
