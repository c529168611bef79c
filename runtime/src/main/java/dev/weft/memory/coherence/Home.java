package dev.weft.memory.coherence;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.Native;
import dev.weft.trace.Counter;
import java.util.BitSet;

/** A node as the home of pages: it lists their holders, serves copies, and passes changes on. */
final class Home {
    private static final int PAGE_PIECE = 16 << 10;

    private final Outbox outbox;
    private final Twins twins;
    private final SafePoints safePoints;
    private final Changes changes;

    Home(Outbox outbox, Twins twins, SafePoints safePoints, Changes changes) {
        this.outbox = outbox;
        this.twins = twins;
        this.safePoints = safePoints;
        this.changes = changes;
    }

    void onFetch(int holder, Region region, int first, int count) {
        region.counters.add(Counter.FETCHES_SERVED, 1);
        for (int index = first; index < first + count; index++) {
            Page page = region.pages[index];
            if (page == null) {
                page = new Page(region, index, new BitSet());
                region.pages[index] = page;
            }
            requireNonNull(page.holders).set(holder);
            safePoints.withdraw(page, Region.READ);
            if (!safePoints.isGone(page, Region.WRITE)) {
                twins.ensure(page);
            }
            // Later UPDATEs are differences from the twin, so the new holder must start from it.
            long source = page.twin != 0 ? page.twin : page.address();
            int piece = Math.min(PAGE_PIECE, region.pageBytes());
            for (int at = 0; at < region.pageBytes(); at += piece) {
                Native.copy(
                        source + at,
                        outbox.add(holder, Kind.PAGE, 0, region.spec.id(), page.offset() + at, piece),
                        piece);
            }
            region.counters.add(Counter.BYTES_SENT, region.pageBytes());
        }
    }

    void onDiff(int writer, Region region, long offset, long runs, int length, int flag) {
        Page page = requireNonNull(region.pages[region.pageOf(offset)]);
        Runs.apply(runs, length, region.elementShift, region.base + offset);
        if (page.twin != 0) {
            Runs.apply(runs, length, region.elementShift, page.twin + offset - page.offset());
        }
        changes.sendUpdates(page, offset, runs, length, flag & Changes.FIRST, writer);
    }

    void onDrop(int holder, Region region, int index) {
        Page page = requireNonNull(region.pages[index]);
        BitSet holders = requireNonNull(page.holders);
        holders.clear(holder);
        if (holders.isEmpty()) {
            twins.drop(page);
            region.pages[index] = null;
            region.rights[index] = Region.WRITE;
        }
    }
}
