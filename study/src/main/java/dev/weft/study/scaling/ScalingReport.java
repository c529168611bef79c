package dev.weft.study.scaling;

import dev.weft.common.Table;
import dev.weft.common.report.Chart;
import dev.weft.common.report.Page;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The table and the plots of a scaling study. */
public final class ScalingReport {
    private static final String MARK = "*";

    private ScalingReport() {}

    /** The named values of the workload become further columns. */
    public static Table table(List<Measurement> measurements, String... values) {
        Table table = new Table(Stream.concat(
                        Stream.of("run", "nodes", "threads", "seconds", "speed-up", "MB sent", "seconds waiting"),
                        Stream.of(values))
                .toArray(String[]::new));
        for (Measurement row : measurements) {
            table.add(Stream.<Object>concat(
                            Stream.of(
                                    label(row),
                                    row.nodes(),
                                    row.threads(),
                                    row.seconds(),
                                    row.speedUp(),
                                    row.bytes() / 1e6,
                                    row.waitSeconds()),
                            Stream.of(values).map(row::value))
                    .toArray());
        }
        return table;
    }

    /** The series, marked if the run had too few cores. */
    public static String label(Measurement row) {
        return row.oversubscribed() ? row.series() + " " + MARK : row.series();
    }

    /** What the mark means, if any run has it. */
    public static Optional<String> caveat(List<Measurement> measurements) {
        return measurements.stream().anyMatch(Measurement::oversubscribed)
                ? Optional.of(
                        MARK + " More workers than cores: the counts hold, but the times do not show how it scales.")
                : Optional.empty();
    }

    /** A table with its caveat, for a terminal. */
    public static String text(Table table, List<Measurement> measurements) {
        return table + caveat(measurements).map(line -> line + "\n").orElse("");
    }

    /** Adds the table and the plots of time, speed-up, traffic and waiting against the number of workers. */
    public static Page addTo(Page page, List<Measurement> measurements, String... values) {
        page.table(table(measurements, values));
        caveat(measurements).ifPresent(page::note);
        double[] workers = measurements.stream()
                .mapToDouble(ScalingReport::workers)
                .distinct()
                .sorted()
                .toArray();
        double[] ideal = Arrays.stream(workers).map(count -> count / workers[0]).toArray();
        return page.charts(
                plot("Time", "seconds", measurements, Measurement::seconds),
                plot("Speed-up", "times as fast", measurements, Measurement::speedUp)
                        .dashed("ideal", workers, ideal),
                plot("Bytes moved", "MB sent", measurements, row -> row.bytes() / 1e6),
                plot("Waiting", "seconds, mean over the nodes", measurements, Measurement::waitSeconds));
    }

    private static Chart plot(
            String title, String unit, List<Measurement> measurements, ToDoubleFunction<Measurement> figure) {
        Chart chart = Chart.line(title).x("nodes × threads").y(unit).with(Map.of("xAxis", Map.of("minInterval", 1)));
        measurements.stream()
                .collect(Collectors.groupingBy(Measurement::series, LinkedHashMap::new, Collectors.toList()))
                .forEach((series, rows) -> chart.series(
                        series,
                        rows.stream().mapToDouble(ScalingReport::workers).toArray(),
                        rows.stream().mapToDouble(figure).toArray()));
        List<Measurement> crowded =
                measurements.stream().filter(Measurement::oversubscribed).toList();
        if (!crowded.isEmpty()) {
            chart.series(
                    "more workers than cores",
                    crowded.stream().mapToDouble(ScalingReport::workers).toArray(),
                    crowded.stream().mapToDouble(figure).toArray(),
                    Map.of("type", "scatter", "symbol", "diamond", "symbolSize", 13, "color", "#999"));
        }
        return chart;
    }

    private static double workers(Measurement row) {
        return (double) row.nodes() * row.threads();
    }
}
