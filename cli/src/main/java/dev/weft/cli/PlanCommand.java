package dev.weft.cli;

import dev.weft.BadInputException;
import dev.weft.Weft;
import dev.weft.apps.plan.PlanCase;
import dev.weft.apps.plan.PlanRun;
import dev.weft.apps.plan.file.Outputs;
import dev.weft.apps.plan.file.Summary;
import dev.weft.apps.plan.goal.GoalsFile;
import dev.weft.apps.plan.search.BeamOptions;
import dev.weft.apps.plan.search.FoundPlan;
import dev.weft.apps.plan.search.Planner;
import dev.weft.apps.plan.search.SearchOptions;
import dev.weft.common.Json;
import dev.weft.common.Style;
import dev.weft.common.Unit;
import dev.weft.launch.JobSpec;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "plan",
        description = "Choose photon beams and their weights by a genetic search. For research and teaching only.",
        footer =
                "%nExamples:%n  weft plan --demo --report plan.html%n  weft plan pt_100 --beams 9 -o plan.json --dose dose.nii.gz%n  weft plan pt_100 --evaluate pt_100/dose.csv --json")
final class PlanCommand implements Callable<Integer> {
    @Mixin
    private PlanOptions options;

    @Option(
            names = "--plans",
            paramLabel = "K",
            description = "Find K different plans. Further ones go to FILE-2 and so on.")
    private int plans = 1;

    @Option(
            names = {"-o", "--out"},
            paramLabel = "FILE",
            description = "Write the plan as JSON. Ctrl-C keeps the best one so far.")
    @Written
    private @Nullable Path out;

    @Option(names = "--dose", paramLabel = "FILE", description = "Write the dose as .nii, .nii.gz or OpenKBP's .csv.")
    @Written
    private @Nullable Path dose;

    @Option(names = "--report", paramLabel = "FILE", description = "Write a one-page HTML report.")
    @Written
    private @Nullable Path report;

    @Option(names = "--json", description = "Print the score and the metrics as JSON.")
    private boolean json;

    @Option(names = "--show-goals", description = "Print the goals as TOML, and stop.")
    private boolean showGoals;

    @Option(
            names = "--evaluate",
            paramLabel = "DOSE",
            description = "Score a dose (.nii, .nii.gz, .csv, .mat) or a plan (.json), with no search.")
    private @Nullable Path given;

    @Option(
            names = "--dose-unit",
            paramLabel = "Gy|cGy",
            description = "The unit of the dose to evaluate (default: Gy).")
    private @Nullable String unit;

    @Option(
            names = "--fractions",
            paramLabel = "N",
            description = "The dose to evaluate is that of one of N fractions.")
    private @Nullable Integer fractions;

    @Option(
            names = "--style",
            paramLabel = "memory|messages",
            description =
                    "Default: memory. With messages each node uses one thread, and by default each core is a node.")
    private Style style = Style.MEMORY;

    @Mixin
    private JobOptions job;

    @Override
    public Integer call() {
        if (showGoals) {
            System.out.print(GoalsFile.format(options.readCase().goals()));
            return 0;
        }
        if (given != null) {
            print(evaluate(given));
            return 0;
        }
        if (unit != null || fractions != null) {
            throw new BadInputException(
                    "--dose-unit and --fractions describe the dose given to --evaluate. Plans are in Gy over the whole course");
        }
        BeamOptions beams = options.beams();
        SearchOptions search = options.search(plans);
        JobSpec spec = job.spec();
        boolean rankPerCore = style == Style.MESSAGES && !job.isSized() && !spec.isOnOtherHosts();
        return job.run(
                rankPerCore ? spec.withNodes(Runtime.getRuntime().availableProcessors()) : spec,
                () -> Weft.spmd(world -> {
                    if (world.rank() == 0) {
                        print(new PlanRun(options.readCase(), new Outputs(out, dose, report), System.err)
                                .run(world, style, beams, search));
                    } else {
                        Planner.assist(world, style);
                    }
                }));
    }

    private Summary evaluate(Path file) {
        if (out != null) {
            throw new BadInputException("--evaluate makes no plan, so it takes no --out");
        }
        if (fractions != null && fractions < 1) {
            throw new BadInputException("--fractions must be at least 1, not " + fractions);
        }
        double factor =
                (unit == null ? 1 : Unit.GRAY.parse("--dose-unit", "1 " + unit)) * (fractions == null ? 1 : fractions);
        PlanCase planCase = options.readCase();
        Outputs outputs = new Outputs(null, dose, report);
        outputs.check(planCase.patient().grid(), 1, planCase.files());
        FoundPlan found = planCase.evaluate(file, factor);
        outputs.write(planCase.patient(), planCase.goals(), List.of(found));
        return Summary.of(planCase.patient(), found);
    }

    private void print(Summary summary) {
        if (json) {
            Json.print(summary);
        } else {
            System.out.print(summary.text());
        }
    }
}
