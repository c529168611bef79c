package dev.weft.memory.coherence;

import dev.weft.engine.Kernel;
import dev.weft.trace.Counter;
import java.util.ArrayDeque;

/**
 * Keeps the cache within its limit, oldest page first, and never waits: if nothing can go, the limit is exceeded.
 * A page that leaves by policy or on request keeps its memory until the room is needed, so fetching it again is cheap.
 */
public final class Eviction {
    private static final long MOST_BATCH_BYTES = 1 << 20;
    /** A page's object and its table entries. */
    private static final int BOOKKEEPING_BYTES = 128;

    private final Outbox outbox;
    private final NativeHeap heap;
    private final Twins twins;
    private final SafePoints safePoints;
    private final Changes changes;
    private final ArrayDeque<Page> resident = new ArrayDeque<>();
    private final ArrayDeque<Page> leaving = new ArrayDeque<>();
    private long limit;
    private long residentBytes;
    private int admitted;
    private long discardFrom;
    private long discardTo;

    Eviction(Outbox outbox, NativeHeap heap, Twins twins, SafePoints safePoints, Changes changes) {
        this.outbox = outbox;
        this.heap = heap;
        this.twins = twins;
        this.safePoints = safePoints;
        this.changes = changes;
    }

    long limit() {
        return limit;
    }

    void setLimit(long bytes) {
        limit = bytes;
        admitted = resident.size();
        heap.setRoom(limit - residentBytes);
    }

    Page admit(Region region, int index) {
        Page page = region.pages[index];
        if (page == null) {
            page = new Page(region, index, null);
            region.pages[index] = page;
            enlist(page);
            admitted++;
        }
        return page;
    }

    private void enlist(Page page) {
        page.displaced = false;
        resident.add(page);
        residentBytes += cost(page);
    }

    private static long cost(Page page) {
        return (long) page.region.pageBytes() + BOOKKEEPING_BYTES;
    }

    void begin(Page page) {
        if (!page.leaving) {
            safePoints.withdraw(page, Region.NONE);
            page.leaving = true;
            leaving.add(page);
        }
    }

    /** A use cancels an eviction. */
    void keep(Page page) {
        page.leaving = false;
        page.unusedUpdates = 0;
        if (page.displaced) {
            enlist(page);
        }
    }

    boolean hasWork() {
        return admitted > 0 || !leaving.isEmpty();
    }

    /** Starts the evictions that the limit calls for, and ends those whose rights are gone. */
    public void reclaim() {
        if (admitted > 0) {
            makeRoom();
            admitted = 0;
        }
        while (!leaving.isEmpty()) {
            Page page = leaving.element();
            if (page.leaving && !safePoints.allHaveSeen(page.withdrawnAt)) {
                break;
            }
            leaving.remove();
            if (page.leaving && page.region.isPinned(page.index, Region.READ)) {
                keep(page);
            } else if (page.leaving) {
                finish(page);
            }
        }
        discardFreed();
    }

    private void makeRoom() {
        heap.setRoom(limit - residentBytes);
        if (residentBytes + twins.bytes() <= limit) {
            return;
        }
        // Freeing goes in batches, since each call into the kernel costs as much as a fetch.
        long excess = residentBytes + twins.bytes() - limit + Math.min(limit / 16, MOST_BATCH_BYTES);
        int mostPassedOver = Math.min(resident.size(), 2 * admitted + 8);
        for (int passedOver = 0; excess > 0 && passedOver < mostPassedOver && !resident.isEmpty(); ) {
            Page page = resident.remove();
            if (page.fetching || page.region.isPinned(page.index, Region.READ)) {
                resident.add(page);
                passedOver++;
                continue;
            }
            residentBytes -= cost(page);
            excess -= cost(page) + (page.twin == 0 ? 0 : page.region.pageBytes());
            page.displaced = true;
            if (page.present) {
                begin(page);
            } else {
                free(page);
            }
        }
    }

    private void finish(Page page) {
        if (page.twin != 0) {
            changes.send(page, 0);
        }
        Region region = page.region;
        outbox.add(region.home(page.index), Kind.DROP, 0, region.spec.id(), page.index, 0);
        region.counters.add(Counter.EVICTIONS, 1);
        page.leaving = false;
        page.present = false;
        page.readAhead = 0;
        page.sent = null;
        if (page.displaced) {
            free(page);
        }
    }

    private void free(Page page) {
        page.region.pages[page.index] = null;
        if (page.address() != discardTo) {
            discardFreed();
            discardFrom = page.address();
        }
        discardTo = page.address() + page.region.pageBytes();
    }

    private void discardFreed() {
        if (discardTo != 0) {
            Kernel.discard(discardFrom, discardTo - discardFrom);
            discardTo = 0;
        }
    }

    void forget(Region region) {
        leaving.removeIf(page -> page.region == region);
        resident.removeIf(page -> page.region == region);
        residentBytes = resident.stream().mapToLong(Eviction::cost).sum();
    }
}
