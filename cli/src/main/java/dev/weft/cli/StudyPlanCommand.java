package dev.weft.cli;

import dev.weft.study.plan.PlanStudy;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "plan",
        description = "Measure the speed-up, bytes and waiting of radiotherapy planning, by style and node count.",
        footer = "%nExample:%n  weft study plan --demo --node-counts 1,2,4 --report study.html")
final class StudyPlanCommand implements Callable<Integer> {
    @Mixin
    private PlanOptions options;

    @Option(
            names = "--node-counts",
            split = ",",
            paramLabel = "NODES",
            description = "Each node has one thread. Default: 1 and the value of -n, or 1,2.")
    private @Nullable List<Integer> nodeCounts;

    @Option(names = "--repeat", paramLabel = "RUNS", description = "Report the median of so many runs (default: 1).")
    private int repeats = 1;

    @Option(names = "--cold", description = "Time the first search in each JVM, with no warm-up.")
    private boolean cold;

    @Mixin
    private ResultOutput output;

    @Mixin
    private JobOptions job;

    @Override
    public Integer call() {
        output.check();
        PlanStudy study = new PlanStudy(
                text(options.source), options.phantom, text(options.goals), options.beams(), options.search(1), !cold);
        PlanStudy.Findings findings = study.measure(
                job.spec(),
                nodeCounts != null
                        ? nodeCounts
                        : List.of(1, Math.max(2, job.spec().nodeCount())),
                repeats);
        output.give(findings);
        return 0;
    }

    private static @Nullable String text(@Nullable Path file) {
        return file == null ? null : file.toAbsolutePath().toString();
    }
}
