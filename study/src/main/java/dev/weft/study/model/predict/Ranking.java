package dev.weft.study.model.predict;

import dev.weft.BadInputException;
import dev.weft.common.Table;
import dev.weft.common.report.Chart;
import dev.weft.engine.Collective;
import dev.weft.message.algorithm.Algorithm;
import dev.weft.study.bench.Benchmark;
import dev.weft.study.model.Findings;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A collective's algorithms, fastest first at each size.
 *
 * @param leftOut the algorithms that are not predicted for so many ranks
 */
public record Ranking(Collective collective, int ranks, String platform, List<Row> rows, List<Algorithm> leftOut)
        implements Findings {
    public static final List<Long> USUAL_SIZES = List.of(8L, 256L, 8L << 10, 256L << 10, 8L << 20);

    /** One algorithm's predicted time. */
    public record Entry(Algorithm algorithm, double micros) {}

    /** One size: the vector of a broadcast or a reduction, or one rank's block. */
    public record Row(long bytes, Algorithm best, List<Entry> ranking) {
        double micros(Algorithm algorithm) {
            return ranking.stream()
                    .filter(entry -> entry.algorithm == algorithm)
                    .findFirst()
                    .orElseThrow()
                    .micros;
        }
    }

    /** The collective of that name. Its blocks are even, whatever it allows. */
    public static Collective collective(String name) {
        return Arrays.stream(Collective.values())
                .filter(kind -> kind.name().equalsIgnoreCase(name.replace('-', '_')))
                .findFirst()
                .orElseThrow(() -> new BadInputException("cannot predict '" + name + "'; there are sweep, swm and "
                        + Arrays.toString(Collective.values())));
    }

    /** Ranks the given algorithms, or all of the collective's if none is given. */
    public static Ranking of(Platform platform, Collective kind, List<Algorithm> chosen, List<Long> sizes) {
        if (!Algorithm.of(kind).containsAll(chosen)) {
            throw new BadInputException(
                    "the algorithms for " + kind + " are " + Algorithm.of(kind) + ", not " + chosen);
        }
        List<Algorithm> all = chosen.isEmpty()
                ? Algorithm.of(kind)
                : chosen.stream().distinct().toList();
        List<Algorithm> costed = all.stream()
                .filter(algorithm -> platform.ranks() <= platform.limit(algorithm))
                .toList();
        if (costed.isEmpty()) {
            throw new BadInputException(kind + " by " + all + " is predicted for up to " + Platform.MOST_RANKS_IF_LINEAR
                    + " ranks, not " + platform.ranks()
                    + (all.contains(Algorithm.LOGTRANS) ? "; logtrans also takes larger powers of two" : ""));
        }
        List<Row> rows = Benchmark.of(kind).sizes(sizes).parallelStream()
                .map(bytes -> {
                    List<Entry> ranking = costed.stream()
                            .map(algorithm -> new Entry(algorithm, platform.micros(kind, algorithm, bytes)))
                            .sorted(Comparator.comparingDouble(Entry::micros))
                            .toList();
                    return new Row(bytes, ranking.getFirst().algorithm, ranking);
                })
                .toList();
        return new Ranking(
                kind,
                platform.ranks(),
                platform.toString(),
                rows,
                all.stream().filter(algorithm -> !costed.contains(algorithm)).toList());
    }

    @Override
    public String title() {
        return "Predicted " + collective + ", in microseconds";
    }

    @Override
    public List<Section> sections() {
        List<Algorithm> algorithms =
                rows.getFirst().ranking.stream().map(Entry::algorithm).sorted().toList();
        Table table = new Table(Stream.of(List.of("bytes"), algorithms, List.of("fastest first"))
                .flatMap(List::stream)
                .map(String::valueOf)
                .toArray(String[]::new));
        for (Row row : rows) {
            String order = row.ranking.stream()
                    .map(entry -> entry.algorithm.toString())
                    .collect(Collectors.joining(", "));
            table.add(Stream.of(
                            List.of(row.bytes),
                            algorithms.stream().map(row::micros).toList(),
                            List.of(order))
                    .flatMap(List::stream)
                    .toArray());
        }
        String summary = platform + "."
                + (leftOut.isEmpty()
                        ? ""
                        : " Left out above " + Platform.MOST_RANKS_IF_LINEAR + " ranks: " + leftOut + ".");
        return List.of(new Section(title(), summary, table, () -> List.of(chart(algorithms))));
    }

    private Chart chart(List<Algorithm> algorithms) {
        if (rows.size() == 1) {
            return Chart.bar(
                            collective.toString(),
                            algorithms.stream().map(String::valueOf).toList())
                    .y("µs")
                    .bars(
                            "predicted",
                            algorithms.stream()
                                    .mapToDouble(rows.getFirst()::micros)
                                    .toArray());
        }
        Chart chart = Chart.line(collective + " on " + ranks + " ranks")
                .bytesX("size")
                .logY("µs");
        algorithms.forEach(algorithm -> chart.series(
                algorithm.toString(),
                rows.stream().mapToDouble(row -> (double) row.bytes).toArray(),
                rows.stream().mapToDouble(row -> row.micros(algorithm)).toArray()));
        return chart;
    }
}
