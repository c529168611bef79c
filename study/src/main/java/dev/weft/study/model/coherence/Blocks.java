package dev.weft.study.model.coherence;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;

/** The states in strongly connected blocks, which are the wait loops, ordered so that nearly all edges lead forward. */
final class Blocks {
    private Blocks() {}

    static List<int[]> of(StateSpace space) {
        int[] round = earliestRounds(space);
        List<int[]> blocks = new ArrayList<>(components(space).reversed());
        blocks.sort(Comparator.comparingInt(block -> round[block[0]]));
        return blocks;
    }

    private static int[] earliestRounds(StateSpace space) {
        int[] round = new int[space.size()];
        Arrays.fill(round, 1, round.length, Integer.MAX_VALUE);
        Deque<Integer> open = new ArrayDeque<>(List.of(0));
        while (!open.isEmpty()) {
            int state = open.removeFirst();
            for (StateSpace.Edge edge : space.edges.subList(state * space.fanOut, (state + 1) * space.fanOut)) {
                int reached = round[state] + Math.min(edge.rounds(), 1);
                if (reached < round[edge.target()]) {
                    round[edge.target()] = reached;
                    if (edge.rounds() == 0) {
                        open.addFirst(edge.target());
                    } else {
                        open.addLast(edge.target());
                    }
                }
            }
        }
        return round;
    }

    /** Tarjan's algorithm without recursion, on the edges within a round. It finds the last block first. */
    private static List<int[]> components(StateSpace space) {
        List<int[]> components = new ArrayList<>();
        int[] place = new int[space.size()];
        int[] low = new int[space.size()];
        int[] tried = new int[space.size()];
        int[] path = new int[space.size()];
        int[] open = new int[space.size()];
        int openCount = 0;
        for (int root = 0; root < space.size(); root++) {
            int depth = 0;
            if (low[root] == 0) {
                path[depth++] = root;
            }
            while (depth > 0) {
                int state = path[depth - 1];
                if (low[state] == 0) {
                    open[openCount++] = state;
                    place[state] = openCount;
                    low[state] = openCount;
                }
                if (tried[state] < space.fanOut) {
                    StateSpace.Edge edge = space.edges.get(state * space.fanOut + tried[state]);
                    if (edge.rounds() == 0 && low[edge.target()] == 0) {
                        path[depth++] = edge.target();
                    } else {
                        low[state] = Math.min(low[state], edge.rounds() == 0 ? low[edge.target()] : low[state]);
                        tried[state]++;
                    }
                    continue;
                }
                depth--;
                if (low[state] == place[state]) {
                    components.add(Arrays.copyOfRange(open, place[state] - 1, openCount));
                    openCount = place[state] - 1;
                    for (int member : components.getLast()) {
                        low[member] = Integer.MAX_VALUE;
                    }
                }
            }
        }
        return components;
    }
}
