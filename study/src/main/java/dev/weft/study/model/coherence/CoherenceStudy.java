package dev.weft.study.model.coherence;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.weft.BadInputException;
import dev.weft.common.Table;
import dev.weft.common.report.Chart;
import dev.weft.study.model.Findings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Primitives under protocols at distances, beside what was published or measured. */
public record CoherenceStudy(String note, List<String> verified, List<Latencies> latencies, List<Row> rows)
        implements Findings {
    private static final int SIMULATED_ROUNDS = 20_000;

    /** Zidouni, Chehaibar and Mateescu's latencies in microseconds, at the fitted distances. */
    private static final Map<String, List<Double>> PUBLISHED = Map.of(
            "SR1 A",
            List.of(1.0, 3.28, 5.52),
            "SR1 B",
            List.of(2.45, 5.71, 9.64),
            "SR2 A",
            List.of(0.65, 1.69, 2.79),
            "SR2 B",
            List.of(0.85, 2.55, 4.22));

    /** See {@link CoherenceModel.Solution}. The three times that may be null are there to compare with. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Row(
            String primitive,
            String protocol,
            String distance,
            int processors,
            double latencyMicros,
            @Nullable Double publishedMicros,
            @Nullable Double measuredMicros,
            @Nullable Double simulatedMicros,
            Map<String, Double> misses,
            Map<String, Double> missesByVariable,
            int states) {}

    /**
     * What to solve. Any list that is empty takes its default.
     *
     * @param primitives built-in names or files; by default SR1 and SR2, or with {@code measure} the ring and the barriers
     * @param protocols built-in names or files; by default A and B
     * @param latencies by default the fitted ones, or with {@code measure} only this machine's
     * @param distances which of the latencies to use; by default all
     * @param processors by default all that a primitive can run on
     */
    public record Request(
            List<String> primitives,
            List<String> protocols,
            List<Latencies> latencies,
            List<String> distances,
            List<Integer> processors,
            boolean measure,
            boolean simulate) {
        /** The 12 published rows. */
        public static final Request PUBLISHED =
                new Request(List.of(), List.of(), List.of(), List.of(), List.of(), false, false);
    }

    /** @throws Violation if any of the primitives or protocols breaks a rule */
    public static CoherenceStudy of(Request request) {
        List<Primitive> primitives = or(
                        request.primitives,
                        request.measure ? List.of("ring", "central", "dissemination") : List.of("SR1", "SR2"))
                .stream()
                .map(Primitive::find)
                .toList();
        List<CacheTable> tables = or(request.protocols, CacheTable.BUILT_IN).stream()
                .map(CacheTable::find)
                .toList();
        ThisMachine.Measured measured = request.measure ? ThisMachine.measure() : null;
        List<Latencies> all = measured == null
                ? or(request.latencies, Latencies.FITTED)
                : Stream.concat(request.latencies.stream(), Stream.of(measured.latencies()))
                        .toList();
        List<Latencies> distances =
                or(request.distances.stream().map(name -> named(all, name)).toList(), all);
        boolean anyBarrier = primitives.stream().anyMatch(Primitive::isBarrier);
        List<Row> rows = new ArrayList<>();
        for (Primitive primitive : primitives) {
            List<Integer> counts = primitive.isBarrier()
                    ? or(request.processors, List.of(2, 3, 4))
                    : anyBarrier ? List.of(2) : or(request.processors, List.of(2));
            for (CacheTable table : tables) {
                for (int processors : counts) {
                    CoherenceModel model = new CoherenceModel(primitive, table, processors);
                    for (Latencies distance : distances) {
                        CoherenceModel.Solution solution = model.solve(distance);
                        List<Double> published = PUBLISHED.get(primitive.name() + " " + table.name());
                        boolean isMeasured = measured != null
                                && distance.equals(measured.latencies())
                                && primitive.name().equals("ring");
                        rows.add(new Row(
                                primitive.name(),
                                table.name(),
                                distance.distance(),
                                processors,
                                solution.latencyMicros(),
                                published != null && Latencies.FITTED.contains(distance)
                                        ? published.get(Latencies.FITTED.indexOf(distance))
                                        : null,
                                isMeasured ? requireNonNull(measured).ringMicros() : null,
                                request.simulate ? model.simulate(distance, SIMULATED_ROUNDS, 1) : null,
                                solution.misses(),
                                solution.missesByVariable(),
                                solution.states()));
                    }
                }
            }
        }
        String note = distances.stream().anyMatch(Latencies.FITTED::contains)
                ? "This model is a reconstruction with fitted latencies, not the one that Zidouni, Chehaibar and Mateescu solved: six transfer times were fitted to their twelve published latencies."
                : "The transfer times were " + (measured == null ? "given" : "measured") + ", and nothing is fitted.";
        List<String> verified = new ArrayList<>(List.of(
                "cache transitions follow the table and keep the caches coherent",
                "locks exclude",
                "nothing deadlocks"));
        primitives.stream()
                .map(primitive ->
                        primitive.isBarrier() ? "nobody leaves a barrier early" : "sends and receives alternate")
                .distinct()
                .forEach(verified::addFirst);
        return new CoherenceStudy(note, verified, distances, rows);
    }

    private static <T> List<T> or(List<T> given, List<T> otherwise) {
        return given.isEmpty() ? otherwise : given;
    }

    private static Latencies named(List<Latencies> all, String name) {
        return all.stream()
                .filter(each -> each.distance().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new BadInputException("no distance is named '" + name + "'; there are "
                        + all.stream().map(Latencies::distance).toList()));
    }

    @Override
    public String title() {
        return "Latency on a cache-coherent machine";
    }

    @Override
    public List<Section> sections() {
        Table transfers = new Table("distance", "internal", "wait", "cache", "memory");
        for (Latencies each : latencies) {
            transfers.add(Stream.concat(
                            Stream.of(each.distance()),
                            each.phaseMicros().values().stream()
                                    .map(phases -> phases.stream()
                                            .map(micros -> String.format(Locale.ROOT, "%.3g", micros))
                                            .collect(Collectors.joining(" + "))))
                    .toArray());
        }
        return List.of(
                new Section(
                        title(),
                        note
                                + " Latency is half a round trip, or one barrier, in microseconds. Misses are those of all processors in a round trip or a barrier.",
                        table(),
                        this::charts),
                new Section("Transfer times", "Means, in microseconds.", transfers),
                new Section("Verified in every reachable state", String.join("; ", verified) + ".", null));
    }

    private Table table() {
        Map<String, Function<Row, @Nullable Object>> columns = new LinkedHashMap<>();
        columns.put("primitive", Row::primitive);
        columns.put("protocol", Row::protocol);
        columns.put("distance", Row::distance);
        if (rows.stream().anyMatch(row -> row.processors > 2)) {
            columns.put("processors", Row::processors);
        }
        columns.put("latency", row -> String.format(Locale.ROOT, "%.4f", row.latencyMicros));
        columns.put("published", Row::publishedMicros);
        columns.put("measured", Row::measuredMicros);
        columns.put("error", CoherenceStudy::error);
        columns.put("simulated", Row::simulatedMicros);
        groups().forEach(group -> columns.put(
                group + " misses",
                row -> row.misses.containsKey(group)
                        ? String.format(Locale.ROOT, "%.1f", row.misses.get(group))
                        : null));
        columns.put("states", Row::states);
        columns.values().removeIf(column -> rows.stream().allMatch(row -> column.apply(row) == null));
        Table table = new Table(columns.keySet().toArray(String[]::new));
        rows.forEach(row -> table.add(columns.values().stream()
                .map(column -> Objects.requireNonNullElse(column.apply(row), "-"))
                .toArray()));
        return table;
    }

    private static @Nullable Double reference(Row row) {
        return row.publishedMicros != null ? row.publishedMicros : row.measuredMicros;
    }

    private static @Nullable String error(Row row) {
        Double reference = reference(row);
        return reference == null ? null : Table.percent(row.latencyMicros / reference - 1);
    }

    private List<String> groups() {
        return rows.stream()
                .flatMap(row -> row.misses.keySet().stream())
                .distinct()
                .toList();
    }

    private List<Chart> charts() {
        List<Chart> charts = new ArrayList<>();
        for (Latencies distance : latencies) {
            List<Row> own = rows.stream()
                    .filter(row -> row.distance.equals(distance.distance()))
                    .toList();
            List<String> names = own.stream()
                    .map(row ->
                            row.primitive + " " + row.protocol + (row.processors > 2 ? " on " + row.processors : ""))
                    .toList();
            Chart latency = Chart.bar("Latency, " + distance.distance(), names)
                    .y("µs")
                    .bars("model", own.stream().mapToDouble(Row::latencyMicros).toArray());
            if (own.stream().anyMatch(row -> reference(row) != null)) {
                latency.bars(
                        Latencies.FITTED.contains(distance) ? "published" : "measured",
                        own.stream()
                                .mapToDouble(row -> Objects.requireNonNullElse(reference(row), Double.NaN))
                                .toArray());
            }
            Chart misses = Chart.bar("Misses, " + distance.distance(), names).y("per round");
            groups().forEach(group -> misses.stacked(
                    group,
                    own.stream()
                            .mapToDouble(row -> row.misses.getOrDefault(group, 0.0))
                            .toArray()));
            charts.addAll(List.of(latency, misses));
        }
        return charts;
    }
}
