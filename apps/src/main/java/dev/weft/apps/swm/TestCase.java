package dev.weft.apps.swm;

import static dev.weft.apps.swm.Earth.DAY;
import static dev.weft.apps.swm.Earth.GRAVITY;
import static dev.weft.apps.swm.Earth.RADIUS;
import static dev.weft.apps.swm.Earth.ROTATION;
import static java.lang.Math.PI;
import static java.lang.Math.cos;
import static java.lang.Math.exp;
import static java.lang.Math.pow;
import static java.lang.Math.sin;

import dev.weft.BadInputException;
import dev.weft.apps.swm.sphere.GaussGrid;
import java.util.Arrays;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;

/** Cases 2, 5 and 6 of Williamson and others (1992), and the jet of Galewsky, Scott and Polvani (2004). */
public enum TestCase {
    STEADY("2", 5, 1200),
    MOUNTAIN("5", 15, 1200),
    ROSSBY_HAURWITZ("6", 14, 600),
    JET("jet", 6, 300);

    private static final double JET_SOUTH = PI / 7;
    private static final double JET_NORTH = PI / 2 - JET_SOUTH;
    /** The depth south of the jet that makes the mean 10 km. */
    private static final double JET_DEPTH = 10158.1861704546;

    private final String label;
    private final int days;
    private final double stepAtT42;

    /** The wind, the fluid's depth and the ground's height at one point. */
    record Flow(double u, double v, double depth, double ground) {}

    TestCase(String label, int days, double stepAtT42) {
        this.label = label;
        this.days = days;
        this.stepAtT42 = stepAtT42;
    }

    public static TestCase named(String name) {
        return Arrays.stream(values())
                .filter(known -> known.label.equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        "there is no case '" + name + "'; the cases are " + Arrays.toString(values())));
    }

    /** The usual length of a run, in seconds. */
    public double duration() {
        return days * DAY;
    }

    /** A stable time step that divides an hour. Advection limits it, so it shrinks as the truncation grows. */
    public double stableStep(int truncation) {
        return wholeStep(stepAtT42 * Math.min(1, 128.0 / (3 * truncation + 1)));
    }

    /** The longest step up to a limit that divides an hour, in whole seconds if the limit is one at least. */
    static double wholeStep(double limit) {
        return IntStream.rangeClosed(1, 3600)
                .filter(step -> 3600 % step == 0 && step <= limit)
                .asDoubleStream()
                .max()
                .orElse(limit);
    }

    /** The initial flow along a latitude, by longitude. */
    DoubleFunction<Flow> along(double latitude, double tilt) {
        return switch (this) {
            case STEADY ->
                longitude -> zonal(longitude, latitude, tilt, 2 * PI * RADIUS / (12 * DAY), 2.94e4 / GRAVITY, 0);
            case MOUNTAIN ->
                longitude -> zonal(
                        longitude,
                        latitude,
                        0,
                        20,
                        5960,
                        2000 * Math.max(0, 1 - Math.hypot(longitude - 1.5 * PI, latitude - PI / 6) / (PI / 9)));
            case ROSSBY_HAURWITZ -> wave(cos(latitude), sin(latitude));
            case JET -> jet(latitude);
        };
    }

    private static Flow zonal(
            double longitude, double latitude, double tilt, double speed, double height, double ground) {
        double q = sin(latitude) * cos(tilt) - cos(latitude) * cos(longitude) * sin(tilt);
        return new Flow(
                speed * (cos(latitude) * cos(tilt) + sin(latitude) * cos(longitude) * sin(tilt)),
                -speed * sin(longitude) * sin(tilt),
                height - (RADIUS * ROTATION + speed / 2) * speed * q * q / GRAVITY - ground,
                ground);
    }

    private static DoubleFunction<Flow> wave(double c, double s) {
        double k = 7.848e-6;
        int r = 4;
        double mean = k / 2 * (2 * ROTATION + k) * c * c
                + k * k / 4 * pow(c, 2 * r) * ((r + 1) * c * c + 2 * r * r - r - 2 - 2 * r * r / (c * c));
        double first = 2
                * (ROTATION + k)
                * k
                * pow(c, r)
                * (r * r + 2 * r + 2 - (r + 1) * (r + 1) * c * c)
                / ((r + 1) * (r + 2));
        double second = k * k / 4 * pow(c, 2 * r) * ((r + 1) * c * c - r - 2);
        double speed = RADIUS * k * pow(c, r - 1);
        return longitude -> new Flow(
                RADIUS * k * c + speed * (r * s * s - c * c) * cos(r * longitude),
                -speed * r * s * sin(r * longitude),
                8000
                        + RADIUS
                                * RADIUS
                                * (mean + first * cos(r * longitude) + second * cos(2 * r * longitude))
                                / GRAVITY,
                0);
    }

    private static DoubleFunction<Flow> jet(double latitude) {
        double balanced = JET_DEPTH - Balance.upTo(Math.clamp(latitude, JET_SOUTH, JET_NORTH)) / GRAVITY;
        double bump = 120 * cos(latitude) * exp(-pow(15 * (PI / 4 - latitude), 2));
        double wind = jetWind(latitude);
        return longitude ->
                new Flow(wind, 0, balanced + bump * exp(-pow(3 * Math.IEEEremainder(longitude, 2 * PI), 2)), 0);
    }

    private static double jetWind(double latitude) {
        return latitude <= JET_SOUTH || latitude >= JET_NORTH
                ? 0
                : 80 * exp(1 / ((latitude - JET_SOUTH) * (latitude - JET_NORTH)) + 4 / pow(JET_NORTH - JET_SOUTH, 2));
    }

    /** The fall in geopotential that balances the jet, by Gauss quadrature. */
    private static final class Balance {
        private static final GaussGrid RULE = new GaussGrid(85);

        static double upTo(double latitude) {
            double half = (latitude - JET_SOUTH) / 2;
            double sum = 0;
            for (int node = 0; node < RULE.latitudes(); node++) {
                double at = JET_SOUTH + half * (1 + RULE.sine(node));
                double wind = jetWind(at);
                sum += RULE.weight(node) * wind * (2 * RADIUS * ROTATION * sin(at) + wind * Math.tan(at));
            }
            return half * sum;
        }
    }

    @Override
    public String toString() {
        return label;
    }
}
