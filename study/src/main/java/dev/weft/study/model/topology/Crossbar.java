package dev.weft.study.model.topology;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Every node has one link to a switch that never blocks. */
final class Crossbar extends Topology {
    Crossbar(int nodes) {
        super(
                "crossbar",
                nodes,
                Graph.ofPlainLinks(
                        nodes + 1,
                        IntStream.range(0, 2 * nodes)
                                .map(end -> end % 2 == 0 ? end / 2 : nodes)
                                .toArray()));
    }

    @Override
    public void route(int from, int to, Legs legs) {
        if (from != to) {
            legs.cross(from, 1, true);
            legs.cross(to, 1, false);
        }
    }

    @Override
    public List<Point> layout() {
        return Stream.concat(circle(nodes()).stream(), Stream.of(new Point(0, 0)))
                .toList();
    }
}
