package dev.weft.study.mri;

import dev.weft.Weft;
import dev.weft.apps.mri.Deblur;
import dev.weft.apps.mri.Demo;
import dev.weft.apps.mri.Images;
import dev.weft.apps.mri.Mapping;
import dev.weft.apps.mri.MessageOperator;
import dev.weft.apps.mri.Model;
import dev.weft.apps.mri.Options;
import dev.weft.apps.mri.Scan;
import dev.weft.common.Json;
import dev.weft.common.Style;
import dev.weft.common.WarmUp;
import dev.weft.message.Communicator;
import dev.weft.message.Span;
import dev.weft.study.scaling.Sample;
import dev.weft.team.Cluster;
import dev.weft.trace.NodeStats;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** The ranks of one job of the study. It times the simulated scan at each number of frequencies, once the JIT is done. */
public final class MriRank {
    private static final WarmUp WARM_UP = new WarmUp(2, 4, 0.5);
    private static final long TIMED_NANOS = 200_000_000L;

    /** A finished reconstruction, and what it cost. */
    private record Trial(Images images, Sample cost) {}

    private MriRank() {}

    static String key(String figure, int frequencies) {
        return figure + "@" + frequencies;
    }

    /** The arguments are the style, the mapping, and the study as JSON. */
    public static void main(String[] arguments) {
        MriStudy study = Json.MAPPER.readValue(arguments[2], MriStudy.class);
        Options options = Options.DEFAULT.with(study.method()).with(Mapping.valueOf(arguments[1]));
        if (Style.valueOf(arguments[0]) == Style.MEMORY) {
            Weft.run(cluster -> measure(study, options, (scan, how) -> inMemory(cluster, scan, how)));
            return;
        }
        Weft.spmd(world -> {
            if (world.rank() == 0) {
                measure(study, options, (scan, how) -> withMessages(world, scan, how));
                isWanted(world, false);
            } else {
                while (isWanted(world, false)) {
                    MessageOperator.serve(world);
                }
            }
        });
    }

    /** Tells all ranks whether rank 0 wants another run. */
    private static boolean isWanted(Communicator world, boolean byRoot) {
        boolean[] wanted = {byRoot};
        world.bcast(Span.of(wanted), 0);
        return wanted[0];
    }

    private static Trial inMemory(Cluster cluster, Scan scan, Options options) {
        List<NodeStats> before = cluster.stats();
        long start = System.nanoTime();
        Images images = Deblur.run(cluster, scan, options);
        return new Trial(images, Sample.of((System.nanoTime() - start) / 1e9, before, cluster.stats()));
    }

    private static Trial withMessages(Communicator world, Scan scan, Options options) {
        isWanted(world, true);
        long start = System.nanoTime();
        MessageOperator operator = new MessageOperator(world, Model.of(scan, options));
        Images images = new Images(operator.model(), operator.adjoint(scan.signals()), scan.voxelSize());
        operator.close();
        return new Trial(
                images,
                Sample.of((System.nanoTime() - start) / 1e9, (double) operator.bytesSent(), operator.secondsWaited()));
    }

    private static void measure(MriStudy study, Options options, BiFunction<Scan, Options, Trial> run) {
        Scan scan = Demo.scan(Demo.SHOTS, study.coils(), study.slices());
        Options first = options.withFrequencies(study.frequencies().getFirst());
        WARM_UP.run(() -> repeat(() -> run.apply(scan, first)));
        Sample all = Sample.of(0, 0, 0);
        for (int frequencies : study.frequencies()) {
            Trial trial = repeat(() -> run.apply(scan, options.withFrequencies(frequencies)));
            double norm = Math.sqrt(Arrays.stream(trial.images().magnitude().re())
                    .map(value -> value * value)
                    .sum());
            all = all.with(key("seconds", frequencies), trial.cost().seconds())
                    .with(key("bytes", frequencies), trial.cost().bytes())
                    .with(key("wait", frequencies), trial.cost().waitSeconds())
                    .with(key("norm", frequencies), norm);
        }
        all.print();
    }

    /** Runs for a while, and returns the last images with the median run's cost. */
    private static Trial repeat(Supplier<Trial> run) {
        List<Sample> costs = new ArrayList<>();
        long start = System.nanoTime();
        Trial last;
        do {
            last = run.get();
            costs.add(last.cost());
        } while (System.nanoTime() - start < TIMED_NANOS);
        costs.sort(Comparator.comparingDouble(Sample::seconds));
        return new Trial(last.images(), costs.get(costs.size() / 2));
    }
}
