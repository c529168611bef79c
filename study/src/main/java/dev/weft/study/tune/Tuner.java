package dev.weft.study.tune;

import static java.util.Objects.requireNonNull;

import dev.weft.BadInputException;
import dev.weft.common.Progress;
import dev.weft.engine.Collective;
import dev.weft.message.Communicator;
import dev.weft.message.Messaging;
import dev.weft.message.algorithm.Algorithm;
import dev.weft.message.algorithm.Choice;
import dev.weft.message.algorithm.Profile;
import dev.weft.message.algorithm.Profile.Wish;
import dev.weft.message.algorithm.Protocol;
import dev.weft.study.bench.Benchmark;
import dev.weft.study.bench.Machine;
import dev.weft.study.bench.Stopwatch;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Finds the fastest algorithm and protocol for each collective and size. Short heats at a few sizes pick finalists from all pairs.
 * The finalists are timed anew at every power of two, because the fastest of a hundred short timings is partly the luckiest.
 */
public final class Tuner {
    private static final int HEAT_EVERY = 3;
    private static final int HEAT_ROUNDS = 3;
    private static final double HEAT_BATCH_SECONDS = 150e-6;
    private static final int FINALISTS = 2;
    private static final int FINAL_ROUNDS = 15;
    private static final double FINAL_BATCH_SECONDS = 400e-6;
    private static final double WARM_UP_SECONDS = 0.15;

    private final Communicator world;
    private final List<Collective> kinds;
    private final long largestBytes;
    private final double effort;
    private final Stopwatch heats;
    private final Stopwatch finals;

    /** {@code effort} multiplies the length of every timing. */
    public Tuner(Communicator world, List<Collective> kinds, long largestBytes, double effort) {
        require(world.size(), kinds, largestBytes, effort);
        this.world = world;
        this.kinds = kinds;
        this.largestBytes = largestBytes;
        this.effort = effort;
        heats = new Stopwatch(world, effort * HEAT_BATCH_SECONDS, HEAT_ROUNDS);
        finals = new Stopwatch(world, effort * FINAL_BATCH_SECONDS, FINAL_ROUNDS);
    }

    /** Refuses what could not be tuned. */
    public static void require(int ranks, List<Collective> kinds, long largestBytes, double effort) {
        if (largestBytes < 2 * Double.BYTES) {
            throw new BadInputException("--largest must be at least 16 bytes, not " + largestBytes);
        }
        if (!(effort > 0 && effort <= 1000)) {
            throw new BadInputException("--effort must be over 0 and at most 1000, not " + effort);
        }
        kinds.forEach(kind -> Benchmark.of(kind).require(ranks, largestBytes));
    }

    /** Collective. The report's gains are those that the choices were made on; {@link #evaluate} gives independent ones. */
    public Tuning tune() {
        Machine machine = Machine.of(world);
        Map<Collective, List<Contest>> contests = forEachKind("tune", this::contests);
        List<Profile.Rule> rules = kinds.stream()
                .flatMap(kind -> Rules.from(kind, requireNonNull(contests.get(kind))).stream())
                .toList();
        return Tuning.of(machine, new Profile(machine.shape(), rules), contests);
    }

    /** Collective. Times a profile's choices beside the defaults, halfway between the sizes that {@link #tune} measures. */
    public Tuning evaluate(Profile profile) {
        return Tuning.of(Machine.of(world), profile, forEachKind("evaluate", kind -> {
            Map<Long, List<Wish>> chosen = new TreeMap<>();
            for (long bytes : sizes(kind, 3 * Double.BYTES)) {
                Wish wish = profile.wish(kind, bytes);
                if (!wish.equals(Wish.DEFAULT)) {
                    chosen.put(bytes, List.of(wish));
                }
            }
            return finals(kind, chosen);
        }));
    }

    private Map<Collective, List<Contest>> forEachKind(String task, Function<Collective, List<Contest>> measure) {
        Map<Collective, List<Contest>> contests = new EnumMap<>(Collective.class);
        try (Progress progress = new Progress(task, world.rank() == 0 ? kinds.size() : 0)) {
            for (Collective kind : kinds) {
                contests.put(kind, measure.apply(kind));
                progress.reach(contests.size());
            }
        }
        return contests;
    }

    private List<Contest> contests(Collective kind) {
        List<Long> sizes = sizes(kind, Double.BYTES);
        List<Wish> all = candidates(kind);
        heats.warmUp(Contest.workloads(world, kind, sizes.get(sizes.size() / 2), all), effort * WARM_UP_SECONDS);
        NavigableMap<Integer, List<Wish>> finalists = new TreeMap<>();
        for (int index = 0; index < sizes.size(); index += HEAT_EVERY) {
            finalists.put(
                    index,
                    Contest.run(world, heats, kind, sizes.get(index), all).fastest(FINALISTS));
        }
        Map<Long, List<Wish>> entrants = new TreeMap<>();
        for (int index = 0; index < sizes.size(); index++) {
            int reach = Profile.isChosenBySize(kind) ? HEAT_EVERY : sizes.size();
            entrants.put(
                    sizes.get(index),
                    finalists.subMap(index - reach, true, index + reach, true).values().stream()
                            .flatMap(List::stream)
                            .distinct()
                            .toList());
        }
        return finals(kind, entrants);
    }

    private List<Wish> candidates(Collective kind) {
        boolean hasLibrary =
                kind.isInMpi() && !Messaging.of(world).engine().library().isEmpty();
        Stream<Wish> own = Algorithm.of(kind).stream()
                .flatMap(algorithm ->
                        Protocol.all().stream().map(protocol -> new Wish(new Choice(algorithm, protocol), false)));
        return Stream.concat(own, hasLibrary ? Stream.of(Wish.LIBRARY) : Stream.empty())
                .toList();
    }

    private List<Contest> finals(Collective kind, Map<Long, List<Wish>> entrants) {
        if (!entrants.isEmpty()) {
            heats.warmUp(
                    entrants.entrySet().stream()
                            .flatMap(entry -> Contest.workloads(world, kind, entry.getKey(), entry.getValue()).stream())
                            .toList(),
                    effort * WARM_UP_SECONDS);
        }
        return entrants.entrySet().stream()
                .map(entry -> Contest.run(world, finals, kind, entry.getKey(), entry.getValue()))
                .toList();
    }

    private List<Long> sizes(Collective kind, long smallest) {
        return Benchmark.of(kind)
                .sizes(Stream.iterate(smallest, bytes -> bytes <= largestBytes, bytes -> 2 * bytes)
                        .toList());
    }
}
