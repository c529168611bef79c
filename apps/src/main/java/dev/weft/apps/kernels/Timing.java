package dev.weft.apps.kernels;

import dev.weft.BadInputException;
import dev.weft.Weft;
import dev.weft.common.Samples;
import dev.weft.common.Style;
import dev.weft.common.WarmUp;
import dev.weft.memory.Layout;
import dev.weft.memory.SharedDoubles;
import dev.weft.message.Communicator;
import dev.weft.team.Cluster;
import java.io.Serializable;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Runs, times and checks a kernel.
 *
 * @param warmUpSeconds how long to rehearse untimed. Vector code is some fifty times slower until it is compiled.
 * @param repeats how many timed runs to take the median of
 */
public record Timing(double warmUpSeconds, int repeats) implements Serializable {
    /** One run, with no warm-up. */
    public static final Timing COLD = new Timing(0, 1);

    public Timing {
        if (!(warmUpSeconds >= 0 && warmUpSeconds <= 3600)) {
            throw new BadInputException("the warm-up must last from 0 s to 1 h, not " + warmUpSeconds + " s");
        }
        if (repeats < 1 || repeats > 10_000) {
            throw new BadInputException("the number of runs must be from 1 to 10000, not " + repeats);
        }
    }

    /** Every rank calls it, and rank 0 gets the result. The message style uses one thread of each rank. */
    public Optional<Result> run(Communicator world, Kernel kernel, Style style) {
        if (style == Style.MEMORY) {
            AtomicReference<@Nullable Result> result = new AtomicReference<>();
            Weft.run(world, cluster -> result.set(run(cluster, kernel)));
            return Optional.ofNullable(result.get());
        }
        try (Arena arena = Arena.ofShared()) {
            Outcome outcome = time(Crew.of(world), kernel.withMessages(world, arena));
            return world.rank() == 0
                    ? Optional.of(outcome.of(kernel, style, world.size(), world.size()))
                    : Optional.empty();
        }
    }

    /** In the memory style. */
    public Result run(Cluster cluster, Kernel kernel) {
        Kernel.TeamWork work = kernel.withMemory(cluster);
        SharedDoubles told = cluster.doubles(Layout.of(Outcome.LONGEST).named("outcome"));
        cluster.parallel(team -> {
            try (Arena arena = Arena.ofConfined()) {
                Outcome outcome = time(Crew.of(team), work.start(team, arena));
                team.master(() -> outcome.store(told));
            }
        });
        return Outcome.load(told).of(kernel, Style.MEMORY, cluster.nodes(), cluster.teamSize());
    }

    private Outcome time(Crew crew, Kernel.Work work) {
        if (warmUpSeconds > 0) {
            warmUp(crew, work);
        }
        double[] seconds = new double[repeats];
        for (int run = 0; run < repeats; run++) {
            work.reset();
            crew.barrier();
            long start = System.nanoTime();
            work.run();
            crew.barrier();
            seconds[run] = (System.nanoTime() - start) / 1e9;
        }
        return new Outcome(new Samples(seconds).median(), work.figures());
    }

    private void warmUp(Crew crew, Kernel.Work work) {
        work.reset();
        WarmUp.lasting(warmUpSeconds).run(work::rehearse, mine -> {
            double[] votes = {(double) mine};
            crew.sum(votes);
            return votes[0] > 0 ? 1 : 0;
        });
    }

    private record Outcome(double seconds, double[] figures) {
        static final int LONGEST = 64;

        void store(SharedDoubles array) {
            array.copyFrom(new double[] {seconds, figures.length}, 0);
            array.copyFrom(figures, 2);
        }

        static Outcome load(SharedDoubles array) {
            double[] figures = new double[(int) array.get(1)];
            array.copyTo(figures, 2);
            return new Outcome(array.get(0), figures);
        }

        Result of(Kernel kernel, Style style, int nodes, int threads) {
            List<Check> checks = kernel.check(figures);
            return new Result(
                    kernel.name(),
                    kernel.problem(),
                    style,
                    nodes,
                    threads,
                    checks.stream().allMatch(Check::passed),
                    seconds,
                    kernel.operations() / seconds / 1e6,
                    checks);
        }
    }
}
