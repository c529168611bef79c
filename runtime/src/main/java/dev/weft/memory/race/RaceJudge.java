package dev.weft.memory.race;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Finds data races by vector clocks, on node 0. Threads wait for its answer at each synchronisation, so intervals come
 * in an order that agrees with happens-before. For each element it keeps each thread's latest read and write.
 */
public final class RaceJudge {
    /** A thread that does no more than this next to a flush is taken to be passing flags. */
    private static final int MOST_FLAGS = 8;

    private record Block(int array, long block) {}

    private record Access(int thread, long time, Marks marks, boolean nearFlush, boolean brief) {}

    private final long[][] clocks;
    private final boolean[] afterFlush;
    private final IntFunction<String> arrayNames;
    private final IntUnaryOperator nodeOfThread;
    private final Map<Sync, long[]> released = new HashMap<>();
    private final Map<Block, List<Access>> history = new HashMap<>();

    public RaceJudge(int threads, IntFunction<String> arrayNames, IntUnaryOperator nodeOfThread) {
        this.arrayNames = arrayNames;
        this.nodeOfThread = nodeOfThread;
        clocks = new long[threads][threads];
        afterFlush = new boolean[threads];
        for (int thread = 0; thread < threads; thread++) {
            clocks[thread][thread] = 1;
        }
    }

    /** Returns the description of a race, or nothing. */
    public byte[] judge(byte[] encoded) {
        Interval interval = Interval.decode(encoded);
        int thread = interval.thread();
        long[] clock = clocks[thread];
        boolean atFlush = interval.sync().equals(Sync.FLUSH);
        boolean brief = interval.accesses().size() <= MOST_FLAGS
                && interval.accesses().stream().mapToInt(Marks::count).sum() <= MOST_FLAGS;
        for (Marks marks : interval.accesses()) {
            String race = record(new Access(thread, clock[thread], marks, atFlush || afterFlush[thread], brief));
            if (race != null) {
                return race.getBytes(UTF_8);
            }
        }
        afterFlush[thread] = atFlush;
        long[] shared = released.computeIfAbsent(interval.sync(), _ -> new long[clock.length]);
        if (interval.releases()) {
            Arrays.setAll(shared, other -> Math.max(shared[other], clock[other]));
            clock[thread]++;
        } else {
            Arrays.setAll(clock, other -> Math.max(shared[other], clock[other]));
        }
        return new byte[0];
    }

    private @Nullable String record(Access later) {
        Marks marks = later.marks();
        List<Access> accesses = history.computeIfAbsent(new Block(marks.array, marks.block), _ -> new ArrayList<>());
        for (Access earlier : accesses) {
            boolean unordered = earlier.time() > clocks[later.thread()][earlier.thread()];
            if (unordered && (marks.written || earlier.marks().written) && !isFlag(earlier, later)) {
                int element = marks.firstShared(earlier.marks());
                if (element >= 0) {
                    return describe(earlier, later, element);
                }
            }
        }
        accesses.removeIf(earlier -> earlier.thread() == later.thread()
                && earlier.marks().written == marks.written
                && earlier.marks().subtract(marks));
        accesses.add(later);
        return null;
    }

    private static boolean isFlag(Access one, Access other) {
        return one.marks().written != other.marks().written
                && one.nearFlush()
                && other.nearFlush()
                && (one.brief() || other.brief());
    }

    private String describe(Access earlier, Access later, int element) {
        Marks marks = later.marks();
        return "data race on " + arrayNames.apply(marks.array) + "[" + (marks.block * Marks.ELEMENTS + element) + "]: "
                + describe(earlier, element) + ", and " + describe(later, element)
                + ", with nothing to order the two. Put a barrier between them, take a lock around both, or use an atomic such as getAndAdd.";
    }

    private String describe(Access access, int element) {
        return "thread " + access.thread() + " on node " + nodeOfThread.applyAsInt(access.thread())
                + (access.marks().written ? " wrote it " : " read it ")
                + access.marks().place(element);
    }
}
