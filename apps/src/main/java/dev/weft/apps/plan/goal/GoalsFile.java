package dev.weft.apps.plan.goal;

import dev.weft.BadInputException;
import dev.weft.common.InputFile;
import dev.weft.common.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.toml.TomlMapper;

/** Goals as TOML. What a file says of a structure replaces the case's default, key by key. */
public final class GoalsFile {
    private static final int VERSION = 1;
    private static final int MOST_MEBIBYTES = 1;
    /** A course of several fractions prescribes more than this, in Gy. */
    private static final double LEAST_COURSE = 5;

    private static final List<String> FILE_KEYS = List.of("version", "fractions", "defaults", "structures");
    private static final List<String> STRUCTURE_KEYS =
            List.of("prescription", "limit", "weight", "priority", "shield", "goals", "ignore");

    private final int fractions;
    private final GoalText text;

    private GoalsFile(int fractions) {
        this.fractions = fractions;
        this.text = new GoalText(fractions);
    }

    /** {@code names} gives the case's spelling of a structure's name, or refuses it. */
    public static Goals read(Path file, Goals defaults, UnaryOperator<String> names) {
        String toml = InputFile.text(file, MOST_MEBIBYTES);
        try {
            return parse(toml, defaults, names);
        } catch (BadInputException cause) {
            throw new BadInputException(file + ": " + cause.getMessage(), cause);
        }
    }

    /** As {@link #read}, from the file's text. */
    public static Goals parse(String toml, Goals defaults, UnaryOperator<String> names) {
        JsonNode root;
        try {
            root = new TomlMapper().readTree(toml);
        } catch (JacksonException cause) {
            throw new BadInputException(
                    "not TOML"
                            + (cause.getLocation() == null
                                    ? ""
                                    : " at line " + cause.getLocation().getLineNr()) + ": "
                            + cause.getOriginalMessage(),
                    cause);
        }
        requireKeys(root, "the file", FILE_KEYS);
        if (count(root, "version", VERSION) != VERSION) {
            throw new BadInputException(
                    "goals of version " + root.get("version") + " are unknown; this Weft reads version " + VERSION);
        }
        GoalsFile reader = new GoalsFile(count(root, "fractions", 0));
        Map<String, Aim> aims = new LinkedHashMap<>();
        if (flag(root, "defaults", true)) {
            defaults.aims().forEach(aim -> aims.put(aim.structure(), aim));
        }
        if (root.has("structures") && !root.get("structures").isObject()) {
            throw new BadInputException("give each structure a table of its own, such as [structures.PTV70]");
        }
        Map<String, JsonNode> tables = new LinkedHashMap<>();
        for (Map.Entry<String, JsonNode> entry : root.path("structures").properties()) {
            String name = names.apply(entry.getKey());
            requireKeys(entry.getValue(), name, STRUCTURE_KEYS);
            if (tables.put(name, entry.getValue()) != null) {
                throw new BadInputException(name + " appears twice");
            }
        }
        tables.forEach((name, table) ->
                aims.compute(name, (_, old) -> flag(table, "ignore", false) ? null : reader.aim(name, table, old)));
        // An organ's percentages refer to the highest prescription, which is known only now.
        double highest = new Goals(List.copyOf(aims.values())).highestPrescription();
        tables.forEach((name, table) -> aims.computeIfPresent(
                name,
                (_, aim) -> table.has("goals")
                        ? aim.withGoals(reader.goals(name, table.get("goals"), aim.isTarget() ? aim.gray() : highest))
                        : aim));
        return new Goals(List.copyOf(aims.values()));
    }

    private Aim aim(String name, JsonNode table, @Nullable Aim old) {
        Aim base = old != null ? old : Aim.organ(name, 0, 0);
        if (table.has("prescription") && table.has("limit")) {
            throw new BadInputException(
                    name + " has both a prescription and a limit; a target takes the first, an organ the second");
        } else if (table.has("prescription")) {
            double gray = prescription(name, table.get("prescription"));
            base = base.isTarget() ? rescaled(base, gray) : Aim.target(name, gray);
        } else if (table.has("limit")) {
            double gray = text.dose("the limit of " + name, scalar(table.get("limit")));
            base = base.isTarget()
                    ? Aim.organ(name, gray, 1)
                    : new Aim(
                            name,
                            false,
                            gray,
                            base.weight() > 0 ? base.weight() : 1,
                            base.priority(),
                            base.shield(),
                            base.goals());
        } else if (old == null && table.has("weight")) {
            throw new BadInputException(name + " has a weight, but no prescription or limit for it to weigh");
        }
        return new Aim(
                name,
                base.isTarget(),
                base.gray(),
                weight(name, table, base.weight()),
                count(table, "priority", base.priority()),
                flag(table, "shield", base.shield()),
                base.goals());
    }

    private static Aim rescaled(Aim target, double gray) {
        List<Goal> goals = target.goals().stream()
                .map(goal ->
                        new Goal(goal.statistic(), goal.atLeast(), goal.gray() * gray / target.gray(), goal.weight()))
                .toList();
        return new Aim(target.structure(), true, gray, target.weight(), target.priority(), false, goals);
    }

    private double prescription(String name, JsonNode value) {
        double gray = text.dose("the prescription of " + name, scalar(value));
        if (gray == 0 || (gray < LEAST_COURSE && fractions != 1)) {
            throw new BadInputException(
                    "the prescription of " + name + " is " + Statistic.plain(gray)
                            + " Gy for the whole course. If that is one fraction, write \"2 Gy/fraction\" and fractions = 35; if it is all, set fractions = 1");
        }
        return gray;
    }

    private List<Goal> goals(String name, JsonNode list, double prescription) {
        List<Goal> goals = new ArrayList<>();
        for (JsonNode item : list.isArray() ? list : List.of(list)) {
            if (item.isObject()) {
                requireKeys(item, "a goal of " + name, List.of("goal", "weight"));
            }
            goals.add(text.goal(
                    "the goal of " + name,
                    scalar(item.isObject() ? item.path("goal") : item),
                    prescription,
                    weight(name, item, 1)));
        }
        return goals;
    }

    private static String scalar(JsonNode value) {
        return value.isString() ? value.asString() : value.toString();
    }

    private static double weight(String name, JsonNode table, double otherwise) {
        JsonNode value = table.get("weight");
        if (value != null && !(value.isNumber() && value.asDouble() >= 0 && value.asDouble() <= 1e6)) {
            throw new BadInputException("a weight of " + name + " must be a number from 0 to 1000000, not " + value);
        }
        return value == null ? otherwise : value.asDouble();
    }

    private static int count(JsonNode table, String key, int otherwise) {
        JsonNode value = table.get(key);
        if (value != null && !(value.isInt() && value.asInt() >= 0)) {
            throw new BadInputException(key + " must be a whole number that is not negative, not " + value);
        }
        return value == null ? otherwise : value.asInt();
    }

    private static boolean flag(JsonNode table, String key, boolean otherwise) {
        JsonNode value = table.get(key);
        if (value != null && !value.isBoolean()) {
            throw new BadInputException(key + " must be true or false, not " + value);
        }
        return value == null ? otherwise : value.asBoolean();
    }

    private static void requireKeys(JsonNode table, String what, List<String> known) {
        if (!table.isObject()) {
            throw new BadInputException(what + " must be a table with some of the keys " + String.join(", ", known));
        }
        for (String key : table.propertyNames()) {
            if (!known.contains(key)) {
                throw new BadInputException(
                        what + " has the unknown key '" + key + "'; its keys are " + String.join(", ", known));
            }
        }
    }

    /** A file that reads back as these goals, for a user to start from. */
    public static String format(Goals goals) {
        StringBuilder toml = new StringBuilder("version = " + VERSION + "\ndefaults = false\n");
        if (goals.targets().stream().anyMatch(target -> target.gray() < LEAST_COURSE)) {
            toml.append("fractions = 1\n");
        }
        for (Aim aim : goals.aims()) {
            toml.append("\n[structures.%s]\n%s = \"%s Gy\"\nweight = %s\npriority = %s\n"
                    .formatted(
                            Json.MAPPER.writeValueAsString(aim.structure()),
                            aim.isTarget() ? "prescription" : "limit",
                            Statistic.plain(aim.gray()),
                            Statistic.plain(aim.weight()),
                            aim.priority()));
            toml.append(aim.isTarget() ? "" : "shield = " + aim.shield() + "\n");
            toml.append(aim.goals().stream()
                    .map(goal -> "{ goal = \"" + goal + "\", weight = " + Statistic.plain(goal.weight()) + " }")
                    .collect(Collectors.joining(", ", "goals = [", "]\n")));
        }
        return toml.toString();
    }
}
