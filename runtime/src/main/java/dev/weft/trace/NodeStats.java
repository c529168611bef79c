package dev.weft.trace;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** One node's counters so far: its totals, and those of each array by name. */
public record NodeStats(int node, Counters total, Map<String, Counters> arrays) implements Serializable {
    private static final String ROW = "%-5s %-16s %10s %9s %9s %9s %9s %13s %9s %11s %9s%n";

    /** The table that {@code --stats} prints. */
    public static String table(List<NodeStats> nodes) {
        StringBuilder text = new StringBuilder(ROW.formatted(
                "node",
                "array",
                "misses",
                "fetches",
                "pages",
                "diffs",
                "updates",
                "bytes sent",
                "messages",
                "barrier ms",
                "lock ms"));
        for (NodeStats stats : nodes) {
            Counters total = stats.total();
            text.append(row(
                    stats.node(),
                    "all",
                    total,
                    total.get(Counter.MESSAGES_SENT),
                    millis(total.get(Counter.BARRIER_NANOS)),
                    millis(total.get(Counter.LOCK_NANOS))));
            stats.arrays().forEach((name, counters) -> text.append(row(stats.node(), name, counters, "", "", "")));
        }
        return text.toString();
    }

    private static String row(
            int node, String name, Counters counters, Object messages, String barriers, String locks) {
        return ROW.formatted(
                node,
                name,
                counters.get(Counter.MISSES),
                counters.get(Counter.FETCHES),
                counters.get(Counter.PAGES_FETCHED),
                counters.get(Counter.DIFFS),
                counters.get(Counter.UPDATES),
                counters.get(Counter.BYTES_SENT),
                messages,
                barriers,
                locks);
    }

    private static String millis(long nanos) {
        return String.format(Locale.ROOT, "%.1f", nanos / 1e6);
    }
}
