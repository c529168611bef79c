package dev.weft.apps.swm;

import dev.weft.BadInputException;
import dev.weft.apps.swm.sphere.GaussGrid;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * What is solved. Start from {@link #of}, whose defaults are stable.
 *
 * @param levels independent copies of the problem, which give it the size of a three-dimensional model
 * @param dt the time step in seconds
 * @param k4 fourth-order diffusion in m^4/s
 * @param viscosity second-order diffusion in m^2/s
 * @param filter the strength of the Robert-Asselin filter
 * @param tilt case 2's angle between the flow's axis and the grid's, in radians
 */
public record Problem(
        TestCase testCase,
        int truncation,
        int levels,
        double dt,
        double k4,
        double viscosity,
        double filter,
        double tilt)
        implements Serializable {
    /** Beyond this the first Legendre function of a wavenumber would soon underflow where later ones matter. */
    private static final int HIGHEST_TRUNCATION = 1365;

    private static final int MOST_LEVELS = 4096;

    public Problem {
        require(
                truncation >= 1 && truncation <= HIGHEST_TRUNCATION,
                "the truncation must be 1 to " + HIGHEST_TRUNCATION,
                truncation);
        require(levels >= 1 && levels <= MOST_LEVELS, "the levels must be 1 to " + MOST_LEVELS, levels);
        long points = (long) Math.pow(GaussGrid.longitudesFor(truncation), 2) / 2;
        require(
                points * levels <= 1 << 28,
                "at T" + truncation + " the levels must be at most " + (1 << 28) / points,
                levels);
        require(dt > 0 && Double.isFinite(dt), "the time step must be positive", dt);
        require(k4 >= 0 && Double.isFinite(k4), "k4 must be 0 or more", k4);
        require(viscosity >= 0 && Double.isFinite(viscosity), "the viscosity must be 0 or more", viscosity);
        require(filter >= 0 && filter <= 0.5, "the filter must be 0 to 0.5", filter);
        require(Math.abs(tilt) <= Math.PI, "the tilt must be -pi to pi radians", tilt);
        require(tilt == 0 || testCase == TestCase.STEADY, "only case 2 tilts: the tilt must be 0", tilt);
    }

    private static void require(boolean holds, String rule, Number value) {
        if (!holds) {
            throw new BadInputException(rule + ", not " + value);
        }
    }

    /** One level, with the diffusion of the case's reference solution, scaled to the truncation. */
    public static Problem of(TestCase testCase, int truncation) {
        boolean diffused = testCase == TestCase.MOUNTAIN || testCase == TestCase.ROSSBY_HAURWITZ;
        return new Problem(
                testCase,
                truncation,
                1,
                testCase.stableStep(truncation),
                diffused ? 5e15 * Math.pow(42.0 / truncation, 4) : 0,
                testCase == TestCase.JET ? 1e5 : 0,
                0.01,
                0);
    }

    public Problem withLevels(int levels) {
        return new Problem(testCase, truncation, levels, dt, k4, viscosity, filter, tilt);
    }

    public Problem withDt(double dt) {
        return new Problem(testCase, truncation, levels, dt, k4, viscosity, filter, tilt);
    }

    public Problem withK4(double k4) {
        return new Problem(testCase, truncation, levels, dt, k4, viscosity, filter, tilt);
    }

    public Problem withViscosity(double viscosity) {
        return new Problem(testCase, truncation, levels, dt, k4, viscosity, filter, tilt);
    }

    public Problem withFilter(double filter) {
        return new Problem(testCase, truncation, levels, dt, k4, viscosity, filter, tilt);
    }

    public Problem withTilt(double tilt) {
        return new Problem(testCase, truncation, levels, dt, k4, viscosity, filter, tilt);
    }

    public int longitudes() {
        return GaussGrid.longitudesFor(truncation);
    }

    public int latitudes() {
        return longitudes() / 2;
    }

    /** This problem with its step shortened, if need be, to divide two spans of seconds. A span of 0 asks nothing. */
    public Problem fitting(double one, double other) {
        if (!(one >= 0 && other >= 0 && one + other < 1e15) || (divides(one) && divides(other))) {
            return this;
        }
        double common = BigInteger.valueOf(Math.round(one))
                .gcd(BigInteger.valueOf(Math.round(other)))
                .doubleValue();
        return common == 0 ? this : withDt(common / Math.ceil(common / dt));
    }

    /** The steps in a span of seconds, which must be a whole number. {@code what} names the span, for the message. */
    public long stepsIn(String what, double seconds) {
        require(seconds >= 0 && seconds / dt < 1e12, what + " must be 0 to 1e12 steps", seconds / dt);
        if (!divides(seconds)) {
            throw new BadInputException(what + " is " + show(seconds) + ", which is no whole number of steps of "
                    + show(dt) + "; the nearest that works is " + show(Math.max(1, Math.rint(seconds / dt)) * dt));
        }
        return Math.round(seconds / dt);
    }

    private boolean divides(double seconds) {
        return Math.abs(seconds / dt - Math.rint(seconds / dt)) <= 1e-12 * seconds / dt;
    }

    /** Seconds as a user would type them. */
    static String show(double seconds) {
        return BigDecimal.valueOf(seconds).stripTrailingZeros().toPlainString() + "s";
    }

    /** As the options of weft swm. */
    @Override
    public String toString() {
        return "--case %s --truncation %s --levels %s --dt %s --k4 %s --viscosity %s --filter %s --tilt %s"
                .formatted(testCase, truncation, levels, show(dt), k4, viscosity, filter, tilt);
    }
}
