package dev.weft.apps.plan;

import dev.weft.Registration;
import dev.weft.Weft;
import dev.weft.apps.plan.dose.Plan;
import dev.weft.apps.plan.file.Outputs;
import dev.weft.apps.plan.file.Summary;
import dev.weft.apps.plan.patient.Patient;
import dev.weft.apps.plan.search.BeamOptions;
import dev.weft.apps.plan.search.FoundPlan;
import dev.weft.apps.plan.search.Generation;
import dev.weft.apps.plan.search.Planner;
import dev.weft.apps.plan.search.SearchOptions;
import dev.weft.common.Style;
import dev.weft.message.Communicator;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Rank 0's part of {@code weft plan}: it shows progress, keeps the best plan if the job is stopped, and writes the files. */
public final class PlanRun implements Planner.Listener {
    private static final long LINE_NANOS = 1_000_000_000L;

    private final PlanCase planCase;
    private final Outputs outputs;
    private final PrintStream progress;
    private volatile @Nullable Supplier<Plan> bestSoFar;
    private long lastLine = System.nanoTime() - LINE_NANOS;

    public PlanRun(PlanCase planCase, Outputs outputs, PrintStream progress) {
        this.planCase = planCase;
        this.outputs = outputs;
        this.progress = progress;
    }

    /** The other ranks call {@link Planner#assist}. */
    public Summary run(Communicator world, Style style, BeamOptions beams, SearchOptions search) {
        Patient patient = planCase.patient();
        outputs.check(patient.grid(), search.plans(), planCase.files());
        Planner planner = planCase.planner(beams, search).listen(this);
        progress.println("computing " + planner.candidates().count() + " candidate beams from "
                + planner.candidates().directions().size() + " directions");
        // It stays open if an exception leaves, so that a failure keeps the plan too.
        Registration rescue = Weft.onAbort(this::keepBest);
        List<FoundPlan> plans = planner.plan(world, style).plans();
        outputs.write(patient, planCase.goals(), plans);
        rescue.close();
        if (plans.size() < search.plans()) {
            progress.println("found only " + plans.size() + " of " + search.plans() + " plans that differ enough");
        }
        return Summary.of(patient, plans);
    }

    @Override
    public void onGeneration(int search, Generation generation, Supplier<Plan> best) {
        bestSoFar = best;
        // The number of generations is not known ahead, so there is no bar to fill.
        if (System.nanoTime() - lastLine >= LINE_NANOS) {
            lastLine = System.nanoTime();
            progress.println(String.format(
                    Locale.ROOT,
                    "%sgeneration %d: best score %.3f, median %.3f",
                    search == 1 ? "" : "search " + search + ", ",
                    generation.number(),
                    generation.best(),
                    generation.median()));
        }
    }

    private void keepBest() {
        Supplier<Plan> best = bestSoFar;
        progress.println(
                best == null
                        ? "stopped before the first plan"
                        : "stopped: the best plan so far is in "
                                + outputs.writeUnfinished(planCase.patient(), best.get()));
    }
}
