package dev.weft.study.trace;

import dev.weft.trace.EventKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a trace adds up to.
 *
 * @param bytes what the node of each row sent to the node of each column, and so for {@code messages}
 */
public record TraceSummary(
        int nodes,
        double seconds,
        long events,
        long droppedEvents,
        List<String> failures,
        List<ThreadTime> threads,
        List<List<Long>> bytes,
        List<List<Long>> messages,
        List<Total> phases,
        List<Total> locks,
        List<BusyPage> pages,
        List<String> advice) {
    static final int LISTED = 12;

    /** Where one thread's time went, in seconds. */
    public record ThreadTime(int node, String thread, Map<Activity, Double> seconds) {
        double in(Activity activity) {
            return seconds.getOrDefault(activity, 0.0);
        }

        double total() {
            return seconds.values().stream().mapToDouble(Double::doubleValue).sum();
        }

        String label() {
            return "node " + node + " " + thread;
        }
    }

    /** All threads' time in a phase or a region, or in waiting for a lock. */
    public record Total(String name, long count, double seconds, double longestSeconds) {
        Total plus(Total other) {
            return new Total(
                    name, count + other.count, seconds + other.seconds, Math.max(longestSeconds, other.longestSeconds));
        }
    }

    /** How often a page was fetched, how often changes to it were sent, and the nodes that made those. */
    public record BusyPage(String array, long page, long fetches, long changes, List<Integer> writers) {}

    static TraceSummary of(Trace trace) {
        long[][] bytes = new long[trace.nodes()][trace.nodes()];
        long[][] messages = new long[trace.nodes()][trace.nodes()];
        Map<String, Total> phases = new HashMap<>();
        Map<String, Total> locks = new HashMap<>();
        List<Slice> failures = new ArrayList<>();
        PageUse pages = new PageUse();
        boolean hasRegions = false;
        for (Track track : trace.tracks()) {
            for (Slice slice : track.slices) {
                hasRegions |= slice.kind() == EventKind.REGION;
                switch (slice.kind()) {
                    case SEND -> {
                        if (slice.peer() >= 0) {
                            bytes[track.node][slice.peer()] += slice.amount();
                            messages[track.node][slice.peer()]++;
                        }
                    }
                    case PHASE, REGION -> add(phases, slice);
                    case LOCK -> add(locks, slice);
                    case MISS, CHANGE -> pages.add(track.node, slice);
                    case FAILURE -> failures.add(slice);
                    default -> {}
                }
            }
        }
        List<ThreadTime> threads = new ArrayList<>();
        for (Track track : trace.tracks()) {
            if (!track.thread.equals("weft-service")
                    && track.slices.stream().anyMatch(slice -> slice.kind() != EventKind.FAILURE)) {
                threads.add(timeOf(track, hasRegions));
            }
        }
        List<PageUse.Run> runs = pages.runs();
        return new TraceSummary(
                trace.nodes(),
                trace.duration() / 1e9,
                trace.events(),
                trace.dropped(),
                failures.stream()
                        .sorted(Comparator.comparingLong(Slice::start))
                        .limit(1)
                        .map(Slice::name)
                        .toList(),
                threads,
                rows(bytes),
                rows(messages),
                longest(phases),
                longest(locks),
                PageUse.busiest(runs),
                new Advice(threads).on(runs, longest(locks), bytes, messages));
    }

    private static void add(Map<String, Total> totals, Slice slice) {
        double seconds = slice.duration() / 1e9;
        totals.merge(slice.name(), new Total(slice.name(), 1, seconds, seconds), Total::plus);
    }

    private static List<Total> longest(Map<String, Total> totals) {
        return totals.values().stream()
                .sorted(Comparator.comparingDouble(Total::seconds).reversed())
                .limit(LISTED)
                .toList();
    }

    private static List<List<Long>> rows(long[][] matrix) {
        return Arrays.stream(matrix)
                .map(row -> Arrays.stream(row).boxed().toList())
                .toList();
    }

    /** Each instant from the thread's first event to its last goes to the innermost slice. */
    private static ThreadTime timeOf(Track track, boolean hasRegions) {
        long[] nanos = new long[Activity.values().length];
        List<Activity> nested = new ArrayList<>(List.of(Activity.COMPUTING));
        nanos[Activity.COMPUTING.ordinal()] =
                track.slices.stream().mapToLong(Slice::end).max().orElseThrow()
                        - track.slices.getFirst().start();
        track.walk((slice, enclosing) -> {
            nested.subList(enclosing.size() + 1, nested.size()).clear();
            Activity activity = Activity.of(slice.kind(), nested.getLast(), hasRegions);
            nanos[nested.getLast().ordinal()] -= slice.duration();
            nanos[activity.ordinal()] += slice.duration();
            nested.add(activity);
        });
        Map<Activity, Double> seconds = new EnumMap<>(Activity.class);
        for (Activity activity : Activity.values()) {
            seconds.put(activity, Math.max(0, nanos[activity.ordinal()]) / 1e9);
        }
        return new ThreadTime(track.node, track.thread, seconds);
    }
}
