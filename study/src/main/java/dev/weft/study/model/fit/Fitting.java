package dev.weft.study.model.fit;

import static java.util.Objects.requireNonNull;

import dev.weft.BadInputException;
import dev.weft.common.Samples;
import dev.weft.engine.Collective;
import dev.weft.message.Communicator;
import dev.weft.message.algorithm.Algorithm;
import dev.weft.message.algorithm.Protocol;
import dev.weft.study.bench.Benchmark;
import dev.weft.study.bench.Machine;
import dev.weft.study.bench.Payload;
import dev.weft.study.bench.Stopwatch;
import dev.weft.study.bench.Workload;
import dev.weft.study.model.fit.Fit.Residual;
import dev.weft.study.model.machine.Curve;
import dev.weft.study.model.machine.LogP;
import dev.weft.study.model.machine.MachineModel;
import dev.weft.study.model.predict.Placement;
import dev.weft.study.model.predict.Platform;
import dev.weft.study.model.topology.Family;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongToDoubleFunction;
import java.util.stream.Stream;

/** Fits a machine model to the engine at hand, or to timings in a file. */
public final class Fitting {

    static final String EXCHANGE = "exchange";
    static final String SUMMING = "summing";
    static final String SUM = "sum";
    static final String COPY = "copy";

    /** The protocol of the runtime's allreduce when nobody names one. */
    private static final Protocol SEND_FIRST = new Protocol(false, 1, Protocol.Overlap.NONE);

    private static final long LEAST_LARGEST_BYTES = 4 << 10;
    private static final long MOST_LARGEST_BYTES = 32 << 20;
    private static final long LONG_BYTES = 1024;
    private static final List<Long> BURSTS = List.of(1L, 2L, 4L, 8L, 16L, 32L, 64L);

    private static final String BURST = "burst";
    private static final String LEFT_OUT = "one way";

    private record Trial(String series, long size, Workload workload) {}

    private final long largestBytes;
    private final int rounds;

    /** Fits at the powers of two up to a size, with the median of so many batches of 1 ms, and checks at the sizes halfway between. */
    public Fitting(long largestBytes, int rounds) {
        if (largestBytes < LEAST_LARGEST_BYTES || largestBytes > MOST_LARGEST_BYTES || rounds < 1 || rounds > 1000) {
            throw new BadInputException("a fit takes a largest size from 4k to 32m and 1 to 1000 rounds, not "
                    + largestBytes + " and " + rounds);
        }
        this.largestBytes = largestBytes;
        this.rounds = rounds;
    }

    /** Such timings hold no overheads and no costs of local work, so the model has no LogP, and sums and copies are free in it. */
    public static Fit read(Path file) {
        Map<String, List<Point>> series = TimingFile.read(file);
        List<Point> oneWay = requireNonNull(series.get(TimingFile.PINGPONG));
        List<Point> shifts = series.getOrDefault(Collective.SHIFT.toString(), List.of());
        boolean hasShifts = shifts.stream().mapToLong(Point::bytes).distinct().count() >= PiecewiseFit.FEWEST_POINTS;
        Curve exchange = PiecewiseFit.of(hasShifts ? shifts : oneWay);
        MachineModel machine = new MachineModel(
                MachineModel.VERSION,
                "the timings in " + file.getFileName(),
                PiecewiseFit.of(oneWay),
                exchange,
                exchange,
                Curve.FREE,
                Curve.FREE,
                null,
                0,
                0);
        List<Residual> residuals = new ArrayList<>(residuals(TimingFile.PINGPONG, oneWay, machine.oneWay()::micros));
        residuals.addAll(residuals(EXCHANGE, hasShifts ? shifts : List.of(), machine.exchange()::micros));
        return Fit.of(machine, residuals, List.of());
    }

    public static void requireRanks(int ranks) {
        if (ranks != 2) {
            throw new BadInputException("a fit measures between 2 ranks, not " + ranks + "; use -n 2");
        }
    }

    /** Collective, on two ranks. Both get the same fit. */
    public Fit measure(Communicator world) {
        requireRanks(world.size());
        Map<String, List<Point>> series = time(world);
        Function<String, List<Point>> points = name -> requireNonNull(series.get(name));
        List<Point> oneWay = points.apply(TimingFile.PINGPONG);
        double shortMicros = points.apply(BURST).getFirst().micros() / 2;
        List<Point> bursts = points.apply(BURST).stream()
                .map(burst -> new Point(burst.bytes(), burst.micros() - shortMicros))
                .toList();
        double[] overheads = Probes.overheads(world, shortMicros);
        LogP logP = new LogP(
                shortMicros - overheads[0] - overheads[1],
                overheads[0],
                overheads[1],
                Math.max(0, PiecewiseFit.slopeThrough(1, shortMicros, bursts)),
                Math.max(
                        0,
                        PiecewiseFit.slopeThrough(
                                1,
                                shortMicros,
                                oneWay.stream()
                                        .filter(point -> point.bytes() >= LONG_BYTES)
                                        .toList())));
        MachineModel machine = new MachineModel(
                MachineModel.VERSION,
                Machine.of(world).toString(),
                PiecewiseFit.of(oneWay),
                PiecewiseFit.of(points.apply(EXCHANGE)),
                PiecewiseFit.of(points.apply(SUMMING)),
                PiecewiseFit.of(points.apply(SUM)),
                PiecewiseFit.of(points.apply(COPY)),
                logP,
                Probes.eagerBytes(world, oneWay),
                0);
        List<Residual> residuals = Stream.of(
                        residuals(TimingFile.PINGPONG, oneWay, machine.oneWay()::micros),
                        residuals(EXCHANGE, points.apply(EXCHANGE), machine.exchange()::micros),
                        residuals(SUMMING, points.apply(SUMMING), machine.summingExchange()::micros),
                        residuals(SUM, points.apply(SUM), machine.sum()::micros),
                        residuals(COPY, points.apply(COPY), machine.copy()::micros),
                        residuals("LogGP", oneWay, bytes -> logP.micros(1, bytes)),
                        bursts.stream()
                                .map(burst -> Residual.of(
                                        "LogP",
                                        (int) burst.bytes(),
                                        Probes.SHORT_BYTES,
                                        burst.micros(),
                                        logP.micros((int) burst.bytes(), 1)))
                                .toList())
                .flatMap(List::stream)
                .toList();
        Platform platform = new Platform(machine, machine, Family.LINE.of(2), Placement.BLOCK, 2, 1);
        List<Residual> checks =
                new ArrayList<>(residuals(TimingFile.PINGPONG, points.apply(LEFT_OUT), machine.oneWay()::micros));
        checks.addAll(residuals(
                "allreduce",
                points.apply("allreduce"),
                bytes -> platform.micros(
                        Collective.ALLREDUCE, Algorithm.defaultFor(Collective.ALLREDUCE, 2, bytes), bytes)));
        for (Algorithm algorithm : Algorithm.of(Collective.ALLREDUCE)) {
            checks.addAll(residuals(
                    algorithm.toString(),
                    points.apply(algorithm.toString()),
                    bytes -> platform.micros(Collective.ALLREDUCE, algorithm, bytes)));
        }
        return Fit.of(machine, residuals, checks);
    }

    /** Everything is timed in one shuffled run, so that the fit and its check meet the same machine. */
    private Map<String, List<Point>> time(Communicator world) {
        List<Trial> trials = new ArrayList<>();
        Communicator stepwise = world.with(SEND_FIRST);
        for (long bytes = Probes.SHORT_BYTES; bytes <= largestBytes; bytes *= 2) {
            trials.add(new Trial(
                    TimingFile.PINGPONG, bytes, Benchmark.PINGPONG.workload(world, bytes, Payload.UNTOUCHED)));
            trials.add(new Trial(EXCHANGE, bytes, Probes.exchange(stepwise, bytes)));
            trials.add(new Trial(
                    SUMMING,
                    bytes,
                    Benchmark.of(Collective.ALLREDUCE)
                            .workload(stepwise.with(Algorithm.EXCHSUM), bytes, Payload.UNTOUCHED)));
            trials.add(new Trial(SUM, bytes, Probes.sum(bytes)));
            trials.add(new Trial(COPY, bytes, Probes.copy(bytes)));
        }
        List<Algorithm> algorithms = Algorithm.of(Collective.ALLREDUCE);
        List<Communicator> forms = Stream.concat(algorithms.stream().map(stepwise::with), Stream.of(world))
                .toList();
        for (long bytes = 3 * Probes.SHORT_BYTES; bytes <= largestBytes; bytes *= 2) {
            trials.add(new Trial(LEFT_OUT, bytes, Benchmark.PINGPONG.workload(world, bytes, Payload.UNTOUCHED)));
            List<Workload> sums = Benchmark.of(Collective.ALLREDUCE).workloads(forms, bytes, Payload.UNTOUCHED);
            for (int form = 0; form < forms.size(); form++) {
                trials.add(new Trial(
                        form < algorithms.size() ? algorithms.get(form).toString() : "allreduce",
                        bytes,
                        sums.get(form)));
            }
        }
        BURSTS.forEach(messages -> trials.add(new Trial(BURST, messages, Probes.burst(world, messages.intValue()))));
        List<Workload> workloads = trials.stream().map(Trial::workload).toList();
        Stopwatch stopwatch = new Stopwatch(world, 1e-3, rounds);
        stopwatch.warmUp(workloads, Math.min(0.04 * rounds, 1));
        Iterator<Samples> times = stopwatch.time(workloads).iterator();
        Map<String, List<Point>> series = new HashMap<>();
        trials.forEach(trial -> series.computeIfAbsent(trial.series, _ -> new ArrayList<>())
                .add(new Point(trial.size, times.next().median() * 1e6)));
        return series;
    }

    private static List<Residual> residuals(String series, List<Point> points, LongToDoubleFunction model) {
        return points.stream()
                .map(point -> Residual.of(series, 1, point.bytes(), point.micros(), model.applyAsDouble(point.bytes())))
                .toList();
    }
}
