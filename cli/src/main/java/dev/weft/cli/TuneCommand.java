package dev.weft.cli;

import dev.weft.BadInputException;
import dev.weft.Weft;
import dev.weft.common.Json;
import dev.weft.common.OutputFile;
import dev.weft.engine.Collective;
import dev.weft.job.ProcessNode;
import dev.weft.job.Settings;
import dev.weft.launch.JobSpec;
import dev.weft.message.algorithm.Profile;
import dev.weft.study.bench.Bench;
import dev.weft.study.bench.Benchmark;
import dev.weft.study.tune.Tuner;
import dev.weft.study.tune.Tuning;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "tune",
        description =
                "Measure the collectives' algorithms and protocols by size, and write a profile for --profile. On one host it runs a rank per core unless told.",
        footer =
                "%nExamples:%n  weft tune --hosts alpha,beta -n 16 -o cluster.profile%n  weft run --hosts alpha,beta -n 16 --profile cluster.profile model.jar%n  weft tune --evaluate weft.profile")
final class TuneCommand implements Callable<Integer> {
    @Parameters(paramLabel = "COLLECTIVE", split = ",", description = "Such as allreduce or alltoall (default: all).")
    private List<String> names = new ArrayList<>();

    @Option(
            names = {"-o", "--out"},
            paramLabel = "FILE",
            description = "The profile to write (default: weft.profile).")
    @Written
    private @Nullable Path output;

    @Option(
            names = "--evaluate",
            paramLabel = "FILE",
            description = "Write nothing; time this profile beside the defaults, on sizes that tuning leaves out.")
    private @Nullable Path evaluated;

    @Option(
            names = "--largest",
            paramLabel = "SIZE",
            description = "The largest size to measure (default: 1m, or less on over 32 ranks).")
    private @Nullable String largest;

    @Option(
            names = "--effort",
            paramLabel = "FACTOR",
            description = "Make every timing so many times as long (default: 1).")
    private double effort = 1;

    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    @Mixin
    private JobOptions job;

    @Override
    public Integer call() {
        JobSpec spec = job.spec();
        if (spec.settings().text(Settings.PROFILE) != null) {
            throw new BadInputException(
                    "tuning compares with the defaults, so it takes no --profile; to time one, use --evaluate");
        }
        if (evaluated != null && output != null) {
            throw new BadInputException("--evaluate writes no profile; leave out --out");
        }
        List<Collective> kinds = names.isEmpty()
                ? List.of(Collective.values())
                : names.stream().map(TuneCommand::collective).distinct().toList();
        Profile given = evaluated == null ? null : JobOptions.profile(evaluated);
        Path file = Objects.requireNonNullElse(output, Path.of("weft.profile"));
        JobSpec sized = spec.nodes() > 0 || spec.isOnOtherHosts()
                ? spec
                : spec.withNodes(Math.max(2, Runtime.getRuntime().availableProcessors()));
        if (!ProcessNode.isPartOfJob()) {
            Tuner.require(sized.nodeCount(), kinds, largestBytes(sized.nodeCount()), effort);
        }
        return job.run(
                sized,
                () -> Weft.spmd(world -> {
                    if (world.rank() == 0 && given == null) {
                        OutputFile.check(file);
                    }
                    Tuner tuner = new Tuner(world, kinds, largestBytes(world.size()), effort);
                    Tuning tuning = given == null ? tuner.tune() : tuner.evaluate(given);
                    if (world.rank() == 0) {
                        report(tuning, file);
                    }
                }));
    }

    private void report(Tuning tuning, Path file) {
        if (evaluated == null) {
            tuning.writeProfile(file);
            System.err.println("Wrote " + file);
        }
        tuning.profile()
                .mismatch(tuning.machine().shape())
                .ifPresent(warning -> System.err.println("weft: " + warning));
        if (json) {
            Json.print(tuning);
        } else {
            System.out.print(tuning);
        }
    }

    private long largestBytes(int ranks) {
        return largest == null ? Math.min(1 << 20, Bench.usualSizes(ranks).getLast()) : Sizes.parse(largest);
    }

    private static Collective collective(String name) {
        return Benchmark.named(name)
                .collective()
                .orElseThrow(() -> new BadInputException(name + " is no collective, so it has no algorithm to choose"));
    }
}
