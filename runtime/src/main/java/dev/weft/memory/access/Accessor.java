package dev.weft.memory.access;

import dev.weft.engine.Awaited;
import dev.weft.memory.coherence.Coherence;
import dev.weft.memory.coherence.Region;
import dev.weft.memory.coherence.SafePoints;
import dev.weft.memory.race.AccessLog;
import dev.weft.memory.race.Sync;
import dev.weft.trace.Counter;
import dev.weft.trace.EventKind;
import dev.weft.trace.Tracer;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One team thread's way into shared memory: its open views, its safe points, and the steps that it waits for. */
public final class Accessor {
    private static final int BODIES_BETWEEN_LOOKS = 1024;
    private static final long NANOS_BETWEEN_DRAINS = 100_000;
    private static final int IDLE_FLUSHES_BEFORE_YIELDING = 64;

    public final MemoryNode node;
    public final Tracer tracer;
    final Thread thread = Thread.currentThread();

    /** Null unless the job runs with {@code --check}. */
    public @Nullable AccessLog log;

    boolean detached;
    boolean waiting;

    private final Coherence coherence;
    private final SafePoints.Presence presence;
    private Window[] views = new Window[16];
    private int open;
    /** The views below this index have been seen by a safe point. */
    private int published;
    /** The views below this index belong to enclosing bodies. */
    private int floor;

    private int bodiesLeft = BODIES_BETWEEN_LOOKS;
    private long drainedAt;
    private int idleFlushes;

    Accessor(MemoryNode node, SafePoints.Presence presence) {
        this.node = node;
        this.presence = presence;
        coherence = node.coherence;
        tracer = node.settings.tracer();
    }

    /** Takes the mutex, and stops touching pages other than those of the open views. */
    public void enter() {
        node.lock();
        for (; published < open; published++) {
            Window view = views[published];
            if (!view.ended) {
                view.pinned = true;
                view.pin(1);
            }
        }
        presence.enter();
    }

    /** After {@link #enter}: gives up the mutex, waits, and goes back to the program. */
    public void leaveAfter(Awaited goal) {
        node.settle();
        if (!goal.isDone()) {
            awaitUnlocked(goal);
        }
        leave();
    }

    private void awaitUnlocked(Awaited goal) {
        waiting = true;
        node.unlock();
        node.await(goal);
        waiting = false;
        node.lock();
    }

    /** With the mutex: gives it up, and goes back to the program. */
    public void leave() {
        node.settle(); // while this thread is still inside, so that its withdrawn rights count as gone
        // With two nodes, whatever a thread waited for came after the only other node's updates.
        if (node.nodes > 2) {
            node.catchUp();
        }
        presence.leave();
        node.unlockSettled();
        node.prodIfForwarded();
    }

    /** Runs a step and waits for its result. */
    public Pending call(String description, Consumer<Pending> step) {
        Pending pending = new Pending(description);
        enter();
        step.accept(pending);
        leaveAfter(pending);
        return pending;
    }

    /** Gets a right to a range of pages, fetching those that are absent. It lasts at least to the next safe point. */
    public void miss(Region region, int first, int last, byte right) {
        enter();
        if (!region.isClosed()) {
            region.pin(first, last, right, 1);
            coherence.cache.miss(region, first, last);
            int missing = coherence.cache.firstMissing(region, first, last);
            if (missing <= last) {
                long start = tracer.begin();
                awaitUnlocked(new Arrival(region, missing, last));
                tracer.missed(
                        start, region.spec.name(), missing, last + 1L - missing, node.jobNode(region.home(missing)));
            }
            if (!region.isClosed()) {
                coherence.cache.grant(region, first, last, right);
            }
            // Before the pin goes, or an eviction could take the page from under the access.
            node.settle();
            presence.leave();
            region.pin(first, last, right, -1);
        } else {
            presence.leave();
        }
        node.unlock();
        requireOpen(region);
    }

    private final class Arrival implements Awaited {
        private final Region region;
        private final int last;
        private int missing;

        Arrival(Region region, int missing, int last) {
            this.region = region;
            this.missing = missing;
            this.last = last;
        }

        @Override
        public boolean isDone() {
            missing = coherence.cache.firstMissing(region, missing, last);
            return missing > last;
        }

        @Override
        public String describe() {
            return "page " + missing + " of " + region.spec.name();
        }
    }

    public static void requireOpen(Region region) {
        if (region.isClosed()) {
            throw new IllegalStateException("the shared array " + region.spec.name() + " is closed");
        }
    }

    public <V extends Window> V adopt(V view) {
        if (open == views.length) {
            OutOfLine.run(this::makeRoom);
        }
        views[open++] = view;
        return view;
    }

    /** Views that were closed out of order leave gaps. */
    private void makeRoom() {
        int kept = floor;
        for (int i = floor; i < open; i++) {
            if (!views[i].ended) {
                views[kept++] = views[i];
            }
        }
        open = kept;
        int firstUnpinned = Math.min(published, floor);
        while (firstUnpinned < open && (views[firstUnpinned].pinned || views[firstUnpinned].ended)) {
            firstUnpinned++;
        }
        published = firstUnpinned;
        views = open > views.length / 2 ? Arrays.copyOf(views, 2 * views.length) : views;
    }

    void close(Window view) {
        if (view.pinned) {
            node.step(() -> unpin(view));
        }
        view.end();
        while (open > floor && views[open - 1].ended) {
            open--;
        }
        published = Math.min(published, open);
    }

    private static void unpin(Window view) {
        if (view.pinned) {
            view.pinned = false;
            view.pin(-1);
        }
    }

    /** Starts a body, whose views end with it. Returns what {@link #endScope} needs. */
    public int beginScope() {
        int outer = floor;
        floor = open;
        return outer;
    }

    public void endScope(int outer) {
        endViewsFrom(floor);
        floor = Math.min(outer, floor);
    }

    /** At a barrier, lock, unlock or flush. */
    public void endAllViews() {
        if (open > 0) {
            endViewsFrom(0);
            floor = 0;
        }
    }

    private void endViewsFrom(int first) {
        if (published > first) {
            OutOfLine.run(() -> unpinFrom(first));
        }
        for (int i = first; i < open; i++) {
            views[i].end();
        }
        open = first;
    }

    private void unpinFrom(int first) {
        node.lock();
        for (; published > first; published--) {
            unpin(views[published - 1]);
        }
        node.unlock();
    }

    /** Between a loop's bodies: ends the last one's views, and now and then serves other nodes. */
    public void betweenBodies() {
        if (open > floor) {
            endViewsFrom(floor);
        }
        if (--bodiesLeft == 0 || presence.isBehind()) {
            OutOfLine.run(this::safePoint);
        }
    }

    public void safePoint() {
        if (bodiesLeft == 0) {
            bodiesLeft = BODIES_BETWEEN_LOOKS;
            node.waiter.checkAborted();
            long now = System.nanoTime();
            if (now - drainedAt > NANOS_BETWEEN_DRAINS) {
                drainedAt = now;
                node.drain();
            }
        }
        safePointIfBehind();
    }

    void safePointIfBehind() {
        if (presence.isBehind()) {
            enter();
            leave();
        }
    }

    /** A release between two full fences, of some arrays or, with none named, of all. */
    public void flush(Region... regions) {
        endAllViews();
        VarHandle.fullFence();
        released(Sync.Kind.FLUSH, 0, 0);
        if (node.nodes > 1) {
            release(regions);
        }
        acquired(Sync.Kind.FLUSH, 0, 0);
        // Of two threads that write, flush and read, one must find the other's update here.
        VarHandle.fullFence();
        if (node.nodes > 1) {
            enter();
            node.catchUp();
            leave();
        }
        polled();
        VarHandle.fullFence();
    }

    private void release(Region[] regions) {
        long start = tracer.begin();
        long sentBefore = coherence.outbox.urgentRecords();
        Pending released = new Pending("a flush");
        enter();
        coherence.changes.release(regions, released);
        leaveAfter(released);
        if (coherence.outbox.urgentRecords() != sentBefore) {
            tracer.slice(EventKind.FLUSH, start, "flush");
        }
    }

    /** After a step that a program may be spinning on: serves other nodes, and in time lets other threads run. */
    public void polled() {
        if (node.drain()) {
            idleFlushes = 0;
        } else if (++idleFlushes > (node.waiter.isCrowded() ? 1 : IDLE_FLUSHES_BEFORE_YIELDING)) {
            idleFlushes = 0;
            node.waiter.checkAborted();
            Thread.yield();
        }
    }

    /** Tells the race detector, if there is one, that other threads may now see what this one did. */
    public void released(Sync.Kind kind, long first, long second) {
        if (log != null) {
            log.release(new Sync(kind, first, second));
        }
    }

    public void acquired(Sync.Kind kind, long first, long second) {
        if (log != null) {
            log.acquire(new Sync(kind, first, second));
        }
    }

    /** The start of a wait that {@code --stats} times, or 0. */
    public long startTiming() {
        return node.settings.stats() ? System.nanoTime() : 0;
    }

    public void stopTiming(Counter counter, long start) {
        if (start != 0) {
            long nanos = System.nanoTime() - start;
            node.step(() -> coherence.counters.add(counter, nanos));
        }
    }
}
