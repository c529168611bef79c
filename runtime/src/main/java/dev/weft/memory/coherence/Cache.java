package dev.weft.memory.coherence;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.Native;
import dev.weft.trace.Counter;
import java.lang.invoke.VarHandle;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A node as a holder of other nodes' pages: it fetches them, keeps them current, and grants rights to them. */
public final class Cache {
    private static final int FIRST_READ_AHEAD = 2;
    private static final int MOST_READ_AHEAD_BYTES = 256 << 10;

    private final int self;
    private final Outbox outbox;
    private final Twins twins;
    private final SafePoints safePoints;
    private final Eviction eviction;
    private final Changes changes;

    Cache(int self, Outbox outbox, Twins twins, SafePoints safePoints, Eviction eviction, Changes changes) {
        this.self = self;
        this.changes = changes;
        this.outbox = outbox;
        this.twins = twins;
        this.safePoints = safePoints;
        this.eviction = eviction;
    }

    /** A miss: requests what is absent from a range, and reads ahead if the access continues a run. */
    public void miss(Region region, int first, int last) {
        region.counters.add(Counter.MISSES, 1);
        int ahead = 0;
        for (int index = first; index <= last; index++) {
            Page page = region.pages[index];
            if (page != null) {
                ahead = Math.max(ahead, page.readAhead);
                page.readAhead = 0;
            }
        }
        if (fetch(region, first, last) > 0 && continuesRun(region, first)) {
            ahead = Math.max(ahead, Math.max(FIRST_READ_AHEAD, last - first + 1));
        }
        if (ahead > 0) {
            readAhead(region, last + 1, ahead);
        }
    }

    private boolean continuesRun(Region region, int first) {
        int previous = first
                - (region.spec.home() == RegionSpec.ROUND_ROBIN && first > 1 && region.home(first - 1) == self ? 2 : 1);
        return previous >= 0 && region.rights[previous] != Region.NONE && region.home(previous) != self;
    }

    /** The first page of a window, once used, asks for the next and longer window, so the reader need not wait. */
    private void readAhead(Region region, int from, int wanted) {
        int most = (int) (Math.min(MOST_READ_AHEAD_BYTES, eviction.limit() / 8) >> region.pageShift);
        int window = Math.min(wanted, most);
        int start = from;
        while (start < region.pages.length && start < from + 2 * window && !isAbsent(region, start)) {
            start++;
        }
        int end = Math.min(region.pages.length, start + window);
        if (start < end && isAbsent(region, start)) {
            fetch(region, start, end - 1);
            requireNonNull(region.pages[start]).readAhead = (short) (2 * window);
        }
    }

    private boolean isAbsent(Region region, int index) {
        Page page = region.pages[index];
        return page == null ? region.home(index) != self : page.holders == null && !page.present && !page.fetching;
    }

    /** Requests the absent pages of a range, one FETCH for each run with one home, and returns how many they are. */
    public int fetch(Region region, int first, int last) {
        int requested = 0;
        for (int index = first; index <= last; ) {
            if (!isAbsent(region, index)) {
                index++;
                continue;
            }
            int start = index;
            int home = region.home(start);
            for (; index <= last && isAbsent(region, index) && region.home(index) == home; index++) {
                eviction.admit(region, index).fetching = true;
            }
            Batch.setWord(outbox.add(home, Kind.FETCH, 0, region.spec.id(), start, 8), 0, index - start);
            region.counters.add(Counter.FETCHES, 1);
            region.counters.add(Counter.PAGES_FETCHED, index - start);
            requested += index - start;
        }
        return requested;
    }

    /** The first page of a pinned range that is still on its way, or one past the last. It needs no mutex. */
    public int firstMissing(Region region, int first, int last) {
        for (int index = first; index <= last; index++) {
            Page page = region.pages[index];
            if (page != null && page.holders == null && !page.present && !region.isClosed()) {
                return index;
            }
        }
        return last + 1;
    }

    /** Grants a right to a range whose pages are all here. */
    public void grant(Region region, int first, int last, byte right) {
        for (int index = first; index <= last; index++) {
            if (region.rights[index] < right) {
                Page page = requireNonNull(region.pages[index]);
                eviction.keep(page);
                if (right == Region.WRITE) {
                    twins.watch(page);
                }
                region.rights[index] = right;
            }
        }
    }

    /** Gives up the copies of a range, as soon as no thread uses them. */
    public void drop(Region region, int first, int last) {
        for (int index = first; index <= last; index++) {
            Page page = region.pages[index];
            if (page != null && page.present) {
                eviction.begin(page);
            }
        }
    }

    void onPage(Region region, long offset, long bytes, int length) {
        Native.copy(bytes, region.base + offset, length);
        if ((offset + length) % region.pageBytes() == 0) {
            Page page = requireNonNull(region.pages[region.pageOf(offset)]);
            page.fetching = false;
            page.unusedUpdates = 0;
            page.present = true;
            // Of a window that was read ahead, only the page that asks for the next one need miss.
            if (page.readAhead == 0) {
                VarHandle.storeStoreFence();
                region.rights[page.index] = Region.READ;
            }
        }
    }

    void onUpdate(Region region, long offset, long diffsApplied, long payload, int length, int flag) {
        Page page = region.pages[region.pageOf(offset)];
        if (page == null || !page.present) {
            return;
        }
        BitSet newer = writtenAfter(page, offset, diffsApplied);
        if ((flag & Changes.WHOLE) == 0) {
            applyToPageAndTwin(page, offset, payload, length, newer);
        } else if (page.twin == 0 && newer == null) {
            Native.copy(payload, region.base + offset, length);
        } else {
            // This node's own writes must survive, so it finds what the home has changed.
            long known = page.twin == 0 ? region.base + offset : page.twin + offset - page.offset();
            applyToPageAndTwin(page, offset, changes.runs, changes.compare(region, payload, known), newer);
        }
        int patience = region.spec.patience();
        if (patience > 0 && (flag & Changes.FIRST) != 0 && !region.isPinned(page.index, Region.READ)) {
            // Without its rights, the page's next use shows as a miss, which sends nothing.
            safePoints.withdraw(page, Region.NONE);
            if (page.unusedUpdates + 1 >= patience) {
                eviction.begin(page);
            } else {
                page.unusedUpdates++;
            }
        }
    }

    private static void applyToPageAndTwin(Page page, long offset, long runs, int length, @Nullable BitSet skipped) {
        apply(page.region, runs, length, page.region.base + offset, skipped);
        if (page.twin != 0) {
            apply(page.region, runs, length, page.twin + offset - page.offset(), skipped);
        }
    }

    /** The bytes of a block in DIFFs that the home had not yet applied. They win, here as they will there. */
    private static @Nullable BitSet writtenAfter(Page page, long offset, long diffsApplied) {
        BitSet newer = null;
        for (Page.SentDiff diff = page.sent; diff != null && diff.number > diffsApplied; diff = diff.earlier) {
            if (diff.offset == offset) {
                newer = newer == null ? new BitSet(Runs.BLOCK_BYTES) : newer;
                Runs.mark(diff.extents, newer);
            }
        }
        return newer;
    }

    private static void apply(Region region, long runs, int length, long block, @Nullable BitSet skipped) {
        if (skipped == null) {
            Runs.apply(runs, length, region.elementShift, block);
        } else {
            Runs.applyExcept(runs, length, region.elementShift, block, skipped);
        }
    }
}
