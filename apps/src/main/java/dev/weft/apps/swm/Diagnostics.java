package dev.weft.apps.swm;

import dev.weft.apps.swm.sphere.GaussGrid;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Global means, in SI units, averaged over the levels. Extremes and error norms are the worst of any level.
 *
 * @param mass the mean depth
 * @param enstrophy the mean of absolute vorticity squared over twice the depth
 * @param heightError for case 2, whose exact solution is its initial state
 */
public record Diagnostics(
        double mass,
        double energy,
        double enstrophy,
        double kineticEnergy,
        double minDepth,
        double maxSpeed,
        @Nullable Norms heightError,
        @Nullable Norms windError)
        implements Serializable {
    /** Errors, each relative to the same norm of the exact solution. */
    public record Norms(double l1, double l2, double linf) implements Serializable {}

    public static Diagnostics of(State state) {
        List<Diagnostics> levels = state.byLevel(fields -> ofLevel(state.problem(), fields));
        return new Diagnostics(
                mean(levels, Diagnostics::mass),
                mean(levels, Diagnostics::energy),
                mean(levels, Diagnostics::enstrophy),
                mean(levels, Diagnostics::kineticEnergy),
                levels.stream().mapToDouble(Diagnostics::minDepth).min().orElseThrow(),
                levels.stream().mapToDouble(Diagnostics::maxSpeed).max().orElseThrow(),
                worst(levels.stream().map(Diagnostics::heightError)),
                worst(levels.stream().map(Diagnostics::windError)));
    }

    private static double mean(List<Diagnostics> levels, ToDoubleFunction<Diagnostics> value) {
        return levels.stream().mapToDouble(value).average().orElseThrow();
    }

    private static @Nullable Norms worst(Stream<@Nullable Norms> levels) {
        return levels.filter(Objects::nonNull)
                .reduce((a, b) -> new Norms(Math.max(a.l1, b.l1), Math.max(a.l2, b.l2), Math.max(a.linf, b.linf)))
                .orElse(null);
    }

    private static Diagnostics ofLevel(Problem problem, Fields fields) {
        GaussGrid grid = fields.grid();
        Measure depth = new Measure();
        Measure kinetic = new Measure();
        Measure potential = new Measure();
        Measure enstrophy = new Measure();
        Measure speed = new Measure();
        Coriolis coriolis = new Coriolis(grid, problem.tilt());
        for (int row = 0; row < grid.latitudes(); row++) {
            double weight = grid.weight(row) / (2 * grid.longitudes());
            for (int column = 0; column < grid.longitudes(); column++) {
                double h = fields.at(Field.DEPTH, row, column);
                double wind = length(fields.at(Field.U, row, column), fields.at(Field.V, row, column));
                double absolute = fields.at(Field.VORTICITY, row, column) + coriolis.at(row, column);
                depth.add(weight, h);
                speed.add(weight, wind);
                kinetic.add(weight, h * wind * wind / 2);
                potential.add(weight, Earth.GRAVITY * h * (h / 2 + fields.at(Field.GROUND, row, column)));
                enstrophy.add(weight, absolute * absolute / (2 * h));
            }
        }
        Errors errors = problem.testCase() == TestCase.STEADY ? errors(problem, fields) : null;
        return new Diagnostics(
                depth.mean,
                kinetic.mean + potential.mean,
                enstrophy.mean,
                kinetic.mean,
                depth.least,
                speed.most,
                errors == null ? null : errors.height,
                errors == null ? null : errors.wind);
    }

    private record Errors(Norms height, Norms wind) {}

    private static Errors errors(Problem problem, Fields fields) {
        GaussGrid grid = fields.grid();
        Measure depth = new Measure();
        Measure depthError = new Measure();
        Measure wind = new Measure();
        Measure windError = new Measure();
        for (int row = 0; row < grid.latitudes(); row++) {
            var along = problem.testCase().along(grid.latitude(row), problem.tilt());
            double weight = grid.weight(row);
            for (int column = 0; column < grid.longitudes(); column++) {
                TestCase.Flow exact = along.apply(grid.longitude(column));
                depth.add(weight, exact.depth());
                depthError.add(weight, Math.abs(fields.at(Field.DEPTH, row, column) - exact.depth()));
                wind.add(weight, length(exact.u(), exact.v()));
                windError.add(
                        weight,
                        length(
                                fields.at(Field.U, row, column) - exact.u(),
                                fields.at(Field.V, row, column) - exact.v()));
            }
        }
        return new Errors(depthError.over(depth), windError.over(wind));
    }

    private static double length(double u, double v) {
        return Math.sqrt(u * u + v * v);
    }

    /** Weighted sums and extremes. The mean is compensated, so that rounding does not pass for a drift of mass. */
    private static final class Measure {
        double mean;
        double lost;
        double meanSquare;
        double least = Double.POSITIVE_INFINITY;
        double most;

        void add(double weight, double value) {
            double term = weight * value - lost;
            double sum = mean + term;
            lost = (sum - mean) - term;
            mean = sum;
            meanSquare += weight * value * value;
            least = Math.min(least, value);
            most = Math.max(most, value);
        }

        Norms over(Measure exact) {
            return new Norms(mean / exact.mean, Math.sqrt(meanSquare / exact.meanSquare), most / exact.most);
        }
    }
}
