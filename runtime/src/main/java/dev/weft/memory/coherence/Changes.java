package dev.weft.memory.coherence;

import static dev.weft.engine.Native.MEMORY;
import static java.util.Objects.requireNonNull;

import dev.weft.engine.Native;
import dev.weft.trace.Counter;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds what this node's threads have written, and sends it: DIFFs to homes, UPDATEs to holders. */
public final class Changes {
    /** Flag: the first changed block of its page. */
    static final int FIRST = 1;
    /** Flag: part of a barrier, which may acknowledge it without a message. */
    static final int QUIET = 2;
    /** Flag: an UPDATE that holds its block as it is, in place of runs. */
    static final int WHOLE = 4;

    private static final byte WHOLE_SENDS = 31;

    /** Hears of each page whose writes leave this node, and of one node that they go to. */
    @FunctionalInterface
    public interface Observer {
        void changed(Region region, int page, int node);
    }

    private final Outbox outbox;
    private final Acks acks;
    private final Twins twins;
    private final SafePoints safePoints;
    private final Differ differ = new Differ();
    final long runs = Native.allocate(Runs.MOST_BYTES);
    // Kept, so that a release allocates nothing.
    private final Consumer<Page> sendPlainly;
    private final Consumer<Page> sendQuietly;

    private @Nullable Observer observer;
    /** A home page of which this share has changed twice running is sent whole, which spares twin and comparison. */
    double denseShare = 0.5;

    Changes(Outbox outbox, Acks acks, Twins twins, SafePoints safePoints) {
        this.outbox = outbox;
        this.acks = acks;
        this.twins = twins;
        this.safePoints = safePoints;
        sendPlainly = page -> send(page, 0);
        sendQuietly = page -> send(page, QUIET);
    }

    public void observe(Observer observer) {
        this.observer = observer;
    }

    /** Publishes every write so far, and continues once all holders have everything that this node has sent. */
    public void release(Runnable then) {
        releaseFor(Acks.NOBODY, then);
    }

    /** A release of the named arrays only, or with none named, of all. */
    public void release(Region[] regions, Runnable then) {
        twins.forEach(page -> regions.length == 0 || Arrays.asList(regions).contains(page.region), sendPlainly);
        acks.afterAll(Acks.NOBODY, then);
    }

    /**
     * A release before a message to one node. That node's acknowledgements are not awaited: it handles the changes
     * before the message, and its own next release waits for whatever it forwarded.
     */
    public void releaseFor(int node, Runnable then) {
        twins.forEach(_ -> true, sendPlainly);
        acks.afterAll(node, then);
    }

    void sendCachedPages(boolean quietly) {
        twins.forEach(page -> page.holders == null, quietly ? sendQuietly : sendPlainly);
    }

    void sendHomePagesQuietly() {
        twins.forEach(page -> page.holders != null, sendQuietly);
    }

    void send(Page page, int quiet) {
        safePoints.withdraw(page, Region.READ);
        boolean gone = safePoints.isGone(page, Region.WRITE);
        boolean changed = page.untwinned ? sendWhole(page, gone, quiet) : sendRuns(page, gone, quiet);
        if (observer != null && changed) {
            Region region = page.region;
            observer.changed(
                    region, page.index, page.holders == null ? region.home(page.index) : page.holders.nextSetBit(0));
        }
        if (gone) {
            twins.drop(page);
        }
    }

    private boolean sendWhole(Page page, boolean gone, int quiet) {
        page.untwinned = false;
        page.wholeSendsLeft--;
        if (!gone) {
            twins.ensure(page); // a thread may write on, and later UPDATEs are differences from what goes out now
        }
        long source = gone ? page.address() : page.twin;
        for (int at = 0; at < page.region.pageBytes(); at += Runs.BLOCK_BYTES) {
            int flag = (at == 0 ? FIRST : 0) | WHOLE | quiet;
            sendUpdates(page, page.offset() + at, source + at, Runs.BLOCK_BYTES, flag, Acks.NOBODY);
        }
        return true;
    }

    private boolean sendRuns(Page page, boolean gone, int quiet) {
        Region region = page.region;
        int sent = 0;
        for (int at = 0; at < region.pageBytes(); at += Runs.BLOCK_BYTES) {
            int length = compare(region, page.address() + at, page.twin + at);
            if (length == 0) {
                continue;
            }
            if (!gone) {
                Runs.apply(runs, length, region.elementShift, page.twin + at);
            }
            int flag = (sent == 0 ? FIRST : 0) | quiet;
            if (page.holders == null) {
                sendDiff(page, page.offset() + at, length, flag);
            } else {
                sendUpdates(page, page.offset() + at, runs, length, flag, Acks.NOBODY);
            }
            sent += length;
        }
        boolean dense = page.holders != null && sent >= denseShare * region.pageBytes();
        page.wholeSendsLeft = dense && page.wasDense ? WHOLE_SENDS : 0;
        page.wasDense = dense;
        return sent > 0;
    }

    /** Leaves in {@link #runs} where a block differs from an earlier state of it, and returns their length. */
    int compare(Region region, long block, long earlier) {
        return differ.encode(block, earlier, region.elementShift, runs);
    }

    private void sendDiff(Page page, long offset, int length, int flag) {
        Region region = page.region;
        int home = region.home(page.index);
        Native.copy(runs, add(home, Kind.DIFF, flag, region, offset, length), length);
        if ((flag & FIRST) != 0) {
            forgetAcknowledged(page, acks.diffs.acknowledged[home]);
        }
        int[] extents = Runs.extents(runs, length, region.elementShift);
        page.sent = new Page.SentDiff(++acks.diffs.sent[home], offset, extents, page.sent);
        region.counters.add(Counter.DIFFS, 1);
    }

    private static void forgetAcknowledged(Page page, long acknowledged) {
        if (page.sent != null && page.sent.number <= acknowledged) {
            page.sent = null;
        }
        for (Page.SentDiff diff = page.sent; diff != null; diff = diff.earlier) {
            if (diff.earlier != null && diff.earlier.number <= acknowledged) {
                diff.earlier = null;
            }
        }
    }

    /** Sends a home page's changed block to its holders, other than the one that wrote it. */
    void sendUpdates(Page page, long offset, long source, int length, int flag, int writer) {
        BitSet holders = requireNonNull(page.holders);
        for (int holder = holders.nextSetBit(0); holder >= 0; holder = holders.nextSetBit(holder + 1)) {
            if (holder != writer) {
                long payload = add(holder, Kind.UPDATE, flag, page.region, offset, 8 + length);
                Batch.setWord(payload, 0, acks.diffs.received[holder]);
                Native.copy(source, payload + 8, length);
                acks.updates.sent[holder]++;
                page.region.counters.add(Counter.UPDATES, 1);
            }
        }
    }

    /** Sends one element of a home page to all its holders. */
    void sendElement(Page page, long offset) {
        Region region = page.region;
        int start = (int) (offset % Runs.BLOCK_BYTES);
        int length =
                Runs.write(runs, start, 1 << region.elementShift, MEMORY, region.base + offset, region.elementShift);
        if (page.twin != 0) {
            Runs.apply(runs, length, region.elementShift, page.twin + offset - start - page.offset());
        }
        sendUpdates(page, offset - start, runs, length, FIRST, Acks.NOBODY);
    }

    private long add(int node, Kind kind, int flag, Region region, long offset, int bytes) {
        region.counters.add(Counter.BYTES_SENT, Batch.footprint(bytes));
        return (flag & QUIET) != 0
                ? outbox.addQuietly(node, kind, flag, region.spec.id(), offset, bytes)
                : outbox.add(node, kind, flag, region.spec.id(), offset, bytes);
    }

    void close() {
        Native.free(runs);
    }
}
