package dev.weft.study.model.predict;

import dev.weft.BadInputException;
import dev.weft.common.Style;
import dev.weft.common.Table;
import dev.weft.common.report.Chart;
import dev.weft.engine.Collective;
import dev.weft.message.algorithm.Algorithm;
import dev.weft.study.model.Findings;
import dev.weft.study.model.topology.Topology;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a step of an application would scale, from its time on one node. The work per core stays as it was measured, so
 * what a smaller share gains from the caches is not foreseen.
 *
 * @param cores of each node
 */
public record ScalingForecast(String application, String machine, int cores, OneNode oneNode, List<Row> rows)
        implements Findings {
    private static final int USUAL_NODES = 1024;
    private static final int MOST_TURNS = 4;
    /** However slow the modelled messages are, at least this much of a measured step was work. */
    private static final double LEAST_WORK = 0.1;

    /** A step on so many cores of one node, as ranks and as threads. */
    public record OneNode(int cores, double messagesMicros, double threadsMicros, boolean measured) {
        public static OneNode measure(Application application, int cores) {
            // The JIT compiler can take seconds, so the styles take turns until neither gains much.
            double messages = Double.POSITIVE_INFINITY;
            double threads = Double.POSITIVE_INFINITY;
            boolean gains = true;
            for (int turn = 0; gains && turn < MOST_TURNS; turn++) {
                double asRanks = application.measureMicros(Style.MESSAGES, cores);
                double asThreads = application.measureMicros(Style.MEMORY, cores);
                gains = asRanks < 0.85 * messages || asThreads < 0.85 * threads;
                messages = Math.min(messages, asRanks);
                threads = Math.min(threads, asThreads);
            }
            return new OneNode(cores, messages, threads, true);
        }
    }

    /** A step on the best grid of ranks. */
    public record Prediction(String grid, double micros, double communicationMicros) {}

    /**
     * One size of machine. A style is null if the problem cannot be divided among its ranks.
     *
     * @param messages with one rank for each core
     * @param threads with one rank for each node, whose threads share its work evenly
     */
    public record Row(
            int nodes,
            @Nullable Prediction messages,
            @Nullable Prediction threads) {}

    /**
     * Measures one node here, unless its time is given.
     *
     * @param mostNodes by default 1024, or all of a network of a fixed size
     * @param cores by default this machine's
     */
    public static ScalingForecast of(
            Application application,
            Site site,
            @Nullable Integer mostNodes,
            @Nullable Integer cores,
            @Nullable Double oneNodeMicros) {
        int here = Runtime.getRuntime().availableProcessors();
        int perNode = cores == null ? here : cores;
        int most = site.network().hasFixedSize()
                ? site.network().holding(1).nodes()
                : site.network().holding(Topology.MOST_NODES).nodes();
        int nodes = mostNodes == null ? Math.min(most, USUAL_NODES) : mostNodes;
        if (perNode < 1
                || perNode > Platform.MOST_RANKS_IF_LINEAR
                || nodes < 1
                || nodes > most
                || (oneNodeMicros != null && !(oneNodeMicros > 0))) {
            throw new BadInputException("a forecast takes 1 to " + most + " nodes of 1 to "
                    + Platform.MOST_RANKS_IF_LINEAR + " cores, and a positive time on one node");
        }
        int used = IntStream.iterate(oneNodeMicros == null ? Math.min(here, perNode) : perNode, count -> count - 1)
                .filter(count -> !application.splits(count).isEmpty())
                .findFirst()
                .orElseThrow();
        return of(
                application,
                site,
                nodes,
                perNode,
                oneNodeMicros == null
                        ? OneNode.measure(application, used)
                        : new OneNode(used, oneNodeMicros, oneNodeMicros, false));
    }

    /** At the powers of two up to so many nodes, and at that number. */
    public static ScalingForecast of(Application application, Site site, int mostNodes, int cores, OneNode oneNode) {
        Model messages = new Model(application, site, false);
        Model threads = new Model(application, site, true);
        double messagesWork = messages.work(oneNode.cores, oneNode.messagesMicros);
        double threadsWork = threads.work(oneNode.cores, oneNode.threadsMicros);
        List<Row> rows = IntStream.concat(
                        IntStream.iterate(1, nodes -> nodes < mostNodes, nodes -> 2 * nodes), IntStream.of(mostNodes))
                .parallel()
                .mapToObj(nodes -> new Row(
                        nodes,
                        messages.predict(nodes, cores, messagesWork),
                        threads.predict(nodes, cores, threadsWork)))
                .filter(row -> row.messages != null || row.threads != null)
                .toList();
        return new ScalingForecast(
                application.description(),
                site.betweenNodes().source() + "; " + site.network().kind() + " network, " + site.placement()
                        + " placement",
                cores,
                oneNode,
                rows);
    }

    private record Model(Application application, Site site, boolean threaded) {
        private record Cost(String grid, double share, double communicationMicros) {}

        private Stream<Cost> costs(int nodes, int cores) {
            int ranksPerNode = threaded ? 1 : cores;
            List<Application.Split> splits = application.splits(nodes * ranksPerNode);
            if (splits.isEmpty()) {
                return Stream.empty();
            }
            Platform platform = site.platform(nodes * ranksPerNode, ranksPerNode, null);
            double barriers = threaded
                    ? application.barriers()
                            * site.platform(cores, cores, null).micros(Collective.BARRIER, Algorithm.DISSEMINATION, 0)
                    : 0;
            return splits.stream()
                    .map(split -> new Cost(
                            split.grid(),
                            threaded ? split.share() / cores : split.share(),
                            barriers + platform.micros(split.steps())));
        }

        /** The microseconds of all cores together, without what one node spent on messages or barriers. */
        double work(int cores, double measuredMicros) {
            return costs(1, cores)
                    .mapToDouble(
                            cost -> Math.max(LEAST_WORK * measuredMicros, measuredMicros - cost.communicationMicros)
                                    / cost.share)
                    .max()
                    .orElseThrow();
        }

        @Nullable
        Prediction predict(int nodes, int cores, double work) {
            return costs(nodes, cores)
                    .map(cost -> new Prediction(
                            cost.grid, work * cost.share + cost.communicationMicros, cost.communicationMicros))
                    .min(Comparator.comparingDouble(Prediction::micros))
                    .orElse(null);
        }
    }

    @Override
    public String title() {
        return "Predicted scaling of " + application;
    }

    @Override
    public List<Section> sections() {
        Table table =
                new Table("nodes", "messages: grid", "us", "communication", "threads: grid", "us", "communication");
        for (Row row : rows) {
            table.add(Stream.of(List.of(row.nodes), cells(row.messages), cells(row.threads))
                    .flatMap(List::stream)
                    .toArray());
        }
        String summary = String.format(
                Locale.ROOT,
                "One step, on nodes of %d cores. On %d cores of one node it was %s %.4g us as ranks and %.4g us as threads. Machine: %s.",
                cores,
                oneNode.cores,
                oneNode.measured ? "measured here at" : "said to take",
                oneNode.messagesMicros,
                oneNode.threadsMicros,
                machine);
        return List.of(new Section(
                title(),
                summary,
                table,
                () -> List.of(
                        chart("One step", Prediction::micros).logY("µs"),
                        chart("Share of communication", step -> 100 * step.communicationMicros / step.micros)
                                .y("%"))));
    }

    private static List<Object> cells(@Nullable Prediction step) {
        return step == null
                ? List.of("-", "-", "-")
                : List.of(step.grid, step.micros, Math.round(100 * step.communicationMicros / step.micros) + "%");
    }

    private Chart chart(String title, ToDoubleFunction<Prediction> value) {
        double[] nodes = rows.stream().mapToDouble(Row::nodes).toArray();
        return Chart.line(title)
                .logX("nodes")
                .with(Map.of("xAxis", Map.of("logBase", 2)))
                .series(
                        "pure messages",
                        nodes,
                        rows.stream()
                                .mapToDouble(
                                        row -> row.messages == null ? Double.NaN : value.applyAsDouble(row.messages))
                                .toArray())
                .series(
                        "threads within nodes",
                        nodes,
                        rows.stream()
                                .mapToDouble(row -> row.threads == null ? Double.NaN : value.applyAsDouble(row.threads))
                                .toArray());
    }
}
