package dev.weft.study.plan;

import dev.weft.Weft;
import dev.weft.apps.plan.PlanCase;
import dev.weft.apps.plan.dose.Plan;
import dev.weft.apps.plan.patient.Phantom;
import dev.weft.apps.plan.search.BeamOptions;
import dev.weft.apps.plan.search.Planner;
import dev.weft.apps.plan.search.SearchOptions;
import dev.weft.common.Json;
import dev.weft.common.Style;
import dev.weft.common.report.Page;
import dev.weft.common.report.Presentable;
import dev.weft.launch.JobSpec;
import dev.weft.launch.Program;
import dev.weft.message.Communicator;
import dev.weft.study.scaling.Configuration;
import dev.weft.study.scaling.Measurement;
import dev.weft.study.scaling.Sample;
import dev.weft.study.scaling.Scaling;
import dev.weft.study.scaling.ScalingReport;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The speed-up, bytes and waiting of one planning job, by style and node count.
 *
 * @param source a case, or null for the phantom
 * @param warm whether the same search first runs untimed, while the JIT compiles
 */
public record PlanStudy(
        @Nullable String source,
        @Nullable Phantom phantom,
        @Nullable String goals,
        BeamOptions beams,
        SearchOptions search,
        boolean warm) {
    private static final int WARM_UPS = 2;

    private static final String[] VALUES = {"score", "generations"};

    /** One row for each style and node count. */
    public record Findings(String notice, List<Measurement> runs) implements Presentable {
        /** Every run must have found the same plan. */
        public Findings {
            if (runs.stream().map(Measurement::values).distinct().count() > 1) {
                throw new IllegalStateException("one seed gave different plans: " + runs);
            }
        }

        @Override
        public String text() {
            return ScalingReport.text(ScalingReport.table(runs, VALUES), runs);
        }

        @Override
        public Page page() {
            Page page = new Page("Radiotherapy planning: shared memory against messages")
                    .note(notice)
                    .paragraph(
                            "Each run computes the candidate beams, searches, polishes and scores the same plan. Reading the case is not timed.");
            return ScalingReport.addTo(page, runs, VALUES);
        }
    }

    /** Every node has one thread, as a rank has with messages. */
    public Findings measure(JobSpec job, List<Integer> nodeCounts, int repeats) {
        String study = Json.line(this);
        return new Findings(
                Plan.NOTICE,
                Scaling.measure(
                        job,
                        Configuration.ofBothStyles(nodeCounts, 1),
                        repeats,
                        run -> Program.ofOwn(
                                PlanStudy.class, List.of(run.style().name(), study))));
    }

    /** What each rank runs. Its arguments are the style, and the study as JSON. */
    public static void main(String[] arguments) {
        Style style = Style.valueOf(arguments[0]);
        PlanStudy study = Json.MAPPER.readValue(arguments[1], PlanStudy.class);
        Weft.spmd(world -> {
            if (world.rank() == 0) {
                study.time(world, style).print();
            } else {
                for (int run = study.warm ? WARM_UPS + 1 : 1; run > 0; run--) {
                    Planner.assist(world, style);
                }
            }
        });
    }

    private Sample time(Communicator world, Style style) {
        PlanCase planCase =
                PlanCase.read(source == null ? null : Path.of(source), phantom, goals == null ? null : Path.of(goals));
        for (int run = 0; warm && run < WARM_UPS; run++) {
            planCase.planner(beams, search).plan(world, style);
        }
        long start = System.nanoTime();
        Planner.Result result = planCase.planner(beams, search).plan(world, style);
        return Sample.of(
                        (System.nanoTime() - start) / 1e9,
                        (double) result.traffic().bytes(),
                        result.traffic().waitSeconds())
                .with("score", result.best().assessment().score())
                .with("generations", result.best().history().size());
    }
}
