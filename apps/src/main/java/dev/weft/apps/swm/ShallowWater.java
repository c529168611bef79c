package dev.weft.apps.swm;

import static java.util.Objects.requireNonNull;

import dev.weft.BadInputException;
import dev.weft.apps.swm.sphere.Spectrum;
import dev.weft.message.Communicator;
import dev.weft.team.Cluster;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The shallow-water equations on the sphere, by the spectral transform and semi-implicit leapfrog steps. A run keeps
 * nothing once it returns, so one JVM can make any number. One that blows up throws {@link BadInputException}.
 */
public final class ShallowWater {
    private static final int STEPS_BETWEEN_CHECKS = 32;

    private ShallowWater() {}

    /** With messages. Every rank calls it, and gets the result. */
    public static Result run(Communicator ranks, Decomposition decomposition, Forecast forecast) {

        ProcessGrid grid = new ProcessGrid(ranks, decomposition);
        Result result = run(grid, decomposition, forecast);
        // Not after a failure, when the other ranks would not join in.
        grid.close();
        return result;
    }

    /** The same on communicators that outlive the run. */
    public static Result run(ProcessGrid grid, Decomposition decomposition, Forecast forecast) {
        MessageSolver solver = new MessageSolver(grid, forecast.problem(), decomposition);
        return grid.world.bcastObject(lead(solver, forecast, grid.world.rank() == 0), Result.class, 0);
    }

    /** With shared memory, on all the cluster's threads. */
    public static Result run(Cluster cluster, Forecast forecast) {
        checkMemory(forecast.problem(), cluster.nodes());
        MemorySolver solver = new MemorySolver(cluster, forecast.problem());
        Result result = requireNonNull(lead(solver, forecast, true));
        solver.close();
        return result;
    }

    /** Refuses a problem whose tables and arrays cannot fit this JVM's heap. The estimate errs on the low side. */
    static void checkMemory(Problem problem, int nodes) {
        double coefficients = Spectrum.listedAt(problem.truncation(), problem.truncation() + 1);
        double tables = 0.375 * coefficients * problem.latitudes();
        double waves = 2.0 * Slots.ALL * (problem.truncation() + 1) * problem.latitudes();
        double arrays = 5 * 2 * Slots.ALL * coefficients;
        double bytes = Double.BYTES
                * ((tables + problem.levels() * (waves + arrays)) / nodes
                        + problem.levels() * State.LISTS_PER_LEVEL * coefficients);
        if (bytes > Runtime.getRuntime().maxMemory()) {
            throw new BadInputException(
                    "T%d with %d levels needs over %.0f MiB of heap on a node, which has %d MiB; give it more with -J-Xmx, or use more hosts"
                            .formatted(
                                    problem.truncation(),
                                    problem.levels(),
                                    bytes / (1 << 20),
                                    Runtime.getRuntime().maxMemory() >> 20));
        }
    }

    /** Only the leader holds states, and gets a result. */
    private static @Nullable Result lead(Solver solver, Forecast forecast, boolean leader) {
        State first = leader ? forecast.start().get() : null;
        solver.load(first);
        Diagnostics initial = first == null ? null : observe(first, forecast);
        Diagnostics latest = initial;
        long end = forecast.firstStep() + forecast.steps();
        for (long step = forecast.firstStep(); step < end; ) {
            long stop = forecast.every() == 0 ? end : Math.min(end, (step / forecast.every() + 1) * forecast.every());
            long next = Math.min(stop, step + STEPS_BETWEEN_CHECKS);
            if (!solver.advance(step, next)) {
                throw blowUp(forecast.problem(), next);
            }
            step = next;
            if (leader) {
                forecast.observer().progress(step - forecast.firstStep());
            }
            if (step == stop) {
                State state = first == null ? null : first.blank(step);
                solver.collect(state);
                latest = state == null ? null : observe(state, forecast);
            }
        }
        Map<Phase, Double> phases = Stopwatch.byPhase(solver.seconds());
        return initial == null || latest == null ? null : new Result(forecast.problem(), end, initial, latest, phases);
    }

    private static Diagnostics observe(State state, Forecast forecast) {
        Diagnostics diagnostics = Diagnostics.of(state);
        if (state.step() > 0 && !(diagnostics.minDepth() > 0)) {
            throw blowUp(state.problem(), state.step());
        }
        forecast.observer().observe(state);
        return diagnostics;
    }

    private static BadInputException blowUp(Problem problem, long step) {
        double stable = problem.testCase().stableStep(problem.truncation());
        boolean tooLong = problem.dt() > stable;
        return new BadInputException(String.format(
                Locale.ROOT,
                "the run blew up by step %d, at %.4g hours, with a time step of %s; try --dt %s%s",
                step,
                step * problem.dt() / 3600,
                Problem.show(problem.dt()),
                Problem.show(tooLong ? stable : TestCase.wholeStep(problem.dt() / 2)),
                tooLong ? "" : ", or a larger --k4 or --filter"));
    }
}
