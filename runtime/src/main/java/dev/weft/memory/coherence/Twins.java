package dev.weft.memory.coherence;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.weft.engine.Native;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The copies against which written pages are compared. Their memory is used again, since fresh memory is slow. */
final class Twins {
    private final List<Page> twinned = new ArrayList<>();
    // By page shift, the first of a list linked through the spare twins' first words.
    private final long[] spare = new long[Integer.SIZE];
    private final NativeHeap heap;
    private final long mostSpareBytes;
    private long spareBytes;
    private long usedBytes;
    private int keptAtLastPruning;

    Twins(NativeHeap heap, long mostSpareBytes) {
        this.heap = heap;
        this.mostSpareBytes = mostSpareBytes;
    }

    long bytes() {
        return usedBytes + spareBytes;
    }

    /** Before a thread gets the right to write a page. */
    void watch(Page page) {
        if (page.twin == 0 && page.wholeSendsLeft > 0) {
            page.untwinned = true;
            enlist(page);
        } else {
            ensure(page);
        }
    }

    void ensure(Page page) {
        if (page.mayHaveChanged()) {
            return;
        }
        int bytes = page.region.pageBytes();
        page.twin = spare[page.region.pageShift];
        if (page.twin == 0) {
            page.twin = heap.allocate(bytes);
        } else {
            spare[page.region.pageShift] = MEMORY.get(JAVA_LONG, page.twin);
            spareBytes -= bytes;
        }
        usedBytes += bytes;
        Native.copy(page.address(), page.twin, bytes);
        enlist(page);
    }

    private void enlist(Page page) {
        if (!page.inTwinList) {
            page.inTwinList = true;
            twinned.add(page);
            if (twinned.size() > 64 + 2 * keptAtLastPruning) {
                prune();
            }
        }
    }

    void drop(Page page) {
        page.untwinned = false;
        if (page.twin == 0) {
            return;
        }
        int bytes = page.region.pageBytes();
        usedBytes -= bytes;
        if (spareBytes + bytes > mostSpareBytes) {
            heap.free(page.twin, bytes);
        } else {
            MEMORY.set(JAVA_LONG, page.twin, spare[page.region.pageShift]);
            spare[page.region.pageShift] = page.twin;
            spareBytes += bytes;
        }
        page.twin = 0;
    }

    /** Visits the pages that may have changed and that a filter accepts. The action may drop their twins. */
    void forEach(Predicate<Page> filter, Consumer<Page> action) {
        if (twinned.isEmpty()) {
            return;
        }
        for (int i = 0; i < twinned.size(); i++) {
            Page page = twinned.get(i);
            if (page.mayHaveChanged() && filter.test(page)) {
                action.accept(page);
            }
        }
        prune();
    }

    private void prune() {
        int kept = 0;
        for (int i = 0; i < twinned.size(); i++) {
            Page page = twinned.get(i);
            page.inTwinList = page.mayHaveChanged();
            if (page.inTwinList) {
                twinned.set(kept++, page);
            }
        }
        keptAtLastPruning = kept;
        while (twinned.size() > kept) {
            twinned.removeLast();
        }
    }

    void close() {
        for (int shift = 0; shift < spare.length; shift++) {
            while (spare[shift] != 0) {
                long twin = spare[shift];
                spare[shift] = MEMORY.get(JAVA_LONG, twin);
                heap.free(twin, 1 << shift);
            }
        }
    }
}
