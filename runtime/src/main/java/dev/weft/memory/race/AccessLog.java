package dev.weft.memory.race;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.trace.UserCode;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One thread's accesses under {@code --check}. At each synchronisation they go to the {@link RaceJudge}. */
public final class AccessLog {
    private static final int RECENT = 64;
    /** So many accesses get their own line, and a few more each interval. After that, some that start a run do. */
    private static final int FIRST_LINES = 4096;

    private static final int LINES_PER_INTERVAL = 16;
    private static final int RUNS_WITH_LINES = 4;
    private static final int RUNS_SAMPLED_IN_FULL = 64;
    private static final int SAMPLING = 15;

    private record Key(int array, long block, boolean written) {}

    private final int thread;
    private final UnaryOperator<byte[]> judge;
    private final Map<Key, Marks> blocks = new LinkedHashMap<>();
    private final @Nullable Marks[] recent = new Marks[RECENT];
    /** By array, and by reading or writing. */
    private final Map<Integer, String> latestLines = new HashMap<>();

    private int runs;
    private int linesLeft = FIRST_LINES;

    /** The judge answers an interval with the description of a race, or with nothing. */
    public AccessLog(int thread, UnaryOperator<byte[]> judge) {
        this.thread = thread;
        this.judge = judge;
    }

    public void access(int array, long index, boolean written) {
        Marks marks = marks(array, index >> Marks.SHIFT, written);
        int element = (int) index & (Marks.ELEMENTS - 1);
        if (marks.add(element)
                && (linesLeft > 0 || (marks.siteCount() < RUNS_WITH_LINES && !marks.touchesRun(element)))) {
            noteLine(marks, element);
        }
    }

    private void noteLine(Marks marks, int element) {
        int use = 2 * marks.array + (marks.written ? 1 : 0);
        String latest = latestLines.get(use);
        if (latest != null && linesLeft == 0 && ++runs > RUNS_SAMPLED_IN_FULL && runs % SAMPLING != 0) {
            marks.addSite(-1, latest);
            return;
        }
        linesLeft = Math.max(0, linesLeft - 1);
        String line = line();
        latestLines.put(use, line);
        marks.addSite(element, line);
    }

    public void access(int array, long from, long count, boolean written) {
        String line = line();
        for (long index = from; index < from + count; index++) {
            Marks marks = marks(array, index >> Marks.SHIFT, written);
            int element = (int) index & (Marks.ELEMENTS - 1);
            if (marks.add(element) && (index == from || element == 0)) {
                marks.addSite(element, line);
            }
        }
    }

    private static String line() {
        return Objects.requireNonNullElse(UserCode.here(), "an unknown line");
    }

    private Marks marks(int array, long block, boolean written) {
        int slot = (2 * ((int) block + 5 * array) + (written ? 1 : 0)) & (RECENT - 1);
        Marks marks = recent[slot];
        if (marks == null || marks.block != block || marks.array != array) {
            marks = blocks.computeIfAbsent(
                    new Key(array, block, written), key -> new Marks(key.array(), key.block(), key.written()));
            recent[slot] = marks;
        }
        return marks;
    }

    /** Call it before the synchronisation lets another thread go on. */
    public void release(Sync sync) {
        endInterval(sync, true);
    }

    /** Call it after the synchronisation has let this thread go on. */
    public void acquire(Sync sync) {
        endInterval(sync, false);
    }

    private void endInterval(Sync sync, boolean releases) {
        Interval interval = new Interval(thread, List.copyOf(blocks.values()), sync, releases);
        blocks.clear();
        latestLines.clear();
        runs = 0;
        Arrays.fill(recent, null);
        linesLeft += interval.accesses().isEmpty() ? 0 : LINES_PER_INTERVAL;
        byte[] verdict = judge.apply(interval.encode());
        if (verdict.length > 0) {
            throw new DataRaceException(new String(verdict, UTF_8));
        }
    }
}
