package dev.weft.study.trace;

import dev.weft.study.trace.TraceSummary.ThreadTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Says in words what slowed a job, and what to try. */
final class Advice {
    /** A cost below this share of the threads' time is not worth a remark. */
    private static final double NOTABLE = 0.15;
    /** Once or twice is how an array is filled or read at the end; this often is a habit. */
    private static final int REPEATED = 5;

    private static final int MANY_PAGES = 16;
    private static final int SMALL_BYTES = 256;
    private static final int MANY_MESSAGES = 10_000;

    private final List<ThreadTime> threads;
    private final List<String> remarks = new ArrayList<>();

    Advice(List<ThreadTime> threads) {
        this.threads = threads;
    }

    List<String> on(List<PageUse.Run> runs, List<TraceSummary.Total> locks, long[][] bytes, long[][] messages) {
        imbalance();
        serialPart();
        runs.stream()
                .collect(Collectors.groupingBy(PageUse.Run::array, TreeMap::new, Collectors.toList()))
                .forEach((array, own) -> {
                    placement(array, own);
                    falseSharing(array, own);
                });
        if (share(Activity.LOCKS) > NOTABLE && !locks.isEmpty()) {
            remark(
                    "Contention: threads spend %.0f%% of their time waiting for locks, most of it for %s. Collect results on each thread and combine them once, with a reduction or an atomic.",
                    100 * share(Activity.LOCKS), locks.getFirst().name());
        }
        long count = sum(messages);
        if (share(Activity.MESSAGES) > NOTABLE && count > MANY_MESSAGES && sum(bytes) / count < SMALL_BYTES) {
            remark(
                    "Small messages: %,d messages of %d bytes on average take %.0f%% of the time. Each pays the latency, so send fewer and larger ones.",
                    count, sum(bytes) / count, 100 * share(Activity.MESSAGES));
        }
        return remarks;
    }

    private void imbalance() {
        ThreadTime busiest = threads.stream()
                .max(Comparator.comparingDouble(thread -> thread.in(Activity.COMPUTING)))
                .orElse(null);
        double mean = threads.stream()
                .mapToDouble(thread -> thread.in(Activity.COMPUTING))
                .average()
                .orElse(0);
        if (busiest != null && busiest.in(Activity.COMPUTING) - mean > NOTABLE * busiest.total()) {
            remark(
                    "Imbalance: %s computes for %s, against %s for the average thread, and the others wait for it. Divide the work more evenly, or give loops a dynamic or guided schedule.",
                    busiest.label(), time(busiest.in(Activity.COMPUTING)), time(mean));
        }
    }

    /** Only while others are idle, as Weft's own start is outside regions too. */
    private void serialPart() {
        if (threads.isEmpty()) {
            return;
        }
        ThreadTime first = threads.getFirst();
        double idle = threads.stream()
                .mapToDouble(thread -> thread.in(Activity.IDLE))
                .max()
                .orElse(0);
        double serial = Math.min(first.in(Activity.SERIAL), idle);
        if (serial > 2 * NOTABLE * first.total()) {
            remark(
                    "Serial part: node 0 spends %s, %.0f%% of its time, outside parallel regions, while the other threads are idle. More nodes cannot shorten that; move the work into a region.",
                    time(serial), 100 * serial / first.total());
        }
    }

    /** Pages that one node alone keeps changing, and whose home is another. */
    private void placement(String array, List<PageUse.Run> runs) {
        Map<List<Integer>, Long> misplaced = new LinkedHashMap<>();
        for (PageUse.Run run : runs) {
            List<Integer> writers = habitualWriters(run);
            if (writers.size() == 1 && run.home() >= 0 && run.home() != writers.getFirst()) {
                misplaced.merge(List.of(writers.getFirst(), run.home()), run.count(), Long::sum);
            }
        }
        misplaced.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .filter(worst -> worst.getValue() >= MANY_PAGES)
                .ifPresent(worst -> remark(
                        "Bad placement: node %d keeps writing %,d pages of %s whose home is node %d, so every change crosses to that node. Choose a Layout that homes each page where it is written.",
                        worst.getKey().getFirst(),
                        worst.getValue(),
                        array,
                        worst.getKey().getLast()));
    }

    private void falseSharing(String array, List<PageUse.Run> runs) {
        List<PageUse.Run> shared =
                runs.stream().filter(run -> habitualWriters(run).size() > 1).toList();
        shared.stream().max(Comparator.comparingLong(PageUse.Run::moves)).ifPresent(worst -> {
            long pages = shared.stream().mapToLong(PageUse.Run::count).sum();
            remark(
                    "False sharing: several nodes keep writing %s of %s; above all nodes %s on page %d, which moved %,d times. Unless they must write the same elements, give each node whole pages: divide loops into blocks, or pad each node's part.",
                    pages == 1 ? "one page" : pages + " pages",
                    array,
                    habitualWriters(worst),
                    worst.first(),
                    worst.moves());
        });
    }

    private static List<Integer> habitualWriters(PageUse.Run run) {
        return run.changes().entrySet().stream()
                .filter(node -> node.getValue() >= REPEATED)
                .map(Map.Entry::getKey)
                .toList();
    }

    private double share(Activity activity) {
        return threads.stream().mapToDouble(thread -> thread.in(activity)).sum()
                / threads.stream().mapToDouble(ThreadTime::total).sum();
    }

    private static long sum(long[][] matrix) {
        return Arrays.stream(matrix).flatMapToLong(Arrays::stream).sum();
    }

    static String time(double seconds) {
        return seconds >= 1
                ? String.format(Locale.ROOT, "%.2f s", seconds)
                : String.format(Locale.ROOT, "%.1f ms", seconds * 1e3);
    }

    @SuppressWarnings("AnnotateFormatMethod") // the annotation would be a dependency
    private void remark(String format, Object... values) {
        remarks.add(String.format(Locale.ROOT, format, values));
    }
}
