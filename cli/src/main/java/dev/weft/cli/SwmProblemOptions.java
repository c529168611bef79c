package dev.weft.cli;

import static java.util.Objects.requireNonNullElse;

import dev.weft.BadInputException;
import dev.weft.apps.swm.Forecast;
import dev.weft.apps.swm.Problem;
import dev.weft.apps.swm.RestartFile;
import dev.weft.apps.swm.TestCase;
import dev.weft.common.Unit;
import java.nio.file.Path;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of weft swm that say what is solved, and for how long. */
final class SwmProblemOptions {
    private static final int TRUNCATION = 42;

    @Option(
            names = "--case",
            paramLabel = "2|5|6|jet",
            description = "Steady flow (the default), mountain, Rossby-Haurwitz wave, or unstable jet.")
    private @Nullable String testCase;

    @Option(
            names = "--truncation",
            paramLabel = "T",
            description = "The highest degree, such as 85 or T85 (default: 42).")
    private @Nullable String truncation;

    @Option(names = "--levels", paramLabel = "COUNT", description = "Independent copies of the problem (default: 1).")
    private @Nullable Integer levels;

    @Option(
            names = "--dt",
            paramLabel = "TIME",
            description = "The time step, such as 900s or 15min (default: a stable one).")
    private @Nullable String dt;

    @Option(
            names = "--hours",
            paramLabel = "HOURS",
            description = "How long to run (default: to the case's usual end).")
    private @Nullable Double hours;

    @Option(names = "--days", paramLabel = "DAYS", description = "The same in days.")
    private @Nullable Double days;

    @Option(names = "--steps", paramLabel = "STEPS", description = "The same in steps.")
    private @Nullable Long steps;

    @Option(
            names = "--k4",
            paramLabel = "M4/S",
            description = "Fourth-order diffusion (default: 5e15 (42/T)^4 for cases 5 and 6, else 0).")
    private @Nullable Double k4;

    @Option(
            names = "--viscosity",
            paramLabel = "M2/S",
            description = "Second-order diffusion (default: 1e5 for the jet, else 0).")
    private @Nullable Double viscosity;

    @Option(names = "--filter", paramLabel = "R", description = "The Robert-Asselin filter's strength (default: 0.01).")
    private @Nullable Double filter;

    @Option(
            names = {"--tilt", "--alpha"},
            paramLabel = "RADIANS",
            description = "Case 2's angle to the grid's axis (default: 0).")
    private @Nullable Double tilt;

    @Option(
            names = "--every",
            paramLabel = "TIME",
            description = "Write the outputs this often, such as 6h, as well as at the end.")
    private @Nullable String every;

    @Option(
            names = "--resume",
            paramLabel = "FILE",
            description = "Go on from a file of --save; --hours, --days and --steps count from there.")
    private @Nullable Path resume;

    Forecast forecast() {
        if (Stream.of(hours, days, steps).filter(Objects::nonNull).count() > 1) {
            throw new BadInputException("give only one of --hours, --days and --steps");
        }
        OptionalDouble span = hours != null
                ? OptionalDouble.of(hours * 3600)
                : days != null ? OptionalDouble.of(days * 86400) : OptionalDouble.empty();
        double interval = every == null ? 0 : Unit.SECONDS.parse("--every", every);
        Forecast start = resume == null ? Forecast.of(fresh(span.orElse(0), interval), 0) : resumed(resume);
        Problem problem = start.problem();
        long count = steps != null
                ? steps
                : span.isPresent() ? problem.stepsIn("the run", span.getAsDouble()) : start.stepsToUsualEnd();
        return start.lasting(count).observedBy(start.observer(), problem.stepsIn("--every", interval));
    }

    private Problem fresh(double span, double interval) {
        Problem problem = overridden(
                Problem.of(testCase == null ? TestCase.STEADY : TestCase.named(testCase), truncation(TRUNCATION)));
        return dt == null ? problem.fitting(interval, span) : problem;
    }

    private Forecast resumed(Path file) {
        Forecast start = RestartFile.resuming(file);
        Problem saved = start.problem();
        if ((testCase != null && TestCase.named(testCase) != saved.testCase())
                || truncation(saved.truncation()) != saved.truncation()
                || !overridden(saved).equals(saved)) {
            throw new BadInputException("the options differ from those in " + file + ", which are " + saved
                    + "; leave them out to resume it");
        }
        return start;
    }

    private int truncation(int otherwise) {
        if (truncation != null && !truncation.matches("\\s*[tT]?-?\\d{1,9}\\s*")) {
            throw new BadInputException(
                    "--truncation needs a whole number, such as 85 or T85, not '" + truncation + "'");
        }
        return truncation == null ? otherwise : Integer.parseInt(truncation.replaceAll("[\\stT]", ""));
    }

    private Problem overridden(Problem base) {
        return new Problem(
                base.testCase(),
                base.truncation(),
                requireNonNullElse(levels, base.levels()),
                dt == null ? base.dt() : Unit.SECONDS.parse("--dt", dt),
                requireNonNullElse(k4, base.k4()),
                requireNonNullElse(viscosity, base.viscosity()),
                requireNonNullElse(filter, base.filter()),
                requireNonNullElse(tilt, base.tilt()));
    }
}
