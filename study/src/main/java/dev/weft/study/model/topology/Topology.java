package dev.weft.study.model.topology;

import dev.weft.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A network. The first vertices of its graph are the nodes, which hold ranks; any others are switches. */
public abstract sealed class Topology permits Grid, BinaryTree, Butterfly, Crossbar, EdgeList {
    public static final int MOST_NODES = 65_536;

    /** Takes the parts of a route, in order. */
    @FunctionalInterface
    public interface Legs {
        /** Crosses consecutively numbered links of one capacity: forward from the first, or else backward from the last. */
        void cross(int firstLink, int links, boolean forward);
    }

    /** In links, between nodes. The mean is over all ordered pairs, a node and itself included. */
    public record Distances(int diameter, double mean) {}

    /** A place in a drawing, in any unit. */
    public record Point(double x, double y) {}

    private final String name;
    private final int nodes;
    private final Graph graph;

    Topology(String name, int nodes, Graph graph) {
        this.name = name;
        this.nodes = nodes;
        this.graph = graph;
    }

    public final int nodes() {
        return nodes;
    }

    public final Graph graph() {
        return graph;
    }

    /** Follows the one shortest route that messages take between two nodes. */
    public abstract void route(int from, int to, Legs legs);

    /** The vertices on that route, with both ends. */
    public final List<Integer> route(int from, int to) {
        List<Integer> path = new ArrayList<>(List.of(from));
        route(from, to, (first, links, forward) -> {
            for (int index = 0; index < links; index++) {
                path.add(forward ? graph.to(first + index) : graph.from(first + links - 1 - index));
            }
        });
        return path;
    }

    public Distances distances() {
        int diameter = 0;
        double total = 0;
        for (Map.Entry<Integer, Integer> viewpoint : viewpoints().entrySet()) {
            int[] hops = graph.search(viewpoint.getKey()).hops();
            for (int node = 0; node < nodes; node++) {
                diameter = Math.max(diameter, hops[node]);
                total += (double) hops[node] * viewpoint.getValue();
            }
        }
        return new Distances(diameter, total / nodes / nodes);
    }

    /** One node of each class from which the network looks the same, with the size of its class. */
    Map<Integer, Integer> viewpoints() {
        return Map.of(0, nodes);
    }

    /** The regular networks number their nodes so that the cut through the middle is the one known to be least. */
    public Bisection bisection() {
        double capacity = graph.cut(vertex -> nodeBelow(vertex) < nodes / 2);
        return new Bisection(capacity, capacity);
    }

    /** The node on whose side of a cut a vertex belongs. */
    int nodeBelow(int vertex) {
        return vertex;
    }

    /** The node at a place of a walk through all nodes, which keeps successive ones as near as this network's order can. */
    public int along(int place) {
        return place;
    }

    /** Where to draw each vertex. */
    public abstract List<Point> layout();

    static List<Point> circle(int points) {
        return IntStream.range(0, points)
                .mapToObj(point ->
                        new Point(Math.sin(2 * Math.PI * point / points), Math.cos(2 * Math.PI * point / points)))
                .toList();
    }

    public String label(int vertex) {
        return vertex < nodes ? String.valueOf(vertex) : "s" + (vertex - nodes);
    }

    /** The node with a label, in any letter case. */
    public final int node(String label) {
        return IntStream.range(0, nodes)
                .filter(node -> label(node).equalsIgnoreCase(label.strip()))
                .findFirst()
                .orElseThrow(() -> new BadInputException("the " + name + " has no node '" + label
                        + "'; its nodes run from " + label(0) + " to " + label(nodes - 1)));
    }

    @Override
    public final String toString() {
        return name;
    }
}
