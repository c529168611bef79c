package dev.weft.common.report;

import dev.weft.common.Table;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * A chart for a {@link Page}. A point that is not finite, or not positive on a logarithmic axis, is left out.
 *
 * <p>In any ECharts option given here, a data item's {@code tip} is its tooltip, shown as plain text.
 */
public final class Chart {
    private enum Kind {
        LINE,
        POINTS,
        BARS
    }

    private record Series(Kind kind, String name, List<List<Double>> points, Map<String, ?> extra) {}

    private final String title;
    private final Kind kind;
    private final Map<String, Object> xAxis =
            new LinkedHashMap<>(Map.of("type", "value", "scale", true, "nameLocation", "middle", "nameGap", 30));
    private final Map<String, Object> yAxis =
            new LinkedHashMap<>(Map.of("type", "value", "nameLocation", "middle", "nameGap", 52));
    private final List<Series> series = new ArrayList<>();
    private final List<Table> tables = new ArrayList<>();
    private Map<String, Object> overrides = Map.of();
    private boolean hasAxes = true;
    private int height = 340;

    private Chart(String title, Kind kind) {
        this.title = title;
        this.kind = kind;
    }

    public static Chart line(String title) {
        return new Chart(title, Kind.LINE);
    }

    public static Chart scatter(String title) {
        return new Chart(title, Kind.POINTS).with(Map.of("yAxis", Map.of("scale", true)));
    }

    /** Add its series with {@link #bars}. */
    public static Chart bar(String title, List<String> categories) {
        Chart chart = new Chart(title, Kind.BARS);
        chart.xAxis.putAll(categoryAxis(categories));
        return chart;
    }

    /** Colours {@code values[row][column]}, with the first row at the top. */
    public static Chart heatmap(String title, List<String> columns, List<String> rows, double[][] values) {
        List<Map<String, Object>> cells = new ArrayList<>();
        DoubleSummaryStatistics range = new DoubleSummaryStatistics();
        for (int row = 0; row < rows.size(); row++) {
            for (int column = 0; column < columns.size(); column++) {
                double value = values[row][column];
                if (Double.isFinite(value)) {
                    range.accept(value);
                    cells.add(Map.of(
                            "name", rows.get(row) + ", " + columns.get(column), "value", List.of(column, row, value)));
                }
            }
        }
        Chart chart = new Chart(title, Kind.POINTS);
        chart.xAxis.putAll(categoryAxis(columns));
        chart.yAxis.putAll(Map.of(
                "type",
                "category",
                "data",
                rows,
                "inverse",
                true,
                "nameGap",
                16 + 7 * rows.stream().mapToInt(String::length).max().orElse(0)));
        return chart.with(Map.of(
                "grid", Map.of("left", 32, "right", 96, "top", 12, "bottom", 30, "containLabel", true),
                "visualMap",
                        Map.of(
                                "min",
                                cells.isEmpty() ? 0 : range.getMin(),
                                "max",
                                cells.isEmpty() ? 1 : range.getMax(),
                                "calculable",
                                true,
                                "right",
                                0,
                                "top",
                                "middle",
                                "inRange",
                                Map.of("color", List.of("#f3f7fb", "#9ecae1", "#3182bd", "#08306b"))),
                "series", List.of(Map.of("type", "heatmap", "data", cells))));
    }

    /** Any ECharts option, as maps, lists, arrays and records. */
    public static Chart of(String title, Map<String, ?> option) {
        Chart chart = new Chart(title, Kind.POINTS).with(option);
        chart.hasAxes = false;
        return chart;
    }

    public Chart x(String label) {
        xAxis.put("name", label);
        return this;
    }

    public Chart y(String label) {
        yAxis.put("name", label);
        return this;
    }

    public Chart logX(String label) {
        xAxis.put("type", "log");
        return x(label);
    }

    public Chart logY(String label) {
        yAxis.put("type", "log");
        return y(label);
    }

    /** A logarithmic axis of bytes, marked 1 KiB, 1 MiB and so on. */
    public Chart bytesX(String label) {
        xAxis.putAll(Map.of("logBase", 2, "bytes", true, "min", "dataMin", "max", "dataMax", "splitNumber", 8));
        return logX(label);
    }

    /** A line in a line chart, points in a scatterplot. */
    public Chart series(String name, double[] x, double[] y) {
        return series(name, x, y, Map.of());
    }

    /** The same, with ECharts options for this series, such as {@code color} or {@code symbol}. */
    public Chart series(String name, double[] x, double[] y, Map<String, ?> option) {
        return add(kind, name, x, y, option);
    }

    /** Points without a line, in a chart of any kind. */
    public Chart points(String name, double[] x, double[] y) {
        return add(Kind.POINTS, name, x, y, Map.of());
    }

    /** A dashed line without points, for an ideal or a model. */
    public Chart dashed(String name, double[] x, double[] y) {
        return add(
                Kind.LINE,
                name,
                x,
                y,
                Map.of("showSymbol", false, "lineStyle", Map.of("type", "dashed", "width", 1.5)));
    }

    /** One bar for each category. */
    public Chart bars(String name, double... values) {
        return add(Kind.BARS, name, positions(values.length), values, Map.of());
    }

    /** One part of each category's bar, on top of the parts added before. */
    public Chart stacked(String name, double... values) {
        return add(Kind.BARS, name, positions(values.length), values, Map.of("stack", "all"));
    }

    /** Puts a small table under the chart, such as its statistics. */
    public Chart under(Table table) {
        tables.add(table);
        return this;
    }

    public Chart height(int pixels) {
        height = pixels;
        return this;
    }

    /** Lays ECharts options over the chart's own. Maps are merged; anything else replaces what was there. */
    public Chart with(Map<String, ?> option) {
        overrides = merge(overrides, option);
        return this;
    }

    List<Table> tables() {
        return tables;
    }

    String title() {
        return title;
    }

    int height() {
        return height;
    }

    Map<String, Object> option() {
        if (!hasAxes) {
            return overrides;
        }
        return merge(
                Map.of(
                        "xAxis", xAxis,
                        "yAxis", yAxis,
                        "legend", Map.of("show", series.size() > 1, "top", 0),
                        "grid", Map.of("left", 72, "right", 28, "bottom", 50, "top", series.size() > 4 ? 58 : 36),
                        "series", series.stream().map(this::option).toList()),
                overrides);
    }

    private Map<String, Object> option(Series one) {
        List<List<Double>> points = one.points().stream()
                .filter(point -> fits(xAxis, point.getFirst()) && fits(yAxis, point.getLast()))
                .toList();
        Map<String, Object> look = switch (one.kind()) {
            case LINE -> Map.of("type", "line", "symbol", "circle", "symbolSize", 5, "showSymbol", points.size() <= 60);
            case POINTS -> Map.of("type", "scatter", "symbolSize", 8);
            case BARS -> Map.of("type", "bar", "barMaxWidth", 48);
        };
        return merge(merge(look, Map.of("name", one.name(), "data", points)), one.extra());
    }

    private Chart add(Kind shape, String name, double[] x, double[] y, Map<String, ?> extra) {
        if (x.length != y.length) {
            throw new IllegalArgumentException(
                    "series '" + name + "' has " + x.length + " x and " + y.length + " y values");
        }
        series.add(new Series(
                shape,
                name,
                IntStream.range(0, x.length).mapToObj(i -> List.of(x[i], y[i])).toList(),
                extra));
        return this;
    }

    private static double[] positions(int count) {
        return IntStream.range(0, count).asDoubleStream().toArray();
    }

    private static boolean fits(Map<String, Object> axis, double value) {
        return Double.isFinite(value) && (value > 0 || !"log".equals(axis.get("type")));
    }

    private static Map<String, Object> categoryAxis(List<String> categories) {
        return Map.of(
                "type",
                "category",
                "data",
                categories,
                "axisLabel",
                Map.of("interval", categories.size() <= 8 ? 0 : "auto"));
    }

    private static Map<String, Object> merge(Map<?, ?> under, Map<?, ?> over) {
        Map<String, Object> merged = new TreeMap<>();
        under.forEach((key, value) -> merged.put(key.toString(), value));
        over.forEach((key, value) -> merged.merge(
                key.toString(),
                value,
                (old, young) -> old instanceof Map<?, ?> first && young instanceof Map<?, ?> second
                        ? merge(first, second)
                        : young));
        return merged;
    }
}
