package dev.weft.apps.plan.goal;

import java.io.Serializable;
import java.util.List;

/**
 * What is wanted of one structure.
 *
 * @param gray a target's prescription or an organ's limit, over the whole course
 * @param weight of the structure's linear term; at 0 it has none, and claims no voxels
 * @param priority where structures overlap, the lowest number owns the voxels, and equal numbers share them
 * @param shield whether beams may shield this organ
 */
public record Aim(
        String structure, boolean isTarget, double gray, double weight, int priority, boolean shield, List<Goal> goals)
        implements Serializable {
    public static final int ORGAN_PRIORITY = 2;
    public static final int BODY_PRIORITY = 100;

    public Aim {
        goals = List.copyOf(goals);
    }

    /** A target whose goal is that 99% of it gets 95% of the prescription. */
    public static Aim target(String structure, double prescription) {
        return new Aim(
                structure,
                true,
                prescription,
                1,
                1,
                false,
                List.of(Goal.atLeast(Statistic.percent(99), 0.95 * prescription, 1)));
    }

    public static Aim organ(String structure, double limit, double weight, Goal... goals) {
        return new Aim(structure, false, limit, weight, ORGAN_PRIORITY, true, List.of(goals));
    }

    /** Whatever no other structure owns, held to half of the highest prescription. */
    public static Aim body(String structure, double highestPrescription) {
        return new Aim(structure, false, highestPrescription / 2, 1, BODY_PRIORITY, false, List.of());
    }

    public Aim withGoals(List<Goal> others) {
        return new Aim(structure, isTarget, gray, weight, priority, shield, others);
    }
}
