package dev.weft.study.model.topology;

import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Any connected graph. Every vertex is a node. */
final class EdgeList extends Topology {
    private static final int LAYOUT_ROUNDS = 40;

    private final List<String> labels;
    private final AtomicReferenceArray<int[]> towards;

    EdgeList(String name, List<String> labels, Graph graph) {
        super(name, labels.size(), graph);
        this.labels = labels;
        towards = new AtomicReferenceArray<>(labels.size());
    }

    @Override
    public void route(int from, int to, Legs legs) {
        int[] inward = towards.get(to);
        if (inward == null) {
            inward = graph().search(to).inward();
            towards.set(to, inward);
        }
        for (int at = from; at != to; at = graph().across(inward[at], at)) {
            legs.cross(inward[at], 1, graph().from(inward[at]) == at);
        }
    }

    @Override
    Map<Integer, Integer> viewpoints() {
        return IntStream.range(0, nodes()).boxed().collect(Collectors.toMap(node -> node, _ -> 1));
    }

    @Override
    public Bisection bisection() {
        return Cuts.bisect(graph());
    }

    @Override
    public String label(int vertex) {
        return labels.get(vertex);
    }

    /** Moves pairs of nodes, by ever smaller steps, until their distances on the page are near those in the graph. */
    @Override
    public List<Point> layout() {
        SplittableRandom random = new SplittableRandom(1);
        double[] x = random.doubles(nodes()).toArray();
        double[] y = random.doubles(nodes()).toArray();
        int[][] hops = IntStream.range(0, nodes())
                .mapToObj(node -> graph().search(node).hops())
                .toArray(int[][]::new);
        double firstStep = Math.pow(distances().diameter(), 2);
        for (int round = 0; round < LAYOUT_ROUNDS; round++) {
            double step = firstStep * Math.pow(0.02 / firstStep, round / (LAYOUT_ROUNDS - 1.0));
            for (int move = 0; move < 100 * nodes(); move++) {
                int a = random.nextInt(nodes());
                int b = random.nextInt(nodes());
                double apart = Math.hypot(x[a] - x[b], y[a] - y[b]);
                if (apart > 0) {
                    double pull = Math.min(1, step / hops[a][b] / hops[a][b]) * (apart - hops[a][b]) / apart / 2;
                    double dx = pull * (x[a] - x[b]);
                    double dy = pull * (y[a] - y[b]);
                    x[a] -= dx;
                    y[a] -= dy;
                    x[b] += dx;
                    y[b] += dy;
                }
            }
        }
        return IntStream.range(0, nodes())
                .mapToObj(node -> new Point(x[node], y[node]))
                .toList();
    }
}
