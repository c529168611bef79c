package dev.weft.study.model.topology;

import java.util.List;
import java.util.stream.IntStream;

/** A butterfly with one node at the input of each row. A message climbs until it is in the right row, and comes straight back. */
final class Butterfly extends Topology {
    Butterfly(int rows) {
        super("butterfly", rows, build(rows));
    }

    /** Vertex v has the straight link 2v and the crossing link 2v + 1 to the next level. */
    private static Graph build(int rows) {
        int lower = rows * Integer.numberOfTrailingZeros(rows);
        int[] ends = new int[4 * lower];
        for (int vertex = 0; vertex < lower; vertex++) {
            ends[4 * vertex] = vertex;
            ends[4 * vertex + 1] = vertex + rows;
            ends[4 * vertex + 2] = vertex;
            ends[4 * vertex + 3] = (vertex ^ (1 << (vertex / rows))) + rows;
        }
        return Graph.ofPlainLinks(lower + rows, ends);
    }

    @Override
    public void route(int from, int to, Legs legs) {
        int level = 0;
        for (int row = from; row != to; level++) {
            int crossing = (row ^ to) >> level & 1;
            legs.cross(2 * (level * nodes() + row) + crossing, 1, true);
            row ^= crossing << level;
        }
        while (level-- > 0) {
            legs.cross(2 * (level * nodes() + to), 1, false);
        }
    }

    @Override
    int nodeBelow(int vertex) {
        return vertex % nodes();
    }

    @Override
    public List<Point> layout() {
        double rise = 0.6 * nodes() * nodes() / graph().vertices();
        return IntStream.range(0, graph().vertices())
                .mapToObj(vertex -> new Point(vertex % nodes(), rise * Math.floorDiv(vertex, nodes())))
                .toList();
    }
}
