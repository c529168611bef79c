package dev.weft.study.protocols;

import dev.weft.BadInputException;
import dev.weft.common.Table;
import dev.weft.common.report.Chart;
import dev.weft.common.report.Page;
import dev.weft.message.algorithm.Protocol;
import dev.weft.study.bench.Machine;
import dev.weft.study.protocols.Trial.Experiment;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The report on one or more results files: a page, a table for the terminal, or an object for JSON. */
public final class StudyReport {
    public static final int VERSION = 1;

    /**
     * One trial of one file. Losses are fractions of the least time.
     *
     * @param winner null unless one protocol is clearly faster than all others
     * @param leaders the fastest protocol and all within the noise of it
     */
    public record Finding(
            String results,
            Trial trial,
            Machine machine,
            int rounds,
            double leastSeconds,
            double medianSeconds,
            double defaultLoss,
            double worstLoss,
            @Nullable String winner,
            List<String> leaders) {}

    /** What {@code --json} prints. */
    public record Findings(int version, List<Finding> findings) {}

    private final List<Summary> summaries;

    public StudyReport(List<Results> files) {
        for (Results results : files) {
            if (results.rounds().isEmpty()) {
                throw new BadInputException(results.file() + " holds no results yet");
            }
        }
        List<String> engines = files.stream()
                .map(results -> results.rounds().getFirst().machine().engine())
                .toList();
        summaries = IntStream.range(0, files.size())
                .mapToObj(index -> new Summary(
                        engines.get(index)
                                + (Collections.frequency(engines, engines.get(index)) > 1
                                        ? " (" + files.get(index).file() + ")"
                                        : ""),
                        files.get(index)))
                .toList();
    }

    public Findings findings() {
        return new Findings(
                VERSION,
                summaries.stream()
                        .flatMap(summary -> summary.panels.stream().map(panel -> {
                            Standings<Protocol> standings = panel.protocols;
                            return new Finding(
                                    summary.label,
                                    panel.trial,
                                    panel.machine,
                                    panel.typical.count(),
                                    standings.best(),
                                    panel.typical.median(),
                                    standings.loss(Protocol.DEFAULT),
                                    standings.loss(standings.order().getLast()),
                                    standings.winner().map(Protocol::toString).orElse(null),
                                    standings.leaders().stream()
                                            .map(Protocol::toString)
                                            .toList());
                        }))
                        .toList());
    }

    @Override
    public String toString() {
        return Summary.bestProtocols(summaries) + (isCrowded() ? "* " + Summary.CROWDED + ".\n" : "");
    }

    public Page page() {
        Page page = new Page("Communication protocols in a spectral shallow-water model");
        introduce(page);
        page.heading("Best protocols")
                .paragraph(
                        "All algorithms of an experiment together. A loss is the time over that of the protocol with the lowest median. The default is "
                                + Protocol.DEFAULT + ".")
                .table(Summary.bestProtocols(summaries))
                .charts(summaries.stream()
                        .flatMap(summary -> summary.groups().entrySet().stream()
                                .map(group -> Plots.scatter(
                                        summary.label + ", " + group.getKey(),
                                        Panel.pooled(group.getValue()),
                                        1,
                                        "time over the median protocol's")))
                        .toArray(Chart[]::new));
        page.heading("Sensitivity")
                .paragraph(
                        "What the worst choice of protocol costs each algorithm. A column is an experiment and the number of processes that the algorithm runs among. A blank is a loss within the noise.")
                .charts(summaries.stream().map(Plots::sensitivity).toArray(Chart[]::new));
        section(
                page,
                "Best algorithms",
                "Each algorithm under its median protocol. Only those that ran the same problem are compared.",
                Summary::bestAlgorithms);
        section(
                page,
                "Contention",
                "From A to B, the size per process stays and the other stage starts to send too, so the change holds that stage's messages as well as the contention.",
                summary -> summary.effect(Experiment.A, Experiment.B, Summary.MARGIN_BETWEEN_JOBS));
        section(
                page,
                "Placement",
                "B and C differ only in which ranks form a row. On one host that is no more than which cores they get.",
                summary -> summary.effect(Experiment.B, Experiment.C, 1));
        if (summaries.size() > 1) {
            page.heading("Engines and libraries")
                    .paragraph(
                            "The trials that all files share, each under its median protocol. The files come from different jobs, so a difference under 5% counts as noise.");
            table(page, Summary.comparison(summaries));
        }
        summaries.forEach(summary -> plots(page, summary));
        return page;
    }

    private void introduce(Page page) {
        page.paragraph("Each run times " + TimedModel.STEPS
                + " steps of the steady flow (case 2), and is checked against the exact solution. One stage's algorithm runs under each of the 14 protocols, plain and"
                + " in two overlapped forms, while the other stage keeps protocol 1,6. A protocol is written as 0 (unordered) or 1 (ordered) and its option: 0 simple, 1 nonblocking send, 2 nonblocking receive,"
                + " 3 both, 4 ready send, 5 nonblocking ready send, 6 sendrecv or synchronous.");
        page.paragraph(
                "A point is a median over rounds, and its bar the 95% confidence interval. One rival counts as faster than another only if their intervals are apart, which takes at least 5 rounds."
                        + " Where several tie, the order of their medians means nothing.");
        Table table = new Table("results", "file", "machine", "size per process", "trials measured", "rounds");
        for (Summary summary : summaries) {
            summary.grouped(panel -> panel.machine.shape() + Summary.mark(panel))
                    .forEach((machine, panels) -> table.add(
                            summary.label,
                            String.valueOf(summary.results.file().getFileName()),
                            machine,
                            panels.stream()
                                    .map(panel -> panel.trial.size())
                                    .distinct()
                                    .collect(Collectors.joining(", ")),
                            panels.size() + " of "
                                    + summary.results.header().trials().stream()
                                            .filter(trial -> trial.ranks()
                                                    == panels.getFirst().trial.ranks())
                                            .count(),
                            panels.stream()
                                    .map(panel -> panel.typical.count())
                                    .distinct()
                                    .sorted()
                                    .map(String::valueOf)
                                    .collect(Collectors.joining(", "))));
        }
        page.table(table);
        if (isCrowded()) {
            page.note(
                    "* " + Summary.CROWDED
                            + ". These runs show that every protocol works, and how it fares under the scheduler. They say little about a machine with a core for each process.");
        }
        summaries.stream()
                .filter(summary -> summary.panels.size()
                        < summary.results.header().trials().size())
                .forEach(summary -> page.note(summary.label + ": " + summary.panels.size() + " of "
                        + summary.results.header().trials().size()
                        + " trials have results. Running the study again measures the others."));
    }

    private void section(Page page, String heading, String text, Function<Summary, Table> content) {
        page.heading(heading).paragraph(text);
        for (Summary summary : summaries) {
            table(summaries.size() > 1 ? page.subheading(summary.label) : page, content.apply(summary));
        }
    }

    private static void table(Page page, Table table) {
        if (table.rows().isEmpty()) {
            page.paragraph("These results hold no trials to compare.");
        } else {
            page.table(table);
        }
    }

    private static void plots(Page page, Summary summary) {
        page.heading("All runs: " + summary.label);
        summary.grouped(panel -> "Experiment " + panel.trial.experiment() + " (" + panel.trial.experiment().subject
                        + ") on " + panel.trial.ranks() + " ranks, sized as " + panel.trial.size())
                .forEach((name, panels) -> page.subheading(name)
                        .charts(panels.stream().map(Plots::scatter).toArray(Chart[]::new)));
    }

    private boolean isCrowded() {
        return summaries.stream()
                .flatMap(summary -> summary.panels.stream())
                .anyMatch(panel -> panel.machine.oversubscribed());
    }
}
