package dev.weft.apps.plan;

import static java.util.Objects.requireNonNull;

import dev.weft.BadInputException;
import dev.weft.apps.plan.dose.Plan;
import dev.weft.apps.plan.file.DoseFile;
import dev.weft.apps.plan.file.PlanFile;
import dev.weft.apps.plan.goal.Goals;
import dev.weft.apps.plan.patient.Patient;
import dev.weft.apps.plan.patient.Phantom;
import dev.weft.apps.plan.patient.Point;
import dev.weft.apps.plan.score.Assessment;
import dev.weft.apps.plan.search.BeamOptions;
import dev.weft.apps.plan.search.FoundPlan;
import dev.weft.apps.plan.search.Planner;
import dev.weft.apps.plan.search.SearchOptions;
import dev.weft.common.InputFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A patient with the goals to plan for, and the files that they came from. */
public record PlanCase(Patient patient, Goals goals, List<Path> files) {
    /** From an OpenKBP folder or a matRad file, or else a phantom, with its goals changed by a TOML file if there is one. */
    public static PlanCase read(@Nullable Path source, @Nullable Phantom phantom, @Nullable Path goals) {
        if ((source == null) == (phantom == null)) {
            throw new BadInputException("give either a case (an OpenKBP folder or a matRad .mat file) or --demo");
        }
        Patient patient =
                source != null ? Patient.read(source) : requireNonNull(phantom).patient();
        return new PlanCase(
                patient,
                goals == null ? patient.defaultGoals() : patient.readGoals(goals),
                Stream.of(source, goals).filter(Objects::nonNull).toList());
    }

    /** Scores a stored plan, or a dose whose values a factor turns into Gy over the course. A dose has a plan without beams. */
    public FoundPlan evaluate(Path file, double factor) {
        boolean isPlan = InputFile.endsIn(file, ".json");
        if (isPlan && factor != 1) {
            throw new BadInputException(
                    "a plan's weights are in Gy over the course already, so it takes no unit or fractions");
        }
        Plan plan = isPlan ? PlanFile.read(file) : new Plan(patient.grid(), new Point(0, 0, 0), List.of());
        float[] dose = isPlan ? plan.dose(patient) : DoseFile.read(file, patient.grid(), factor);
        return new FoundPlan(plan, dose, Assessment.of(patient, goals, dose), List.of());
    }

    public Planner planner(BeamOptions beams, SearchOptions search) {
        return new Planner(patient, goals, beams, search);
    }
}
