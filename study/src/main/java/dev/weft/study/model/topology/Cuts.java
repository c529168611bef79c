package dev.weft.study.model.topology;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/** Bisects any graph: by complete search if it is small, and else between a good cut and a lower bound. */
final class Cuts {
    private static final int MOST_SEARCHED = 26;
    private static final int STARTS = 16;

    private final Graph graph;
    private final int size;
    private final boolean[] inside;
    private double best = Double.POSITIVE_INFINITY;

    private Cuts(Graph graph) {
        this.graph = graph;
        size = graph.vertices();
        inside = new boolean[size];
    }

    static Bisection bisect(Graph graph) {
        Cuts cuts = new Cuts(graph);
        cuts.improve(IntStream.range(0, cuts.size).toArray());
        for (int start = 0; start < STARTS; start++) {
            cuts.improve(graph.search(start * cuts.size / STARTS).order());
        }
        if (cuts.size > MOST_SEARCHED) {
            return new Bisection(cuts.best, Math.min(cuts.best, cuts.lowerBound()));
        }
        cuts.search(0, 0, 0);
        return new Bisection(cuts.best, cuts.best);
    }

    private void search(int vertex, int taken, double cut) {
        if (cut >= best || taken > size / 2 || vertex - taken > size - size / 2) {
            return;
        }
        if (vertex == size) {
            best = cut;
            return;
        }
        double toInside = 0;
        double toOutside = 0;
        for (int index = 0; index < graph.degree(vertex); index++) {
            int link = graph.link(vertex, index);
            int other = graph.across(link, vertex);
            if (other < vertex && inside[other]) {
                toInside += graph.capacity(link);
            } else if (other < vertex) {
                toOutside += graph.capacity(link);
            }
        }
        inside[vertex] = false;
        search(vertex + 1, taken, cut + toInside);
        inside[vertex] = true;
        search(vertex + 1, taken + 1, cut + toOutside);
    }

    private void improve(int[] order) {
        for (int place = 0; place < size; place++) {
            inside[order[place]] = place < size / 2;
        }
        double cut = graph.cut(vertex -> inside[vertex]);
        double before;
        do {
            before = cut;
            exchange();
            cut = graph.cut(vertex -> inside[vertex]);
        } while (cut < before);
        best = Math.min(best, cut);
    }

    private record Move(int vertex, double gain) {}

    /** One pass of Fiduccia and Mattheyses: moves the best vertex of each side in turn, and keeps the best prefix. */
    private void exchange() {
        Comparator<Move> bestFirst = Comparator.comparingDouble(Move::gain).reversed();
        List<PriorityQueue<Move>> sides = List.of(new PriorityQueue<>(bestFirst), new PriorityQueue<>(bestFirst));
        double[] gains = new double[size];
        for (int link = 0; link < graph.links(); link++) {
            double gain =
                    inside[graph.from(link)] == inside[graph.to(link)] ? -graph.capacity(link) : graph.capacity(link);
            gains[graph.from(link)] += gain;
            gains[graph.to(link)] += gain;
        }
        for (int vertex = 0; vertex < size; vertex++) {
            sides.get(inside[vertex] ? 1 : 0).add(new Move(vertex, gains[vertex]));
        }
        boolean[] moved = new boolean[size];
        int[] moves = new int[size / 2 * 2];
        double total = 0;
        double bestTotal = 0;
        int kept = 0;
        for (int count = 0; count < moves.length; count++) {
            Move move;
            do {
                move = sides.get(count % 2).remove();
            } while (moved[move.vertex] || move.gain != gains[move.vertex]);
            int vertex = move.vertex;
            moves[count] = vertex;
            moved[vertex] = true;
            inside[vertex] = !inside[vertex];
            total += move.gain;
            for (int index = 0; index < graph.degree(vertex); index++) {
                int link = graph.link(vertex, index);
                int other = graph.across(link, vertex);
                if (!moved[other]) {
                    gains[other] += (inside[other] == inside[vertex] ? -2 : 2) * graph.capacity(link);
                    sides.get(inside[other] ? 1 : 0).add(new Move(other, gains[other]));
                }
            }
            if (count % 2 == 1 && total > bestTotal) {
                bestTotal = total;
                kept = count + 1;
            }
        }
        for (int count = kept; count < moves.length; count++) {
            inside[moves[count]] = !inside[moves[count]];
        }
    }

    /** Leighton's argument: route all pairs; a cut carries every route between its sides, at no more than the worst congestion. */
    private double lowerBound() {
        double[] load = new double[graph.links()];
        for (int target = 0; target < size; target++) {
            Graph.Search search = graph.search(target);
            double[] flow = new double[size];
            for (int place = size - 1; place > 0; place--) {
                int vertex = search.order()[place];
                int[] hops = search.hops();
                double ways = 0;
                for (int index = 0; index < graph.degree(vertex); index++) {
                    int link = graph.link(vertex, index);
                    ways += hops[graph.across(link, vertex)] < hops[vertex] ? graph.capacity(link) : 0;
                }
                for (int index = 0; index < graph.degree(vertex); index++) {
                    int link = graph.link(vertex, index);
                    int next = graph.across(link, vertex);
                    if (hops[next] < hops[vertex]) {
                        load[link] += (flow[vertex] + 1) / ways;
                        flow[next] += (flow[vertex] + 1) / ways * graph.capacity(link);
                    }
                }
            }
        }
        int half = size / 2;
        double bound = 2.0 * half * (size - half) / Arrays.stream(load).max().orElseThrow();
        boolean whole = IntStream.range(0, graph.links()).allMatch(link -> graph.capacity(link) % 1 == 0);
        return whole ? Math.ceil(bound - 1e-6) : bound;
    }
}
