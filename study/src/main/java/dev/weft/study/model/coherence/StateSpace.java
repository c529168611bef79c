package dev.weft.study.model.coherence;

import dev.weft.BadInputException;
import java.nio.ShortBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Every reachable state, found breadth first and verified. Edge {@code state * processors + id} is that processor's action. */
final class StateSpace {
    static final int MOST_STATES = 300_000;

    /** So that wide states do not fill the heap before the limit on their number stops them. */
    private static final int MOST_WORDS = 50_000_000;

    record Edge(int target, Transfer transfer, int phase, int missed, int rounds) {}

    final Multiprocessor machine;
    final int fanOut;
    final List<Edge> edges = new ArrayList<>();
    private final List<short[]> states = new ArrayList<>();
    private final List<Integer> firstReachedBy = new ArrayList<>();
    private final String name;

    /** @throws Violation with a shortest trace */
    StateSpace(String name, Multiprocessor machine) {
        this.name = name;
        this.machine = machine;
        fanOut = machine.processors;
        try {
            explore();
        } catch (Violation found) {
            throw new Violation(name + ": " + found.getMessage(), states.isEmpty() ? List.of() : trace(edges.size()));
        }
        requireProgress();
    }

    int size() {
        return states.size();
    }

    private void explore() {
        Map<ShortBuffer, Integer> numbers = new HashMap<>();
        states.add(machine.start());
        firstReachedBy.add(-1);
        numbers.put(ShortBuffer.wrap(states.getFirst()), 0);
        int limit = Math.min(MOST_STATES, MOST_WORDS / states.getFirst().length);
        while (edges.size() < states.size() * fanOut) {
            Multiprocessor.Action action = machine.act(states.get(edges.size() / fanOut), edges.size() % fanOut);
            int target = numbers.computeIfAbsent(ShortBuffer.wrap(action.next()), _ -> states.size());
            if (target == states.size()) {
                if (target == limit) {
                    throw new BadInputException(
                            name + " has more than " + limit
                                    + " states, the limit; use fewer processors or phases, or keep counts modulo something small");
                }
                states.add(action.next());
                firstReachedBy.add(edges.size());
            }
            edges.add(new Edge(target, action.transfer(), action.phase(), action.missed(), action.rounds()));
        }
    }

    /** A waiting processor spins, so a deadlock is a state from which no round can ever begin. */
    private void requireProgress() {
        int[] firstInward = new int[size()];
        int[] nextInward = new int[edges.size()];
        Arrays.fill(firstInward, -1);
        BitSet canProceed = new BitSet();
        for (int edge = 0; edge < edges.size(); edge++) {
            nextInward[edge] = firstInward[edges.get(edge).target];
            firstInward[edges.get(edge).target] = edge;
            if (edges.get(edge).rounds > 0) {
                canProceed.set(edge / fanOut);
            }
        }
        Deque<Integer> open = new ArrayDeque<>(canProceed.stream().boxed().toList());
        while (!open.isEmpty()) {
            for (int edge = firstInward[open.remove()]; edge >= 0; edge = nextInward[edge]) {
                if (!canProceed.get(edge / fanOut)) {
                    canProceed.set(edge / fanOut);
                    open.add(edge / fanOut);
                }
            }
        }
        int stuck = canProceed.nextClearBit(0);
        if (stuck < size()) {
            throw new Violation(
                    name + ": deadlock: after this trace, no run ends the round. " + ending(stuck),
                    trace(firstReachedBy.get(stuck)));
        }
    }

    /** Where the processors end up if they take turns, which says more than the first doomed state does. */
    private String ending(int doomed) {
        int state = doomed;
        for (int turn = 0; turn < 10_000; turn++) {
            state = edges.get(state * fanOut + turn % fanOut).target;
        }
        short[] last = states.get(state);
        return IntStream.range(0, fanOut)
                .mapToObj(id -> machine.describe(last, id).replaceFirst(";.*", ""))
                .collect(Collectors.joining("; ", "They end at ", ""));
    }

    private List<String> trace(int lastEdge) {
        List<String> trace = new ArrayList<>();
        for (int edge = lastEdge; edge >= 0; edge = firstReachedBy.get(edge / fanOut)) {
            trace.add(machine.describe(states.get(edge / fanOut), edge % fanOut));
        }
        return trace.reversed();
    }
}
