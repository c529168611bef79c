package dev.weft.study.protocols;

import dev.weft.common.Samples;
import dev.weft.common.Table;
import dev.weft.common.report.Chart;
import dev.weft.message.algorithm.Protocol;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The study's charts. */
final class Plots {
    private static final List<String> COLOURS = List.of("#0072b2", "#d55e00");
    private static final List<String> SYMBOLS = List.of("circle", "triangle", "diamond");
    private static final List<String> FORMS = List.of("", ", overlap", ", OVERLAP");

    private Plots() {}

    /** Protocol option against time, with the statistics under it. */
    static Chart scatter(Panel panel) {
        Standings<Protocol> standings = panel.protocols;
        List<Protocol> order = standings.order();
        double[] losses = order.stream().mapToDouble(standings::loss).toArray();
        return scatter(
                        panel.trial.name() + ", " + panel.trial.setting()
                                + (panel.machine.oversubscribed() ? " (more processes than cores)" : ""),
                        standings,
                        1e3,
                        "ms for " + TimedModel.STEPS + " steps")
                .under(new Table("least, ms", "mean", "median", "most", "within 1%", "5%", "25%")
                        .add(
                                standings.best() * 1e3,
                                Table.percent(Arrays.stream(losses).average().orElseThrow()),
                                Table.percent(new Samples(losses).median()),
                                Table.percent(losses[losses.length - 1]),
                                within(losses, 0.01),
                                within(losses, 0.05),
                                within(losses, 0.25)))
                .under(new Table("best protocol", "lowest medians", "rounds")
                        .add(standings.verdict(), Summary.lowest(standings), panel.typical.count()));
    }

    private static long within(double[] losses, double fraction) {
        return Arrays.stream(losses).filter(loss -> loss <= fraction).count();
    }

    static Chart scatter(String title, Standings<Protocol> standings, double scale, String unit) {
        List<Map<String, Object>> series = new ArrayList<>();
        for (boolean ordered : List.of(false, true)) {
            for (Protocol.Overlap overlap : Protocol.Overlap.values()) {
                series.addAll(series(standings, scale, ordered, overlap));
            }
        }
        // An interval may reach far beyond the medians, and is then cut off.
        double least = standings.best() * scale;
        double most = standings.of(standings.order().getLast()).median() * scale;
        double room = Math.max(0.15 * (most - least), 0.02 * least);
        return Chart.of(
                        title,
                        Map.of(
                                "legend",
                                        Map.of(
                                                "top",
                                                0,
                                                "itemWidth",
                                                10,
                                                "itemHeight",
                                                10,
                                                "width",
                                                380,
                                                "textStyle",
                                                Map.of("fontSize", 11)),
                                "grid", Map.of("left", 62, "right", 12, "top", 48, "bottom", 42),
                                "xAxis",
                                        List.of(
                                                Map.of("type", "value", "min", -0.5, "max", 6.5, "show", false),
                                                Map.of(
                                                        "type",
                                                        "category",
                                                        "position",
                                                        "bottom",
                                                        "data",
                                                        List.of(0, 1, 2, 3, 4, 5, 6),
                                                        "splitLine",
                                                        Map.of("show", true),
                                                        "name",
                                                        "protocol option",
                                                        "nameLocation",
                                                        "middle",
                                                        "nameGap",
                                                        26)),
                                "yAxis",
                                        Map.of(
                                                "type",
                                                "value",
                                                "min",
                                                least - room,
                                                "max",
                                                most + room,
                                                "name",
                                                unit,
                                                "nameLocation",
                                                "middle",
                                                "nameGap",
                                                46,
                                                "axisLine",
                                                Map.of("show", false),
                                                "axisTick",
                                                Map.of("show", false),
                                                "axisLabel",
                                                Map.of("showMinLabel", false, "showMaxLabel", false)),
                                "series", series))
                .height(290);
    }

    /** The medians of one form of the protocols, and their intervals. */
    private static List<Map<String, Object>> series(
            Standings<Protocol> standings, double scale, boolean ordered, Protocol.Overlap overlap) {
        List<Object> points = new ArrayList<>();
        List<Object> intervals = new ArrayList<>();
        for (int option = 0; option <= 6; option++) {
            Protocol protocol = new Protocol(ordered, option, overlap);
            Samples time = standings.of(protocol);
            double x = option + 0.13 * ((ordered ? 3 : 0) + overlap.ordinal() - 2.5);
            points.add(Map.of(
                    "value",
                    List.of(x, time.median() * scale),
                    "tip",
                    String.format(
                            Locale.ROOT,
                            "%s\n%.4g (%.4g to %.4g), %s",
                            protocol,
                            time.median() * scale,
                            time.low() * scale,
                            time.high() * scale,
                            Table.percent(standings.loss(protocol)))));
            intervals.addAll(List.of(List.of(x, time.low() * scale), List.of(x, time.high() * scale), List.of(x, "-")));
        }
        String name = (ordered ? "ordered" : "unordered") + FORMS.get(overlap.ordinal());
        String colour = COLOURS.get(ordered ? 1 : 0);
        return List.of(
                Map.of(
                        "type",
                        "scatter",
                        "name",
                        name,
                        "color",
                        colour,
                        "symbol",
                        SYMBOLS.get(overlap.ordinal()),
                        "symbolSize",
                        8,
                        "data",
                        points),
                Map.of(
                        "type",
                        "line",
                        "name",
                        name,
                        "color",
                        colour,
                        "showSymbol",
                        false,
                        "silent",
                        true,
                        "lineStyle",
                        Map.of("width", 1, "opacity", 0.35),
                        "data",
                        intervals));
    }

    /** For each algorithm and experiment, what the slowest protocol costs. A loss within the noise is left blank. */
    static Chart sensitivity(Summary summary) {
        Map<String, List<Panel>> columns = summary.grouped(panel -> panel.trial.experiment() + " " + panel.trial.group()
                + Summary.mark(panel) + "\n" + panel.trial.size().split("@", -1)[0]);
        List<String> rows = summary.panels.stream()
                .map(panel -> panel.trial.name())
                .distinct()
                .toList();
        List<String> names = List.copyOf(columns.keySet());
        double[][] losses = new double[rows.size()][names.size()];
        Arrays.stream(losses).forEach(row -> Arrays.fill(row, Double.NaN));
        columns.forEach((name, panels) -> panels.forEach(panel -> {
            Protocol slowest = panel.protocols.order().getLast();
            if (!panel.protocols.leaders().contains(slowest)) {
                losses[rows.indexOf(panel.trial.name())][names.indexOf(name)] =
                        Math.round(100 * panel.protocols.loss(slowest));
            }
        }));
        return Chart.heatmap(summary.label + ": the slowest protocol's loss, %", names, rows, losses)
                .height(90 + 22 * rows.size());
    }
}
