package dev.weft.study.trace;

import dev.weft.trace.EventKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.LongStream;

/** Which nodes fetched and changed which pages. It works on ranges, so an array's size costs nothing. */
final class PageUse {
    /**
     * Pages that were all used alike.
     *
     * @param fetches how often each node fetched each page, and {@code changes} how often it sent changes to it
     * @param home -1 if no fetch has shown it
     */
    record Run(String array, long first, long count, int home, Map<Integer, Long> fetches, Map<Integer, Long> changes) {
        long moves() {
            return sum(fetches) + sum(changes);
        }
    }

    private record Use(EventKind kind, int node, int home) {}

    /** For each array, the pages at which the count of a use goes up or down. */
    private final Map<String, NavigableMap<Long, Map<Use, Long>>> steps = new TreeMap<>();

    void add(int node, Slice slice) {
        Use use = new Use(slice.kind(), node, slice.kind() == EventKind.MISS ? slice.peer() : -1);
        NavigableMap<Long, Map<Use, Long>> array = steps.computeIfAbsent(slice.name(), _ -> new TreeMap<>());
        array.computeIfAbsent(slice.key(), _ -> new HashMap<>()).merge(use, 1L, Long::sum);
        array.computeIfAbsent(slice.key() + slice.amount(), _ -> new HashMap<>())
                .merge(use, -1L, Long::sum);
    }

    List<Run> runs() {
        List<Run> runs = new ArrayList<>();
        steps.forEach((array, changes) -> {
            Map<Use, Long> counts = new HashMap<>();
            changes.forEach((page, step) -> {
                step.forEach((use, by) -> counts.merge(use, by, Long::sum));
                counts.values().removeIf(count -> count == 0);
                Long next = changes.higherKey(page);
                if (next != null && !counts.isEmpty()) {
                    int home =
                            counts.keySet().stream().mapToInt(Use::home).max().orElseThrow();
                    // Pages that were read ahead have no event of their own, and lie just after the miss that brought
                    // them.
                    if (home < 0 && !runs.isEmpty() && runs.getLast().array().equals(array)) {
                        home = runs.getLast().home();
                    }
                    runs.add(new Run(
                            array,
                            page,
                            next - page,
                            home,
                            byNode(counts, EventKind.MISS),
                            byNode(counts, EventKind.CHANGE)));
                }
            });
        });
        return runs;
    }

    private static Map<Integer, Long> byNode(Map<Use, Long> counts, EventKind kind) {
        Map<Integer, Long> nodes = new TreeMap<>();
        counts.forEach((use, count) -> {
            if (use.kind() == kind) {
                nodes.merge(use.node(), count, Long::sum);
            }
        });
        return nodes;
    }

    static List<TraceSummary.BusyPage> busiest(List<Run> runs) {
        return runs.stream()
                .sorted(Comparator.comparingLong(Run::moves).reversed())
                .flatMap(run -> LongStream.range(run.first(), run.first() + run.count())
                        .mapToObj(page -> new TraceSummary.BusyPage(
                                run.array(),
                                page,
                                sum(run.fetches()),
                                sum(run.changes()),
                                List.copyOf(run.changes().keySet()))))
                .limit(TraceSummary.LISTED)
                .toList();
    }

    private static long sum(Map<Integer, Long> counts) {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }
}
