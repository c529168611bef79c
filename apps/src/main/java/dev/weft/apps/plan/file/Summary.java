package dev.weft.apps.plan.file;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.weft.apps.plan.dose.Plan;
import dev.weft.apps.plan.dose.Wedge;
import dev.weft.apps.plan.goal.Statistic;
import dev.weft.apps.plan.patient.Patient;
import dev.weft.apps.plan.score.Assessment;
import dev.weft.apps.plan.score.StructureDose;
import dev.weft.apps.plan.search.FoundPlan;
import dev.weft.common.Table;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A dose's figures, for JSON, a terminal and the report. Doses are in Gy over the course, on whole structures. */
public record Summary(
        String notice,
        String patient,
        double score,
        Map<String, Metrics> structures,
        List<GoalLine> goals,
        List<PlanFile.StoredBeam> beams,
        int generations,
        List<String> notes,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Summary> alternatives) {

    /** One structure. {@code d01cc} is the least dose of its hottest 0.1 cc. */
    public record Metrics(double cc, double mean, double d99, double d95, double d01cc, double min, double max) {
        static Metrics of(StructureDose dose) {
            return new Metrics(
                    dose.cc(),
                    dose.get(Statistic.MEAN),
                    dose.get(Statistic.percent(99)),
                    dose.get(Statistic.percent(95)),
                    dose.get(Statistic.cc(0.1)),
                    dose.get(Statistic.MINIMUM),
                    dose.get(Statistic.MAXIMUM));
        }
    }

    /** One goal, and the figure reached. */
    public record GoalLine(String structure, String goal, double value, boolean met) {}

    public static Summary of(Patient patient, FoundPlan found) {
        Assessment assessment = found.assessment();
        Map<String, Metrics> structures = new LinkedHashMap<>();
        assessment.structures().forEach((name, dose) -> structures.put(name, Metrics.of(dose)));
        List<GoalLine> goals = assessment.outcomes().stream()
                .map(outcome ->
                        new GoalLine(outcome.structure(), outcome.goal().toString(), outcome.value(), outcome.isMet()))
                .toList();
        return new Summary(
                Plan.NOTICE,
                patient.name(),
                assessment.score(),
                structures,
                goals,
                found.plan().beams().stream()
                        .map(beam -> PlanFile.StoredBeam.of(beam, false))
                        .toList(),
                found.history().size(),
                assessment.notes(),
                List.of());
    }

    /** The first plan, with the others as its alternatives. */
    public static Summary of(Patient patient, List<FoundPlan> plans) {
        Summary best = of(patient, plans.getFirst());
        return new Summary(
                best.notice,
                best.patient,
                best.score,
                best.structures,
                best.goals,
                best.beams,
                best.generations,
                best.notes,
                plans.stream().skip(1).map(other -> of(patient, other)).toList());
    }

    String headline() {
        List<String> missed = goals.stream()
                .filter(goal -> !goal.met)
                .map(goal -> goal.structure + " " + goal.goal)
                .toList();
        return String.format(
                Locale.ROOT,
                "Score %.3f (lower is better)%s. Goals met: %d of %d%s.",
                score,
                generations == 0 ? "" : " after " + generations + " generations",
                goals.size() - missed.size(),
                goals.size(),
                missed.isEmpty() ? "" : "; missed: " + String.join(", ", missed));
    }

    Table goalTable() {
        Table table = new Table("structure", "goal", "reached, Gy", "outcome");
        goals.forEach(goal -> table.add(goal.structure, goal.goal, gray(goal.value), goal.met ? "met" : "MISSED"));
        return table;
    }

    Table structureTable() {
        Table table = new Table("Gy, whole course", "cc", "mean", "min", "D99", "D95", "D0.1cc", "max");
        structures.forEach((name, one) -> table.add(
                name,
                String.format(Locale.ROOT, "%.1f", one.cc),
                gray(one.mean),
                gray(one.min),
                gray(one.d99),
                gray(one.d95),
                gray(one.d01cc),
                gray(one.max)));
        return table;
    }

    Table beamTable() {
        Table table = new Table("shape", "gantry", "couch", "MV", "wedge", "weight");
        beams.stream()
                .sorted(Comparator.comparingDouble(PlanFile.StoredBeam::gantry))
                .forEach(beam -> table.add(
                        beam.shape(),
                        Statistic.plain(beam.gantry()),
                        Statistic.plain(beam.couch()),
                        beam.megavolts(),
                        new Wedge(beam.wedge(), beam.heel()),
                        gray(beam.weight())));
        return table;
    }

    private static String gray(double value) {
        return String.format(Locale.ROOT, "%.2f", value);
    }

    public String text() {
        StringJoiner parts = new StringJoiner("\n");
        parts.add(patient + ". " + notice + "\n");
        addTables(parts);
        for (int i = 0; i < alternatives.size(); i++) {
            alternatives.get(i).addTables(parts.add("Plan " + (i + 2) + "\n"));
        }
        return parts + notes.stream().map(note -> "Note: " + note + ".\n").collect(Collectors.joining());
    }

    private void addTables(StringJoiner parts) {
        Stream.of(beamTable(), structureTable(), goalTable())
                .filter(table -> !table.rows().isEmpty())
                .forEach(table -> parts.add(table.toString()));
        parts.add(headline() + "\n");
    }
}
