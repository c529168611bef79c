package dev.weft.study.model.topology;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Vertices joined by numbered two-way links. A link's capacity is in units of one plain link. */
public final class Graph {
    private final int vertices;
    private final int[] ends;
    private final double[] capacities;
    private final int[] firstSlot;
    private final int[] slotLinks;

    /** Link i joins {@code ends[2i]} to {@code ends[2i + 1]}, and that direction is its forward one. */
    Graph(int vertices, int[] ends, double[] capacities) {
        this.vertices = vertices;
        this.ends = ends;
        this.capacities = capacities;
        firstSlot = new int[vertices + 1];
        for (int vertex : ends) {
            firstSlot[vertex + 1]++;
        }
        Arrays.parallelPrefix(firstSlot, Integer::sum);
        slotLinks = new int[ends.length];
        int[] free = firstSlot.clone();
        for (int end = 0; end < ends.length; end++) {
            slotLinks[free[ends[end]]++] = end / 2;
        }
    }

    static Graph ofPlainLinks(int vertices, int[] ends) {
        double[] capacities = new double[ends.length / 2];
        Arrays.fill(capacities, 1);
        return new Graph(vertices, ends, capacities);
    }

    public int vertices() {
        return vertices;
    }

    public int links() {
        return capacities.length;
    }

    public int from(int link) {
        return ends[2 * link];
    }

    public int to(int link) {
        return ends[2 * link + 1];
    }

    public double capacity(int link) {
        return capacities[link];
    }

    int degree(int vertex) {
        return firstSlot[vertex + 1] - firstSlot[vertex];
    }

    /** One of a vertex's links, counted from 0. */
    int link(int vertex, int index) {
        return slotLinks[firstSlot[vertex] + index];
    }

    int across(int link, int vertex) {
        return from(link) + to(link) - vertex;
    }

    /**
     * The result of a breadth-first search.
     *
     * @param hops each vertex's distance, or -1 if it cannot be reached
     * @param inward each vertex's link towards the start
     * @param order the vertices reached, nearest first
     */
    record Search(int[] hops, int[] inward, int[] order) {}

    Search search(int start) {
        int[] hops = new int[vertices];
        int[] inward = new int[vertices];
        int[] order = new int[vertices];
        Arrays.fill(hops, -1);
        hops[start] = 0;
        order[0] = start;
        int reached = 1;
        for (int head = 0; head < reached && reached < vertices; head++) {
            int vertex = order[head];
            for (int index = 0; index < degree(vertex); index++) {
                int link = link(vertex, index);
                int next = across(link, vertex);
                if (hops[next] < 0) {
                    hops[next] = hops[vertex] + 1;
                    inward[next] = link;
                    order[reached++] = next;
                }
            }
        }
        return new Search(hops, inward, Arrays.copyOf(order, reached));
    }

    /** The capacity of the links that leave a set of vertices. */
    double cut(IntPredicate inside) {
        return IntStream.range(0, links())
                .filter(link -> inside.test(from(link)) != inside.test(to(link)))
                .mapToDouble(this::capacity)
                .sum();
    }
}
