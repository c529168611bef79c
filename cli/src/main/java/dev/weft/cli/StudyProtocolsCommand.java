package dev.weft.cli;

import dev.weft.BadInputException;
import dev.weft.Weft;
import dev.weft.common.Json;
import dev.weft.common.OutputFile;
import dev.weft.common.Unit;
import dev.weft.job.ProcessNode;
import dev.weft.job.Settings;
import dev.weft.launch.JobSpec;
import dev.weft.message.Communicator;
import dev.weft.study.protocols.Design;
import dev.weft.study.protocols.Results;
import dev.weft.study.protocols.Rounds;
import dev.weft.study.protocols.Selection;
import dev.weft.study.protocols.Size;
import dev.weft.study.protocols.StudyReport;
import dev.weft.study.protocols.Trial;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "protocols",
        description =
                "Time the shallow-water model under every algorithm and protocol (Worley's experiments A, B and C), and write a report. The same command resumes an interrupted study.",
        footer =
                "%nExamples:%n  weft study protocols -o local.jsonl%n  weft study protocols -o mpi.jsonl --engine mpi%n  weft study protocols --from local.jsonl mpi.jsonl --report both.html")
final class StudyProtocolsCommand implements Callable<Integer> {
    private static final int MOST_RANKS_BY_DEFAULT = 16;

    @Option(
            names = {"-o", "--out"},
            paramLabel = "FILE",
            description = "The results, saved as they come (default: ${DEFAULT-VALUE}).")
    @Written
    private Path output = Path.of("protocols.jsonl");

    @Option(
            names = "--report",
            paramLabel = "FILE",
            description = "The HTML page (default: the name of the results, with .html).")
    @Written
    private @Nullable Path report;

    @Option(
            names = "--from",
            arity = "1..*",
            paramLabel = "FILE",
            description = "Measure nothing; report on these results, and compare them.")
    private List<Path> from = new ArrayList<>();

    @Option(names = "--experiments", split = ",", paramLabel = "A|B|C", description = "Default: all three.")
    private List<Trial.Experiment> experiments = new ArrayList<>();

    @Option(
            names = "--algorithms",
            split = ",",
            paramLabel = "NAME",
            description = "Such as dfft,ringsum (default: all).")
    private List<String> algorithms = new ArrayList<>();

    @Option(
            names = "--size",
            paramLabel = "SIZE",
            description = "The size per process, as a problem on a grid (default: T42L16@8x8).")
    private @Nullable String size;

    @Option(names = "--published", description = "The published grids and sizes, on 8 to 64 ranks.")
    private boolean published;

    @Option(names = "--repeat", paramLabel = "N", description = "Runs of each protocol (default: ${DEFAULT-VALUE}).")
    private int repeats = 9;

    @Option(
            names = "--warm-up",
            paramLabel = "TIME",
            description = "Each job's least warm-up (default: ${DEFAULT-VALUE}).")
    private String warmUp = "2s";

    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    @Mixin
    private JobOptions job;

    @Override
    public Integer call() {
        if (!from.isEmpty()) {
            report(from.stream().distinct().toList());
            return 0;
        }
        Selection selection = new Selection(experiments, algorithms, repeats);
        double warmUpSeconds = Unit.SECONDS.parse("--warm-up", warmUp);
        JobSpec spec = job.spec();
        if (published && (size != null || spec.nodes() > 0)) {
            throw new BadInputException("--published sets the sizes and the ranks itself; leave out --size and -n");
        }
        if (ProcessNode.isPartOfJob()) {
            return job.run(() -> Weft.spmd(world -> onRank(world, selection, warmUpSeconds)));
        }
        int ranks = spec.nodes() > 0
                ? spec.nodes()
                : Math.max(
                        2,
                        spec.isOnOtherHosts()
                                ? spec.nodeCount()
                                : Integer.highestOneBit(Math.min(
                                        MOST_RANKS_BY_DEFAULT,
                                        Runtime.getRuntime().availableProcessors())));
        for (int count : selection.unfinishedRanks(open(launch(spec), ranks))) {
            int status = job.run(spec.withNodes(count), () -> {});
            if (status != 0) {
                return status;
            }
        }
        report(List.of(output));
        return 0;
    }

    /** Under the user's own mpiexec or srun, rank 0 also does what the launcher would. */
    private void onRank(Communicator world, Selection selection, double warmUpSeconds) {
        boolean leads = world.rank() == 0 && System.getProperty(Settings.LAUNCHER) == null;
        if (leads) {
            open("ranks that mpiexec or srun started", world.size());
        }
        Rounds.run(world, output, selection, warmUpSeconds);
        if (leads) {
            report(List.of(output));
        }
    }

    private Results open(String launch, int ranks) {
        page(List.of(output));
        List<Trial> trials =
                published ? Design.published() : Design.fitted(ranks, Size.parse(size == null ? "T42L16@8x8" : size));
        return Results.open(output, launch, trials);
    }

    private static String launch(JobSpec spec) {
        return !spec.usesMpi()
                ? "the local engine"
                : Objects.requireNonNullElse(spec.mpiexec(), "mpiexec")
                        + (spec.isOnOtherHosts() ? " on " + spec.hostCount() + " hosts" : "");
    }

    private Path page(List<Path> files) {
        Path first = files.getFirst();
        Path page = report != null
                ? report
                : files.size() > 1
                        ? Path.of("protocols.html")
                        : first.resolveSibling(
                                String.valueOf(first.getFileName()).replaceFirst("\\.jsonl?$", "") + ".html");
        OutputFile.check(List.of(page), files);
        return page;
    }

    private void report(List<Path> files) {
        StudyReport study = new StudyReport(files.stream().map(Results::read).toList());
        Path page = page(files);
        study.page().write(page);
        System.err.println("Wrote " + page);
        if (json) {
            Json.print(study.findings());
        } else {
            System.out.print(study);
        }
    }
}
