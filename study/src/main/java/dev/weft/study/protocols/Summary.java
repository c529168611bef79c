package dev.weft.study.protocols;

import static dev.weft.common.Table.percent;

import dev.weft.common.Samples;
import dev.weft.common.Table;
import dev.weft.message.algorithm.Protocol;
import dev.weft.study.protocols.Trial.Experiment;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What one results file shows. */
final class Summary {
    /** Two jobs differ in what was compiled and where memory lies, which repeats within each job cannot show. */
    static final double MARGIN_BETWEEN_JOBS = 1.05;

    static final String CROWDED = "More processes than cores";

    final String label;
    final Results results;
    final List<Panel> panels;

    Summary(String label, Results results) {
        this.label = label;
        this.results = results;
        panels = Panel.all(results);
    }

    /** The panels of each experiment and number of ranks. */
    Map<String, List<Panel>> groups() {
        return grouped(panel -> panel.trial.experiment() + " on " + panel.trial.ranks() + " ranks" + mark(panel));
    }

    Map<String, List<Panel>> grouped(Function<Panel, String> key) {
        return panels.stream().collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
    }

    static String mark(Panel panel) {
        return panel.machine.oversubscribed() ? " *" : "";
    }

    static Table bestProtocols(List<Summary> summaries) {
        Table table = new Table(
                "results",
                "experiment",
                "best protocol",
                "lowest medians",
                "default's loss",
                "slowest",
                "its loss",
                "beyond the noise");
        for (Summary summary : summaries) {
            summary.groups().forEach((name, group) -> {
                Standings<Protocol> standings = Panel.pooled(group);
                Protocol slowest = standings.order().getLast();
                table.add(
                        summary.label,
                        name,
                        standings.verdict(),
                        lowest(standings),
                        percent(standings.loss(Protocol.DEFAULT)),
                        slowest,
                        percent(standings.loss(slowest)),
                        standings.leaders().contains(slowest) ? "no" : "yes");
            });
        }
        return table;
    }

    static String lowest(Standings<Protocol> standings) {
        return standings.order().stream().limit(3).map(Protocol::toString).collect(Collectors.joining("; "));
    }

    /** Only algorithms that ran the same problem are compared. */
    Table bestAlgorithms() {
        Table table = new Table("experiment", "stage", "problem", "best algorithm", "ms", "slowest", "its loss");
        grouped(panel -> panel.trial.experiment() + panel.trial.size() + panel.trial.setting() + panel.trial.other())
                .values()
                .forEach(family -> {
                    Map<String, Samples> times = new LinkedHashMap<>();
                    family.forEach(panel -> times.put(
                            panel.trial.algorithm() + (panel.trial.sendAhead() ? " with send-ahead" : ""),
                            panel.typical));
                    Standings<String> standings = new Standings<>(times);
                    Trial trial = family.getFirst().trial;
                    String slowest = standings.order().getLast();
                    table.add(
                            trial.experiment() + mark(family.getFirst()),
                            trial.stage() + (trial.stage() == Trial.Stage.LEGENDRE ? " after " + trial.other() : ""),
                            trial.setting(),
                            standings.verdict(),
                            standings.best() * 1e3,
                            slowest,
                            percent(standings.loss(slowest)));
                });
        return table;
    }

    /** Each trial of one experiment beside its match in another. */
    Table effect(Experiment from, Experiment to, double margin) {
        Table table = new Table(
                "algorithm",
                from.toString(),
                to.toString(),
                from + ", ms",
                to + ", ms",
                "change",
                "faster",
                "loss in " + to + " of " + from + "'s lowest");
        for (Panel before : panels) {
            for (Panel after : panels) {
                if (before.trial.experiment() == from
                        && after.trial.experiment() == to
                        && before.trial.matches(after.trial)) {
                    Protocol carried = before.protocols.order().getFirst();
                    table.add(
                            before.trial.name(),
                            before.trial.setting() + mark(before),
                            after.trial.setting() + mark(after),
                            before.typical.median() * 1e3,
                            after.typical.median() * 1e3,
                            percent(after.typical.median() / before.typical.median() - 1),
                            new Standings<>(Map.of(from, before.typical, to, after.typical), margin)
                                    .winner()
                                    .map(Experiment::toString)
                                    .orElse("within the noise"),
                            percent(after.protocols.loss(carried))
                                    + (after.protocols.leaders().contains(carried) ? " (noise)" : ""));
                }
            }
        }
        return table;
    }

    /** The trials that all the files share. */
    static Table comparison(List<Summary> summaries) {
        Table table = new Table(Stream.of(
                        Stream.of("trial"),
                        summaries.stream().map(summary -> summary.label + ", ms"),
                        Stream.of("fastest"))
                .flatMap(part -> part)
                .toArray(String[]::new));
        for (Panel first : summaries.getFirst().panels) {
            Map<String, Samples> times = new LinkedHashMap<>();
            String mark = "";
            for (Summary summary : summaries) {
                for (Panel panel : summary.panels) {
                    if (panel.trial.equals(first.trial)) {
                        times.put(summary.label, panel.typical);
                        mark = mark.isEmpty() ? mark(panel) : mark;
                    }
                }
            }
            if (times.size() == summaries.size()) {
                List<Object> cells = new ArrayList<>(List.of(first.trial + mark));
                times.values().forEach(time -> cells.add(time.median() * 1e3));
                cells.add(new Standings<>(times, MARGIN_BETWEEN_JOBS).verdict());
                table.add(cells.toArray());
            }
        }
        return table;
    }
}
