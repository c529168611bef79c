package dev.weft.study.bench;

import dev.weft.common.Samples;
import dev.weft.common.WarmUp;
import dev.weft.message.Communicator;
import dev.weft.message.Op;
import dev.weft.message.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Times workloads in batches. All ranks call it together, and all get the same figures: those of each batch's slowest rank. */
public final class Stopwatch {
    private static final double QUIET_COMPILER_SECONDS = 0.1;
    private static final int LONGEST_WARM_UP = 5;
    private static final int MOST_RUNS = 1 << 24;

    private final Communicator world;
    private final double batchSeconds;
    private final int rounds;
    private final Calm calm;

    /** Each sample is the mean of a batch that lasts about {@code batchSeconds}, and each workload gets {@code rounds} samples. */
    public Stopwatch(Communicator world, double batchSeconds, int rounds) {
        this.world = world;
        this.batchSeconds = batchSeconds;
        this.rounds = rounds;
        calm = new Calm(world);
    }

    /** Runs the workloads in turn for so long, and up to five times as long while any rank's JIT compiler is at work. */
    public void warmUp(List<? extends Workload> workloads, double seconds) {
        warmUp(world, seconds, () -> workloads.forEach(this::runsPerBatch));
    }

    /** The same for any work that all ranks do together. */
    public static void warmUp(Communicator world, double seconds, Runnable work) {
        new WarmUp(seconds, LONGEST_WARM_UP * seconds, QUIET_COMPILER_SECONDS)
                .run(work, mine -> (long) largest(world, (double) mine));
    }

    public Samples time(Workload workload) {
        return time(List.of(workload)).getFirst();
    }

    /** Times the workloads, in a new order each round so that a change in the machine meets all alike, and then checks each. */
    public List<Samples> time(List<? extends Workload> workloads) {
        int[] runs = workloads.stream().mapToInt(this::runsPerBatch).toArray();
        double[][] seconds = new double[workloads.size()][rounds];
        List<Integer> order =
                new ArrayList<>(IntStream.range(0, runs.length).boxed().toList());
        Random sameOnAllRanks = new Random(runs.length);
        for (int round = 0; round < rounds; round++) {
            Collections.shuffle(order, sameOnAllRanks);
            for (int index : order) {
                Workload workload = workloads.get(index);
                if (runs.length > 1) {
                    workload.run(Math.ceilDiv(runs[index], 8)); // the one before has taken the caches
                }
                seconds[index][round] =
                        calm.measure(() -> batch(workload, runs[index])) / runs[index] / workload.operations();
            }
        }
        workloads.forEach(Workload::check);
        return Arrays.stream(seconds).map(Samples::new).toList();
    }

    private int runsPerBatch(Workload workload) {
        workload.run(1);
        for (int runs = 2; ; runs *= 4) {
            double seconds = batch(workload, runs);
            if (seconds >= batchSeconds / 4 || runs >= MOST_RUNS) {
                // One interruption must not make every batch too short to time.
                seconds = seconds > batchSeconds ? Math.min(seconds, batch(workload, runs)) : seconds;
                // An even number, so that two ranks take turns as the root equally often.
                return 2 * Math.clamp(Math.round(runs * batchSeconds / seconds / 2), 1, MOST_RUNS);
            }
        }
    }

    private double batch(Workload workload, int runs) {
        world.barrier();
        long start = System.nanoTime();
        workload.run(runs);
        return largest(world, since(start));
    }

    private static double largest(Communicator world, double mine) {
        double[] value = {mine};
        world.allreduce(Span.of(value), Op.MAX);
        return value[0];
    }

    private static double since(long nanos) {
        return (System.nanoTime() - nanos) * 1e-9;
    }
}
