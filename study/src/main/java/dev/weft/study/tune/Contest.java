package dev.weft.study.tune;

import static java.util.Objects.requireNonNull;

import dev.weft.common.Samples;
import dev.weft.engine.Collective;
import dev.weft.message.Communicator;
import dev.weft.message.algorithm.Choice;
import dev.weft.message.algorithm.Profile.Wish;
import dev.weft.study.bench.Benchmark;
import dev.weft.study.bench.Payload;
import dev.weft.study.bench.Stopwatch;
import dev.weft.study.bench.Workload;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Some choices for one collective at one size, timed beside its default. */
record Contest(long bytes, Samples byDefault, Map<Wish, Samples> rivals) {
    /** A smaller gain would not survive a change of size, or another start of the JVM. */
    private static final double LARGEST_WINNING_RATIO = 0.92;

    /** Collective. */
    static Contest run(Communicator world, Stopwatch stopwatch, Collective kind, long bytes, List<Wish> choices) {
        List<Samples> times = stopwatch.time(workloads(world, kind, bytes, choices));
        Map<Wish, Samples> rivals = new LinkedHashMap<>();
        for (int index = 0; index < choices.size(); index++) {
            rivals.put(choices.get(index), times.get(index + 1));
        }
        return new Contest(bytes, times.getFirst(), rivals);
    }

    /** The default's workload, and then each choice's. */
    static List<Workload> workloads(Communicator world, Collective kind, long bytes, List<Wish> choices) {
        Stream<Communicator> named = choices.stream().map(wish -> granting(world, wish));
        return Benchmark.of(kind)
                .workloads(Stream.concat(Stream.of(world), named).toList(), bytes, Payload.TOUCHED);
    }

    private static Communicator granting(Communicator world, Wish wish) {
        Choice choice = wish.choice();
        return choice == null
                ? world.withLibraryCollectives()
                : world.with(choice.algorithm()).with(choice.protocol());
    }

    /** Its time over the default's. */
    double ratio(Wish choice) {
        return requireNonNull(rivals.get(choice)).median() / byDefault.median();
    }

    boolean isWonBy(Wish choice) {
        Samples time = rivals.get(choice);
        return time != null && time.isClearlyBelow(byDefault) && ratio(choice) <= LARGEST_WINNING_RATIO;
    }

    List<Wish> fastest(int count) {
        return rivals.keySet().stream()
                .sorted(Comparator.comparingDouble(this::ratio))
                .limit(count)
                .toList();
    }
}
