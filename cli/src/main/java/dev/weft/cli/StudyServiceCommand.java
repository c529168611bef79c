package dev.weft.cli;

import dev.weft.BadInputException;
import dev.weft.apps.kernels.ProblemClass;
import dev.weft.common.Unit;
import dev.weft.study.service.ServiceStudy;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "service",
        description =
                "Time EP on 2x1, 4x1, 1x2 and 2x2 nodes by threads, with a service thread that polls and with one that rests.",
        footer = "%nExample:%n  weft study service --class B --engine mpi")
final class StudyServiceCommand implements Callable<Integer> {
    @Option(names = "--class", paramLabel = "S|W|A|B", description = "EP's size (default: A).")
    private ProblemClass size = ProblemClass.A;

    @Option(names = "--warm-up", paramLabel = "TIME", description = "Untimed rehearsal in each job (default: 2s).")
    private String warmUp = "2s";

    @Option(names = "--repeat", paramLabel = "RUNS", description = "Report the median of so many jobs (default: 1).")
    private int repeats = 1;

    @Mixin
    private ResultOutput output;

    @Mixin
    private JobOptions job;

    @Override
    public Integer call() {
        output.check();
        if (job.isSized()) {
            throw new BadInputException("this study sets the nodes and threads itself; leave out -n and -t");
        }
        ServiceStudy study = ServiceStudy.run(job.spec(), size, Unit.SECONDS.parse("--warm-up", warmUp), repeats);
        output.give(study);
        return 0;
    }
}
