package dev.weft.apps.plan.patient;

import dev.weft.apps.plan.goal.Aim;
import dev.weft.apps.plan.goal.Goal;
import dev.weft.apps.plan.goal.Goals;
import dev.weft.apps.plan.goal.Statistic;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.Cell;
import us.hebi.matlab.mat.types.Struct;

/** One structure's objectives in a matRad file. Their penalties become weights, relative to the largest of a target. */
record MatRadObjectives(String structure, boolean isTarget, int priority, Array objectives) {
    static Goals toGoals(List<MatRadObjectives> rows, String body, List<String> notes) {
        double unit = rows.stream()
                .filter(MatRadObjectives::isTarget)
                .flatMap(MatRadObjectives::entries)
                .mapToDouble(entry -> penalty(entry, 0))
                .filter(penalty -> penalty > 0)
                .max()
                .orElse(1);
        List<Aim> aims = new ArrayList<>();
        rows.forEach(row -> row.toAim(unit, !row.structure.equals(body), notes).ifPresent(aims::add));
        Goals stated = new Goals(aims);
        if (stated.of(body).isEmpty()) {
            aims.add(Aim.body(body, stated.highestPrescription()));
        }
        return new Goals(aims);
    }

    private Stream<Struct> entries() {
        return objectives instanceof Cell list
                ? IntStream.range(0, list.getNumElements())
                        .<Array>mapToObj(list::get)
                        .filter(entry -> entry instanceof Struct struct
                                && struct.getFieldNames().contains("className"))
                        .map(Struct.class::cast)
                : Stream.empty();
    }

    private Optional<Aim> toAim(double unit, boolean mayShield, List<String> notes) {
        if (entries().count() < objectives.getNumElements()) {
            notes.add(structure + " has objectives in an older form, which were left out");
        }
        double gray = 0;
        double weight = 0;
        List<Goal> goals = new ArrayList<>();
        for (Struct entry : entries().toList()) {
            String kind = entry.getChar("className").getString().replaceFirst(".*matRad_", "");
            Cell parameters = entry.getCell("parameters");
            double penalty = penalty(entry, unit) / unit;
            boolean setsLevel = weight == 0
                    && (isTarget
                                    ? List.of("SquaredDeviation", "SquaredUnderdosing")
                                    : List.of("SquaredDeviation", "SquaredOverdosing", "MeanDose"))
                            .contains(kind);
            if (setsLevel) {
                gray = number(parameters, 0);
                weight = penalty;
                continue;
            }
            switch (kind) {
                case "SquaredOverdosing" ->
                    goals.add(Goal.atMost(Statistic.percent(2), number(parameters, 0), penalty));
                case "SquaredUnderdosing" ->
                    goals.add(Goal.atLeast(Statistic.percent(98), number(parameters, 0), penalty));
                case "MeanDose" -> goals.add(Goal.atMost(Statistic.MEAN, number(parameters, 0), penalty));
                case "MinDVH", "MaxDVH" ->
                    goals.add(new Goal(
                            Statistic.percent(number(parameters, 1)),
                            kind.equals("MinDVH"),
                            number(parameters, 0),
                            penalty));
                case "MinMaxDose" -> addRange(goals, Statistic.MINIMUM, Statistic.MAXIMUM, parameters);
                case "MinMaxMeanDose" -> addRange(goals, Statistic.MEAN, Statistic.MEAN, parameters);
                default ->
                    notes.add("the objective " + kind + " of " + structure
                            + " has no counterpart here, and was left out");
            }
        }
        if (isTarget && gray > 0) {
            goals.addAll(Aim.target(structure, gray).goals());
            return Optional.of(new Aim(structure, true, gray, weight, priority, false, goals));
        }
        if (isTarget) {
            notes.add("the target " + structure + " has no prescription; a file of goals can give it one");
        }
        return weight == 0 && goals.isEmpty()
                ? Optional.empty()
                : Optional.of(new Aim(structure, false, gray, weight, priority, mayShield && !isTarget, goals));
    }

    private static void addRange(List<Goal> goals, Statistic lower, Statistic upper, Cell parameters) {
        if (number(parameters, 0) > 0) {
            goals.add(Goal.atLeast(lower, number(parameters, 0), 1));
        }
        if (Double.isFinite(number(parameters, 1))) {
            goals.add(Goal.atMost(upper, number(parameters, 1), 1));
        }
    }

    private static double number(Cell parameters, int index) {
        return index < parameters.getNumElements() ? parameters.getMatrix(index).getDouble(0) : 0;
    }

    private static double penalty(Struct entry, double otherwise) {
        return entry.getFieldNames().contains("penalty")
                ? entry.getMatrix("penalty").getDouble(0)
                : otherwise;
    }
}
