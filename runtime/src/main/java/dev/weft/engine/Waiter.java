package dev.weft.engine;

import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The one way in which a node's threads wait: spin briefly, yield, then sleep, driving progress all the while. */
public final class Waiter {
    private static final int SPINS = 256;
    private static final long STALLED_NANOS = 8_000;
    private static final long YIELD_NANOS = 3_000_000;
    private static final long CROWDED_YIELD_NANOS = 300_000;
    private static final int LOOKS_AFTER_ARMING = 32;

    private final Engine engine;
    private final Bell bell;
    private final boolean crowded;
    private final Map<Thread, Sleep> sleepers = new ConcurrentHashMap<>();
    private volatile Poller[] pollers = {};
    private volatile boolean aborted;
    // Written only while a thread sleeps, and racily: the deadlock detector asks just whether it has changed.
    private int movements;

    /** With {@code crowded}, the host's threads outnumber its cores, and spinning would only delay the answer. */
    public Waiter(Engine engine, boolean crowded) {
        this.engine = engine;
        this.bell = engine.bell();
        this.crowded = crowded;
    }

    public synchronized void add(Poller poller) {
        pollers = Stream.concat(Arrays.stream(pollers), Stream.of(poller)).toArray(Poller[]::new);
    }

    public synchronized void remove(Poller poller) {
        pollers = Arrays.stream(pollers).filter(other -> other != poller).toArray(Poller[]::new);
    }

    /** Moves whatever can move without waiting, and returns whether anything did. */
    public boolean progress() {
        boolean moved = engine.progress();
        for (Poller poller : pollers) {
            moved |= poller.poll();
        }
        if (moved) {
            if (!sleepers.isEmpty()) {
                movements++;
            }
            wake();
        }
        return moved;
    }

    /** One round of progress for a program that polls in a loop of its own. */
    public void poll() {
        checkAborted();
        if (!progress() && crowded) {
            Thread.yield();
        }
    }

    /** Makes this node's sleeping threads look again. Call it after changing what one of them may wait for. */
    public void wake() {
        bell.ring();
    }

    public void await(Awaited goal) {
        int idle = crowded ? SPINS : 0;
        while (!goal.isDone()) {
            if (progress()) {
                idle = crowded ? SPINS : 0;
            } else if (idle++ < SPINS) {
                Thread.onSpinWait();
            } else {
                awaitMovement(goal);
            }
        }
    }

    private void awaitMovement(Awaited goal) {
        long start = System.nanoTime();
        boolean prodded = false;
        for (long waited = 0; !goal.isDone() && !progress(); waited = System.nanoTime() - start) {
            checkAborted();
            if (!prodded && waited > STALLED_NANOS) {
                prodded = true;
                for (Poller poller : pollers) {
                    poller.stalled();
                }
            }
            if (waited < (crowded ? CROWDED_YIELD_NANOS : YIELD_NANOS)) {
                Thread.yield();
            } else {
                sleepUntilMovement(goal, start);
                return;
            }
        }
    }

    private void sleepUntilMovement(Awaited goal, long start) {
        Sleep sleep = new Sleep(goal, false);
        sleepers.put(Thread.currentThread(), sleep);
        try {
            while (true) {
                int ticket = bell.arm();
                for (int look = engine.ringsOnArrival() ? LOOKS_AFTER_ARMING : 2; look > 0; look--) {
                    if (progress() || goal.isDone()) {
                        return;
                    }
                }
                checkAborted();
                sleep.looked();
                bell.sleep(ticket, Math.min(engine.longestSleep(), (System.nanoTime() - start) / 8));
            }
        } finally {
            sleepers.remove(Thread.currentThread());
        }
    }

    /** The threads that have waited long enough to sleep, with what each waits for. A live view. */
    public Map<Thread, Sleep> sleepers() {
        return Collections.unmodifiableMap(sleepers);
    }

    /** It changes whenever something moves while a thread sleeps. */
    public int movements() {
        return movements;
    }

    public boolean isCrowded() {
        return crowded;
    }

    /** Makes every wait, now and later, throw {@link JobAbortedError}. */
    public void abort() {
        aborted = true;
        wake();
    }

    public void checkAborted() {
        if (aborted) {
            throw new JobAbortedError();
        }
    }
}
