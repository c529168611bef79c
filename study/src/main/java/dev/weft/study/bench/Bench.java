package dev.weft.study.bench;

import dev.weft.BadInputException;
import dev.weft.common.Progress;
import dev.weft.common.Samples;
import dev.weft.common.Table;
import dev.weft.engine.Collective;
import dev.weft.message.Communicator;
import dev.weft.message.algorithm.Algorithm;
import dev.weft.message.algorithm.Protocol;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Times benchmarks over sizes. */
public record Bench(
        List<Benchmark> benchmarks,
        List<Long> sizes,
        List<Algorithm> algorithms,
        @Nullable Protocol protocol,
        Payload payload,
        double batchSeconds,
        int rounds) {
    public static final int VERSION = 1;

    private static final long USUAL_ARRAY_BYTES = 32 << 20;
    private static final int WARM_UP_BATCHES = 100;

    /**
     * One benchmark at one size.
     *
     * @param microseconds the median time of one operation; for ping-pong, one way
     * @param low with {@code high}, the median's 95% confidence interval
     * @param perSecond operations, of all streams together
     */
    public record Row(
            String benchmark,
            long bytes,
            double microseconds,
            double low,
            double high,
            double megabytesPerSecond,
            double perSecond) {}

    /** What {@code weft bench} prints. */
    public record Report(int version, Machine machine, List<Row> results) {
        public Table table() {
            Table table = new Table("benchmark", "bytes", "microseconds", "low", "high", "MB/s", "per second");
            results.forEach(row -> table.add(
                    row.benchmark(),
                    row.bytes(),
                    row.microseconds(),
                    row.low(),
                    row.high(),
                    row.megabytesPerSecond(),
                    row.perSecond()));
            return table;
        }
    }

    public Bench {
        if (rounds < 1 || rounds > 10_000) {
            throw new BadInputException("--rounds must be from 1 to 10000, not " + rounds);
        }
        if (!(batchSeconds > 0 && batchSeconds <= 10)) {
            throw new BadInputException("--batch must be over 0 and at most 10 s, not " + batchSeconds + " s");
        }
        for (Algorithm algorithm : algorithms) {
            if (benchmarks.stream().flatMap(each -> each.collective().stream()).noneMatch(algorithm::serves)) {
                throw new BadInputException(algorithm + " is no algorithm for " + benchmarks + "; it serves "
                        + Arrays.stream(Collective.values())
                                .filter(algorithm::serves)
                                .toList());
            }
        }
    }

    /** The sizes to use when the user names none: up to 4 MiB, and less where a block for each rank would take much memory. */
    public static List<Long> usualSizes(int ranks) {
        return Stream.of(3, 6, 8, 10, 12, 14, 16, 18, 20, 22)
                .map(power -> 1L << power)
                .filter(bytes -> bytes * ranks <= USUAL_ARRAY_BYTES)
                .toList();
    }

    /** Refuses what could not run on so many ranks. */
    public void require(int ranks) {
        benchmarks.forEach(
                benchmark -> benchmark.require(ranks, benchmark.sizes(sizes).getLast()));
    }

    /** Collective. */
    public Report run(Communicator world) {
        require(world.size());
        Communicator chosen = protocol == null ? world : world.with(protocol);
        for (Algorithm algorithm : algorithms) {
            chosen = chosen.with(algorithm);
        }
        Stopwatch stopwatch = new Stopwatch(world, batchSeconds, rounds);
        List<Row> rows = new ArrayList<>();
        try (Progress progress = new Progress("bench", world.rank() == 0 ? benchmarks.size() : 0)) {
            for (int done = 0; done < benchmarks.size(); done++) {
                rows.addAll(rows(benchmarks.get(done), stopwatch, chosen));
                progress.reach(done + 1);
            }
        }
        return new Report(VERSION, Machine.of(world), rows);
    }

    private List<Row> rows(Benchmark benchmark, Stopwatch stopwatch, Communicator ranks) {
        List<Long> own = benchmark.sizes(sizes);
        // All sizes at once, or each new one would undo what was compiled for those before.
        List<Workload> workloads = own.stream()
                .map(bytes -> benchmark.workload(ranks, bytes, payload))
                .toList();
        stopwatch.warmUp(workloads, Math.min(WARM_UP_BATCHES * batchSeconds, 1));
        List<Samples> times = stopwatch.time(workloads);
        return IntStream.range(0, own.size())
                .mapToObj(index -> {
                    Samples time = times.get(index);
                    double perSecond = benchmark.streams(ranks.size()) / time.median();
                    return new Row(
                            benchmark.toString(),
                            own.get(index),
                            time.median() * 1e6,
                            time.low() * 1e6,
                            time.high() * 1e6,
                            own.get(index) * perSecond / 1e6,
                            perSecond);
                })
                .toList();
    }
}
