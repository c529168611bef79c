package dev.weft.cli;

import dev.weft.study.flush.FlushStudy;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "flush",
        description = "Measure what consumers that spin on a flush cost their producer.",
        footer = "%nExample:%n  weft study flush --size 4096 --consumers 1")
final class StudyFlushCommand implements Callable<Integer> {
    @Option(names = "--size", paramLabel = "N", description = "Points along each side of the grid (default: 8192).")
    private int size = 8192;

    @Option(names = "--sweeps", paramLabel = "COUNT", description = "Sweeps before the flag is raised (default: 10).")
    private int sweeps = 10;

    @Option(
            names = "--consumers",
            paramLabel = "COUNT",
            description = "Each has a node of its own (default: 4, or one less than -n).")
    private @Nullable Integer consumers;

    @Option(names = "--repeat", paramLabel = "RUNS", description = "Report the median of so many jobs (default: 1).")
    private int repeats = 1;

    @Mixin
    private ResultOutput output;

    @Mixin
    private JobOptions job;

    @Override
    public Integer call() {
        output.check();
        int byNodes = job.spec().nodes() > 0 ? job.spec().nodes() - 1 : 4;
        FlushStudy study = FlushStudy.run(job.spec(), size, sweeps, consumers != null ? consumers : byNodes, repeats);
        output.give(study);
        return 0;
    }
}
