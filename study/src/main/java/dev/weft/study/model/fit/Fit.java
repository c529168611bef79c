package dev.weft.study.model.fit;

import dev.weft.common.Samples;
import dev.weft.common.Table;
import dev.weft.common.report.Chart;
import dev.weft.study.model.Findings;
import dev.weft.study.model.machine.Curve;
import dev.weft.study.model.machine.LogP;
import dev.weft.study.model.machine.MachineModel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A fitted machine, with how well it fits.
 *
 * @param residuals at the fitted points
 * @param heldOut at sizes left out of the fit, for ping-pong and for allreduce
 * @param medianHeldOutError of the absolute relative errors, by series
 */
public record Fit(
        MachineModel machine, List<Residual> residuals, List<Residual> heldOut, Map<String, Double> medianHeldOutError)
        implements Findings {
    /** A model's time beside a measured one, for so many messages in a row. The error is relative. */
    public record Residual(
            String series, int messages, long bytes, double measuredMicros, double modelMicros, double error) {
        static Residual of(String series, int messages, long bytes, double measuredMicros, double modelMicros) {
            return new Residual(series, messages, bytes, measuredMicros, modelMicros, modelMicros / measuredMicros - 1);
        }
    }

    static Fit of(MachineModel machine, List<Residual> residuals, List<Residual> heldOut) {
        Map<String, Double> medians = new LinkedHashMap<>();
        bySeries(heldOut)
                .forEach((series, rows) ->
                        medians.put(series, new Samples(column(rows, row -> Math.abs(row.error))).median()));
        return new Fit(machine, residuals, heldOut, medians);
    }

    private static Map<String, List<Residual>> bySeries(List<Residual> rows) {
        return rows.stream().collect(Collectors.groupingBy(Residual::series, LinkedHashMap::new, Collectors.toList()));
    }

    private static double[] column(List<Residual> rows, ToDoubleFunction<Residual> value) {
        return rows.stream().mapToDouble(value).toArray();
    }

    @Override
    public String title() {
        return "Fitted machine";
    }

    @Override
    public List<Section> sections() {
        List<Residual> bySize =
                residuals.stream().filter(row -> !row.series.equals("LogP")).toList();
        List<Section> sections = new ArrayList<>(List.of(
                new Section(
                        "Alpha and beta", "From " + machine.source() + ". A time is alpha + beta * bytes.", pieces()),
                logP(),
                new Section(
                        "Residuals",
                        "The measured one-way time, and each model's error against its own measurements.",
                        errors(bySize),
                        () -> charts(bySize))));
        if (!heldOut.isEmpty()) {
            String medians = medianHeldOutError.entrySet().stream()
                    .map(entry -> entry.getKey() + " "
                            + Table.percent(entry.getValue()).substring(1))
                    .collect(Collectors.joining(", "));
            sections.add(new Section(
                    "Sizes left out of the fit",
                    "Allreduce is predicted from its steps, by default and by each algorithm. Median errors: " + medians
                            + ".",
                    errors(heldOut),
                    () -> charts(heldOut)));
        }
        return sections;
    }

    private Table pieces() {
        Table table = new Table("curve", "from bytes", "to bytes", "alpha us", "beta ns/byte", "GB/s");
        Map<String, Curve> curves = Map.of(
                TimingFile.PINGPONG,
                machine.oneWay(),
                Fitting.EXCHANGE,
                machine.exchange(),
                Fitting.SUMMING,
                machine.summingExchange(),
                Fitting.SUM,
                machine.sum(),
                Fitting.COPY,
                machine.copy());
        for (String name : bySeries(residuals).keySet()) {
            for (Curve.Piece piece : curves.containsKey(name) ? curves.get(name).pieces() : List.<Curve.Piece>of()) {
                double beta = piece.betaMicrosPerByte() * 1e3;
                table.add(
                        name,
                        piece.fromBytes(),
                        piece.toBytes(),
                        piece.alphaMicros(),
                        beta,
                        beta > 0 ? (Object) (1 / beta) : "-");
            }
        }
        return table;
    }

    private Section logP() {
        LogP logP = machine.logP();
        if (logP == null) {
            return new Section(
                    "LogP and LogGP",
                    "These timings do not hold the overheads, nor the cost of sums and copies. To get them, fit on the machine itself.",
                    null);
        }
        Table table = new Table("messages in a row", "measured us", "LogP us", "error");
        residuals.stream()
                .filter(row -> row.series.equals("LogP"))
                .forEach(row -> table.add(row.messages, row.measuredMicros, row.modelMicros, Table.percent(row.error)));
        return new Section(
                "LogP and LogGP",
                String.format(
                        Locale.ROOT,
                        "L = %.3g us, o_send = %.3g us, o_recv = %.3g us, g = %.3g us, G = %.3g ns/byte. Sends of up to %d bytes do not wait for their receiver.%s",
                        logP.latencyMicros(),
                        logP.sendOverheadMicros(),
                        logP.receiveOverheadMicros(),
                        logP.gapMicros(),
                        logP.gapMicrosPerByte() * 1e3,
                        machine.eagerBytes(),
                        logP.latencyMicros() < 0 ? " L is negative because the overheads overlap." : ""),
                table);
    }

    private static Table errors(List<Residual> rows) {
        Map<String, List<Residual>> series = bySeries(rows);
        Table table = new Table(Stream.concat(Stream.of("bytes", "one way us"), series.keySet().stream())
                .toArray(String[]::new));
        for (Residual first : series.values().iterator().next()) {
            Stream<String> errors = series.entrySet().stream()
                    .map(each -> each.getKey().equals(first.series)
                            ? Table.percent(first.error)
                            : each.getValue().stream()
                                    .filter(row -> row.bytes == first.bytes)
                                    .findFirst()
                                    .map(row -> Table.percent(row.error))
                                    .orElse("-"));
            table.add(Stream.concat(Stream.of(first.bytes, first.measuredMicros), errors)
                    .toArray());
        }
        return table;
    }

    private static List<Chart> charts(List<Residual> rows) {
        Chart times =
                Chart.line("Measured (points) and model (lines)").bytesX("size").logY("µs");
        Chart errors = Chart.line("Error of the model").bytesX("size").y("%");
        bySeries(rows).forEach((series, own) -> {
            double[] sizes = column(own, row -> (double) row.bytes);
            times.points(series, sizes, column(own, Residual::measuredMicros))
                    .dashed(series, sizes, column(own, Residual::modelMicros));
            errors.series(series, sizes, column(own, row -> 100 * row.error));
        });
        return List.of(times, errors);
    }
}
