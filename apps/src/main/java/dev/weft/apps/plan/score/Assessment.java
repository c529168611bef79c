package dev.weft.apps.plan.score;

import dev.weft.BadInputException;
import dev.weft.apps.plan.goal.Aim;
import dev.weft.apps.plan.goal.Goal;
import dev.weft.apps.plan.goal.Goals;
import dev.weft.apps.plan.goal.Statistic;
import dev.weft.apps.plan.patient.Patient;
import dev.weft.apps.plan.patient.Structure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * How a dose does against the goals, on every voxel.
 *
 * @param structures those that have voxels, by name, whole even where they overlap
 * @param notes what makes a figure doubtful
 */
public record Assessment(
        double score, Map<String, StructureDose> structures, List<Outcome> outcomes, List<String> notes) {
    /** A target this many times off its prescription was probably given in another unit. */
    private static final double SUSPICIOUS_RATIO = 4;

    /** A goal, and the figure reached in Gy. */
    public record Outcome(String structure, Goal goal, double value) {
        public boolean isMet() {
            return goal.isMetBy(value);
        }
    }

    /** The dose is in Gy over the whole course, at every voxel of the patient's grid. */
    public static Assessment of(Patient patient, Goals goals, float[] dose) {
        if (dose.length != patient.grid().size()) {
            throw new IllegalArgumentException(
                    dose.length + " doses for " + patient.grid().size() + " voxels");
        }
        Map<String, StructureDose> structures = new LinkedHashMap<>();
        List<Outcome> outcomes = new ArrayList<>();
        List<String> notes = new ArrayList<>(patient.notes());
        BitSet body = patient.body().mask();
        Comparator<Structure> targetsFirst = Comparator.comparingDouble(structure -> goals.of(structure.name())
                .filter(Aim::isTarget)
                .map(aim -> -aim.gray())
                .orElse(structure == patient.body() ? 1.0 : 0));
        for (Structure structure :
                patient.structures().stream().sorted(targetsFirst).toList()) {
            String name = structure.name();
            if (structure.isEmpty()) {
                notes.add(name + " is empty, so it has no metrics and no part in the score");
                continue;
            }
            StructureDose doses = new StructureDose(structure, patient.grid(), dose);
            structures.put(name, doses);
            goals.of(name).ifPresent(aim -> {
                aim.goals().forEach(goal -> outcomes.add(new Outcome(name, goal, doses.get(goal.statistic()))));
                doubtUnit(aim, doses.get(Statistic.MEAN)).ifPresent(notes::add);
            });
            if (structure != patient.body()) {
                int voxels = structure.voxels().length;
                int unreached = voxels - doses.voxelsWithAtLeast(Float.MIN_VALUE);
                long outside = Arrays.stream(structure.voxels())
                        .filter(voxel -> !body.get(voxel))
                        .count();
                if (unreached > 0) {
                    notes.add(unreached + " of the " + voxels + " voxels of " + name
                            + " have no dose at all: they may lie outside the dose grid, and count as 0 Gy");
                }
                if (outside > voxels / 20) {
                    notes.add(outside + " of the " + voxels + " voxels of " + name + " lie outside the body");
                }
            }
        }
        return new Assessment(
                Score.of(patient, goals, dose),
                Collections.unmodifiableMap(structures),
                List.copyOf(outcomes),
                List.copyOf(notes));
    }

    private static Optional<String> doubtUnit(Aim aim, double mean) {
        if (!aim.isTarget() || (mean < aim.gray() * SUSPICIOUS_RATIO && mean > aim.gray() / SUSPICIOUS_RATIO)) {
            return Optional.empty();
        }
        return Optional.of(String.format(
                Locale.ROOT,
                "%s gets a mean of %.2f Gy for a prescription of %s Gy: %s",
                aim.structure(),
                mean,
                Statistic.plain(aim.gray()),
                mean > aim.gray() ? "is the dose in cGy?" : "is the dose that of one fraction?"));
    }

    /** The doses of a structure, by its exact name. */
    public StructureDose structure(String name) {
        StructureDose doses = structures.get(name);
        if (doses == null) {
            throw new BadInputException(
                    "no structure '" + name + "' has metrics; these do: " + String.join(", ", structures.keySet()));
        }
        return doses;
    }

    public List<Outcome> missed() {
        return outcomes.stream().filter(outcome -> !outcome.isMet()).toList();
    }
}
