package dev.weft.study.model.topology;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A complete binary tree. In the plain one every vertex is a node, numbered from left to right. In the fat one the
 * leaves are the nodes, and capacity doubles at each level up. Inside, the root is place 1, and place h has the
 * children 2h and 2h + 1 and the link h - 2 to its parent.
 */
final class BinaryTree extends Topology {
    private final int levels;
    private final boolean fat;

    BinaryTree(int levels, boolean fat) {
        super(fat ? "fat tree" : "tree", fat ? 1 << (levels - 1) : (1 << levels) - 1, build(levels, fat));
        this.levels = levels;
        this.fat = fat;
    }

    private static Graph build(int levels, boolean fat) {
        int vertices = (1 << levels) - 1;
        int[] ends = new int[2 * (vertices - 1)];
        double[] capacities = new double[vertices - 1];
        for (int place = 2; place <= vertices; place++) {
            ends[2 * (place - 2)] = vertexAt(place, levels, fat);
            ends[2 * (place - 2) + 1] = vertexAt(place / 2, levels, fat);
            capacities[place - 2] = fat ? 1 << height(place, levels) : 1;
        }
        return new Graph(vertices, ends, capacities);
    }

    private static int height(int place, int levels) {
        return levels - (Integer.SIZE - Integer.numberOfLeadingZeros(place));
    }

    private static int fromLeft(int place, int levels) {
        return ((2 * place + 1) << height(place, levels)) - (1 << levels) - 1;
    }

    private static int vertexAt(int place, int levels, boolean fat) {
        int leaves = 1 << (levels - 1);
        return !fat ? fromLeft(place, levels) : place >= leaves ? place - leaves : leaves + place - 1;
    }

    private int placeOf(int vertex) {
        if (fat) {
            return vertex < nodes() ? nodes() + vertex : vertex - nodes() + 1;
        }
        return ((1 << levels) + vertex + 1) >> (Integer.numberOfTrailingZeros(vertex + 1) + 1);
    }

    @Override
    public void route(int from, int to, Legs legs) {
        climb(placeOf(from), placeOf(to), legs);
    }

    private static void climb(int from, int to, Legs legs) {
        if (from > to) {
            legs.cross(from - 2, 1, true);
            climb(from / 2, to, legs);
        } else if (to > from) {
            climb(from, to / 2, legs);
            legs.cross(to - 2, 1, false);
        }
    }

    @Override
    Map<Integer, Integer> viewpoints() {
        return fat
                ? super.viewpoints()
                : IntStream.range(0, levels)
                        .boxed()
                        .collect(Collectors.toMap(level -> fromLeft(1 << level, levels), level -> 1 << level));
    }

    @Override
    int nodeBelow(int vertex) {
        return fat ? fromLeft(placeOf(vertex), levels) / 2 : vertex;
    }

    @Override
    public List<Point> layout() {
        return IntStream.range(0, graph().vertices())
                .map(this::placeOf)
                .mapToObj(place ->
                        new Point(fromLeft(place, levels), height(place, levels) * 0.5 * graph().vertices() / levels))
                .toList();
    }
}
