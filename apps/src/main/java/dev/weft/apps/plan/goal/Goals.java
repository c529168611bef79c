package dev.weft.apps.plan.goal;

import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The aims of a plan. A structure without one is only reported. */
public record Goals(List<Aim> aims) implements Serializable {
    public Goals {
        aims = List.copyOf(aims);
    }

    public Optional<Aim> of(String structure) {
        return aims.stream().filter(aim -> aim.structure().equals(structure)).findFirst();
    }

    /** The highest prescription comes first. */
    public List<Aim> targets() {
        return aims.stream()
                .filter(Aim::isTarget)
                .sorted(Comparator.comparingDouble(Aim::gray).reversed())
                .toList();
    }

    /** In Gy, or 0 without a target. */
    public double highestPrescription() {
        return targets().stream().mapToDouble(Aim::gray).max().orElse(0);
    }

    /** Without dose-volume and mean goals, which leaves a linear programme for each set of beams. */
    public Goals linearTermsOnly() {
        return new Goals(aims.stream().map(aim -> aim.withGoals(List.of())).toList());
    }
}
