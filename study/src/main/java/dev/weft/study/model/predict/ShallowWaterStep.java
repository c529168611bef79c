package dev.weft.study.model.predict;

import static java.util.Objects.requireNonNull;

import dev.weft.Weft;
import dev.weft.apps.swm.Decomposition;
import dev.weft.apps.swm.Forecast;
import dev.weft.apps.swm.Problem;
import dev.weft.apps.swm.ShallowWater;
import dev.weft.apps.swm.TestCase;
import dev.weft.common.Samples;
import dev.weft.common.Style;
import dev.weft.common.WarmUp;
import dev.weft.engine.Collective;
import dev.weft.message.algorithm.Algorithm;
import dev.weft.message.algorithm.Range;
import dev.weft.message.algorithm.Shape;
import dev.weft.message.algorithm.Step;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A shallow-water step with its default algorithms: srtrans within a row of ranks, and ringpipe within a column. */
public record ShallowWaterStep(Problem problem) implements Application {
    private static final int FIELDS_TO_GRID = 4;
    private static final int FIELDS_FROM_GRID = 5;
    private static final int SPECTRAL_FIELDS = 3;
    private static final WarmUp WARM_UP = WarmUp.lasting(2);
    private static final int POINTS_TIMED = 4_000_000;
    private static final int RUNS = 5;

    public static ShallowWaterStep of(int truncation, int levels) {
        return new ShallowWaterStep(Problem.of(TestCase.STEADY, truncation).withLevels(levels));
    }

    @Override
    public String description() {
        return "a shallow-water step at T" + problem.truncation() + " with " + problem.levels() + " levels";
    }

    @Override
    public List<Split> splits(int ranks) {
        return IntStream.rangeClosed(1, ranks > Platform.MOST_RANKS_IF_LINEAR ? 0 : Math.min(ranks, problem.levels()))
                .filter(px ->
                        ranks % px == 0 && Decomposition.of(px, ranks / px).suits(problem))
                .mapToObj(px -> split(px, ranks / px))
                .toList();
    }

    /** Every rank is given the busiest one's levels, latitudes and longitudes. */
    private Split split(int px, int py) {
        long levels = Math.ceilDiv(problem.levels(), px);
        long latitudes = 2L * Math.ceilDiv(problem.latitudes() / 2, py);
        long field = levels * latitudes * Math.ceilDiv(problem.longitudes(), px);
        long realsPerField = (problem.truncation() + 1L) * (problem.truncation() + 2);
        Range segment = new Range(Range.Store.DATA, 0, SPECTRAL_FIELDS * levels * Math.ceilDiv(realsPerField, py));
        int ranks = px * py;
        return new Split(
                px + "x" + py, (double) (levels * latitudes) / problem.levels() / problem.latitudes(), rank -> {
                    List<Step> ring = Collections.nCopies(
                            py - 1,
                            new Step.Exchange(
                                    (rank + px) % ranks, segment, (rank + ranks - px) % ranks, segment, true));
                    return Stream.of(
                                    ring,
                                    transpose(rank, px, FIELDS_TO_GRID * field),
                                    transpose(rank, px, FIELDS_FROM_GRID * field),
                                    ring)
                            .flatMap(List::stream)
                            .toList();
                });
    }

    private static List<Step> transpose(int rank, int px, long block) {
        int first = rank - rank % px;
        return px == 1
                ? List.of()
                : StepLists.renamed(
                        Algorithm.SRTRANS.steps(Collective.ALLTOALL, Shape.of(rank % px, px, block)),
                        place -> first + place);
    }

    @Override
    public int barriers() {
        return 2;
    }

    @Override
    public double measureMicros(Style style, int cores) {
        Forecast forecast = Forecast.of(
                problem,
                Math.clamp(POINTS_TIMED / problem.levels() / problem.latitudes() / problem.longitudes(), 4, 1000));
        WARM_UP.run(() -> run(forecast, style, cores));
        // The first step is taken in two halves, each of which costs a whole one.
        return 1e6
                * new Samples(IntStream.range(0, RUNS)
                                .mapToDouble(_ -> run(forecast, style, cores))
                                .toArray())
                        .median()
                / (double) (forecast.steps() + 1);
    }

    private double run(Forecast forecast, Style style, int cores) {
        AtomicReference<Double> seconds = new AtomicReference<>(0.0);
        if (style == Style.MESSAGES) {
            Weft.local(cores)
                    .spmd(world -> seconds.set(
                            ShallowWater.run(world, Decomposition.of(1, cores).fitted(problem, cores), forecast)
                                    .seconds()));
        } else {
            Weft.local(1)
                    .threads(cores)
                    .run(cluster ->
                            seconds.set(ShallowWater.run(cluster, forecast).seconds()));
        }
        return requireNonNull(seconds.get());
    }
}
