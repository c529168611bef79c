package dev.weft.study.model.topology;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.weft.BadInputException;
import dev.weft.common.Table;
import dev.weft.common.report.Chart;
import dev.weft.study.model.Findings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A network's figures, with one route through it.
 *
 * @param meanDistance over all ordered pairs of nodes, a node and itself included
 * @param bisection the capacity of the best cut found, which is an upper bound unless {@code bisectionExact}
 * @param grayCode for a hypercube, the node at each point of an embedded ring or torus
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record TopologyFindings(
        @JsonIgnore Topology network,
        String topology,
        int nodes,
        int switches,
        int links,
        int diameter,
        double meanDistance,
        double meanDistanceToOthers,
        Number bisection,
        boolean bisectionExact,
        Number bisectionAtLeast,
        List<String> route,
        int @Nullable [] grayCode)
        implements Findings {
    private static final int MOST_DRAWN = 2500;
    private static final int MOST_LISTED = 64;

    /** With the route from node 0 to one of the farthest. */
    public static TopologyFindings of(Topology network) {
        return of(network, List.of(), null);
    }

    /**
     * Describes a network.
     *
     * @param ends the labels of a route's two ends, or none
     * @param embedded the shape of a torus to embed in a hypercube, or null for a ring
     */
    public static TopologyFindings of(Topology network, List<String> ends, @Nullable String embedded) {
        int nodes = network.nodes();
        boolean isHypercube = network.toString().equals(Family.HYPERCUBE.toString());
        if (embedded != null && !isHypercube) {
            throw new BadInputException("a Gray code embeds in a hypercube, not in the " + network);
        }
        if (!ends.isEmpty() && ends.size() != 2) {
            throw new BadInputException("a route needs two nodes, such as 0,5, not " + ends);
        }
        int[] grayCode = isHypercube
                ? GrayCode.embed(nodes, embedded == null ? new int[] {nodes} : NetworkSpec.sides(embedded))
                : null;
        int[] hops = network.graph().search(0).hops();
        List<Integer> route = ends.isEmpty()
                ? network.route(
                        0, IntStream.range(0, nodes).reduce(0, (far, node) -> hops[node] > hops[far] ? node : far))
                : network.route(network.node(ends.getFirst()), network.node(ends.getLast()));
        Topology.Distances distances = network.distances();
        Bisection bisection = network.bisection();
        return new TopologyFindings(
                network,
                network.toString(),
                nodes,
                network.graph().vertices() - nodes,
                network.graph().links(),
                distances.diameter(),
                distances.mean(),
                distances.mean() * nodes / (nodes - 1),
                plain(bisection.capacity()),
                bisection.isExact(),
                plain(bisection.atLeast()),
                route.stream().map(network::label).toList(),
                grayCode);
    }

    /** A count of links prints without a fraction. */
    private static Number plain(double value) {
        if (value == (int) value) {
            return (int) value;
        }
        return value;
    }

    @Override
    public String title() {
        return "The " + topology + " of " + nodes + " nodes";
    }

    @Override
    public List<Section> sections() {
        Table table = new Table("figure", "value")
                .add("nodes", nodes)
                .add("switches", switches)
                .add("links", links)
                .add("diameter", diameter)
                .add("mean distance", meanDistance)
                .add("mean distance to others", meanDistanceToOthers)
                .add(
                        "bisection",
                        bisectionExact ? bisection : "at most " + bisection + ", at least " + bisectionAtLeast);
        boolean drawn = nodes + switches <= MOST_DRAWN;
        List<Section> sections = new ArrayList<>(List.of(
                new Section(
                        title(),
                        "Distances count links, and the first mean includes a node's distance to itself."
                                + (drawn ? "" : " With over " + MOST_DRAWN + " vertices it is too large to draw."),
                        table,
                        () -> drawn ? List.of(drawing()) : List.of()),
                new Section("Route from " + route.getFirst() + " to " + route.getLast(), listed(route), null)));
        if (grayCode != null) {
            sections.add(new Section(
                    "Gray-code embedding",
                    listed(Arrays.stream(grayCode).mapToObj(String::valueOf).toList()),
                    null));
        }
        return sections;
    }

    private static String listed(List<String> labels) {
        return String.join(" ", labels.subList(0, Math.min(labels.size(), MOST_LISTED)))
                + (labels.size() > MOST_LISTED ? " ... " + labels.getLast() : "");
    }

    private Chart drawing() {
        Graph graph = network.graph();
        List<Topology.Point> points = network.layout();
        // ECharts snaps level and upright lines to whole units, so the drawing must be many units wide.
        double scale = 10_000
                / points.stream()
                        .mapToDouble(point -> Math.hypot(point.x(), point.y()))
                        .max()
                        .orElseThrow();
        double size = Math.clamp(200 / Math.sqrt(graph.vertices()) - 3, 3, 24);
        List<Map<String, Object>> vertices = IntStream.range(0, graph.vertices())
                .<Map<String, Object>>mapToObj(vertex -> Map.of(
                        "name",
                        network.label(vertex),
                        "x",
                        scale * points.get(vertex).x(),
                        "y",
                        -scale * points.get(vertex).y(),
                        "symbol",
                        vertex < nodes ? "circle" : "rect",
                        "symbolSize",
                        vertex < nodes ? size : size / 2,
                        "label",
                        Map.of("show", vertex < nodes && size >= 16, "fontSize", 10),
                        "itemStyle",
                        Map.of("color", vertex < nodes ? "#9ecae1" : "#777")))
                .toList();
        List<Map<String, Object>> edges = new ArrayList<>();
        double widest =
                IntStream.range(0, links).mapToDouble(graph::capacity).max().orElseThrow();
        for (int link = 0; link < links; link++) {
            int place = route.indexOf(network.label(graph.from(link)));
            int next = route.indexOf(network.label(graph.to(link)));
            boolean onRoute = place >= 0 && next >= 0 && Math.abs(place - next) == 1;
            // A torus's returning link would hide behind the others of its line.
            boolean returns = topology.endsWith(Family.TORUS.toString()) && graph.from(link) > graph.to(link);
            double width = switches > 0 || network instanceof EdgeList
                    ? 1 + 2 * Math.sqrt(graph.capacity(link) / widest)
                    : 1.5;
            edges.add(Map.of(
                    "source",
                    graph.from(link),
                    "target",
                    graph.to(link),
                    "lineStyle",
                    Map.of(
                            "color",
                            onRoute ? "#d95f02" : "#999",
                            "width",
                            onRoute ? width + 1 : width / 1.5,
                            "opacity",
                            0.9,
                            "curveness",
                            returns ? 0.15 : 0)));
        }
        return Chart.of(
                        "Nodes are round, switches square, and the route is orange",
                        Map.of(
                                "series",
                                List.of(Map.of(
                                        "type", "graph", "layout", "none", "roam", true, "data", vertices, "links",
                                        edges))))
                .height(620);
    }
}
