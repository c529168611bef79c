package dev.weft.cli;

import dev.weft.Weft;
import dev.weft.common.OutputFile;
import dev.weft.job.ProcessNode;
import dev.weft.launch.JobSpec;
import dev.weft.study.model.fit.Fit;
import dev.weft.study.model.fit.Fitting;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "fit",
        description =
                "Measure between two ranks and fit alpha-beta, LogP and LogGP; or fit alpha-beta to timings in a file.",
        footer =
                "%nExamples:%n  weft model fit --hosts alpha,beta --out cluster.json%n  weft model fit osu_latency.txt --out cluster.json")
final class ModelFitCommand implements Callable<Integer> {
    @Parameters(
            arity = "0..1",
            paramLabel = "TIMINGS",
            description = "The output of weft bench or osu_latency, or a table of bytes and microseconds.")
    private @Nullable Path timings;

    @Option(
            names = {"-o", "--out"},
            paramLabel = "FILE",
            description = "Save the machine file.")
    @Written
    private @Nullable Path machineFile;

    @Option(
            names = "--largest",
            paramLabel = "SIZE",
            description = "The largest message to measure (default: ${DEFAULT-VALUE}).")
    private String largest = "4m";

    @Option(
            names = "--rounds",
            paramLabel = "N",
            description = "Batches to take the median of (default: ${DEFAULT-VALUE}).")
    private int rounds = 11;

    @Mixin
    private ResultOutput output;

    @Mixin
    private JobOptions job;

    @Override
    public Integer call() {
        if (!ProcessNode.isPartOfJob()) {
            checkFiles();
        }
        if (timings != null) {
            give(Fitting.read(timings));
            return 0;
        }
        Fitting fitting = new Fitting(Sizes.parse(largest), rounds);
        JobSpec spec = job.spec();
        JobSpec pair = spec.nodes() > 0 ? spec : spec.withNodes(2);
        Fitting.requireRanks(pair.nodes());
        return job.run(
                pair,
                () -> Weft.spmd(world -> {
                    if (world.rank() == 0) {
                        checkFiles();
                    }
                    Fit fit = fitting.measure(world);
                    if (world.rank() == 0) {
                        give(fit);
                    }
                }));
    }

    private void checkFiles() {
        output.check();
        Optional.ofNullable(machineFile).ifPresent(OutputFile::check);
    }

    private void give(Fit fit) {
        output.give(fit);
        Optional.ofNullable(machineFile).ifPresent(fit.machine()::write);
    }
}
