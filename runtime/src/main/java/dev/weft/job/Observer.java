package dev.weft.job;

import dev.weft.engine.Context;
import dev.weft.engine.Sleep;
import dev.weft.engine.Underway;
import dev.weft.trace.UserCode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Looks at the nodes of this JVM now and then, and says for how long none of its threads has been able to go on. */
final class Observer {
    static final Duration TICK = Duration.ofMillis(200);

    /** Between threads that count their looks, on rings in memory, nothing can stay unseen for long. */
    private static final int PATIENCE = 4;
    /** Across a network, or when a thread outside Weft may have been woken and not yet scheduled. */
    private static final int LONG_PATIENCE = 10;
    /** Less than this crosses any network within that time. */
    private static final long LARGE_BYTES = 256 << 10;

    private static final String IDLE = "the next region";

    private final int self;
    private final String host;
    private final Predicate<Thread> foreign;
    private Map<Sleep, Integer> looks = Map.of();
    private long fingerprint;
    private long round;
    private long quietSince;
    private boolean wasStuck;
    private String text = "";

    Observer(int self, String host, Predicate<Thread> foreign) {
        this.self = self;
        this.host = host;
        this.foreign = foreign;
    }

    /** The status of a process that has begun to exit. */
    NodeStatus finished() {
        return new NodeStatus(self, host, ++round, 0, 0, true, false, List.of(), hasFinished(self));
    }

    private static String hasFinished(int node) {
        return "  node " + node + " has finished\n";
    }

    NodeStatus look(List<Node> nodes) {
        round++;
        Map<Thread, Sleep> sleepers = new HashMap<>();
        long changes = 0;
        boolean remote = false;
        for (Node node : nodes) {
            sleepers.putAll(node.sleepers());
            changes += node.movements() + (node.isFinished() ? 1L << 32 : 0);
            remote |= !node.engine().ringsOnArrival();
        }
        Map<Sleep, Integer> earlier = looks;
        looks = new HashMap<>();
        boolean same = earlier.size() == sleepers.size();
        boolean timed = false;
        for (Sleep sleep : sleepers.values()) {
            Integer before = earlier.get(sleep);
            looks.put(sleep, sleep.looks());
            same &= before != null && (sleep.isInLibrary() || before != sleep.looks());
            timed |= sleep.goal().endsByItself();
        }
        List<Thread> parked =
                timed ? null : ThreadSurvey.parked(thread -> sleepers.containsKey(thread) || foreign.test(thread));
        changes += parked == null ? 0 : 31 * ThreadSurvey.processorTime(parked);
        if (parked == null || !wasStuck || !same || changes != fingerprint) {
            quietSince = round;
            text = "";
        } else if (round - quietSince == PATIENCE - 1) {
            text = describe(nodes, parked);
        }
        wasStuck = parked != null;
        fingerprint = changes;
        int patience = remote || (parked != null && !parked.isEmpty()) ? LONG_PATIENCE : PATIENCE;
        return new NodeStatus(
                self,
                host,
                round,
                quietSince,
                patience,
                false,
                !sleepers.isEmpty(),
                quietSince < round ? large(nodes) : List.of(),
                text);
    }

    /** If there are too many to list, one that matches anything stands for them all. */
    private static List<Underway> large(List<Node> nodes) {
        List<Underway> large = new ArrayList<>();
        long bytes = 0;
        for (Node node : nodes) {
            for (Underway operation : node.engine().underway()) {
                bytes += operation.bytes();
                if (operation.bytes() >= LARGE_BYTES) {
                    large.add(operation);
                }
            }
        }
        boolean tooMany = large.size() > NodeStatus.MOST_UNDERWAY || (large.isEmpty() && bytes > 8 * LARGE_BYTES);
        return tooMany ? List.of(new Underway(true, true, Context.ANY, bytes)) : large;
    }

    private String describe(List<Node> nodes, List<Thread> parked) {
        StringBuilder lines = new StringBuilder();
        for (Node node : nodes) {
            Map<String, List<String>> alike = new TreeMap<>();
            node.sleepers().forEach((thread, sleep) -> {
                String goal = sleep.goal().describe();
                if (!goal.equals(IDLE)) {
                    alike.computeIfAbsent(at(thread) + " is waiting for " + goal, _ -> new ArrayList<>())
                            .add(thread.getName());
                }
            });
            alike.forEach(
                    (what, names) -> lines.append("  node " + node.rank() + " (" + names(names) + ")" + what + "\n"));
            lines.append(node.isFinished() ? hasFinished(node.rank()) : "");
        }
        for (Thread thread : parked) {
            String at = at(thread);
            if (!at.isEmpty()) {
                lines.append((nodes.size() > 1
                                ? "  the thread " + thread.getName()
                                : "  node " + self + " (" + thread.getName() + ")")
                        + at + " is waiting outside Weft\n");
            }
        }
        return lines.toString();
    }

    private static String names(List<String> threads) {
        return threads.size() > 3
                ? threads.size() + " threads"
                : threads.stream().sorted().collect(Collectors.joining(", "));
    }

    private static String at(Thread thread) {
        String line = UserCode.line(thread.getStackTrace());
        return line == null ? "" : " at " + line;
    }
}
