package dev.weft.memory.access;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.Awaited;
import dev.weft.memory.coherence.Calls;
import dev.weft.memory.coherence.Gate;
import dev.weft.memory.coherence.Locks;
import dev.weft.memory.race.Sync;
import dev.weft.trace.Counter;
import dev.weft.trace.EventKind;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/** A reentrant lock for the whole team. Each node has one object for each id. */
public final class SharedLock implements Lock {
    private static final long FOREVER = Long.MAX_VALUE;
    private static final long NOBODY = 0;
    /** After so many turns in a row through the gate, an unlock looks for other nodes' requests only now and then. */
    private static final int EAGER_TURNS = 64;

    private static final int TURNS_BETWEEN_LOOKS = 16;

    private final MemoryNode node;
    private final Locks locks;
    private final long id;
    private final String name;
    // Only the owner writes them, and another thread never finds itself here. An id is cheaper to store than a thread.
    private long owner = NOBODY;
    private int holds;
    private long turnsThroughGate;
    /** Set under the mutex before the lock has its first owner. A thread that does not see it yet merely queues. */
    private @Nullable Gate gate;
    /** Spares a thread that comes again the search for its accessor. */
    private @Nullable Accessor lastOwner;

    public SharedLock(MemoryNode node, long id, String name) {
        this.node = node;
        this.id = id;
        this.name = name;
        locks = node.coherence.locks;
    }

    public long id() {
        return id;
    }

    @Override
    public void lock() {
        acquire(FOREVER, false);
    }

    @Override
    public void lockInterruptibly() throws InterruptedException {
        tryLock(FOREVER, TimeUnit.NANOSECONDS);
    }

    /** Takes the lock if no thread holds it, fetching its token if need be. */
    @Override
    public boolean tryLock() {
        return acquire(0, false);
    }

    @Override
    public boolean tryLock(long time, TimeUnit unit) throws InterruptedException {
        throwIfInterrupted();
        if (acquire(unit.toNanos(time), true)) {
            return true;
        }
        throwIfInterrupted();
        return false;
    }

    private boolean acquire(long nanos, boolean interruptible) {
        Accessor accessor = accessor();
        accessor.endAllViews();
        if (owner != Thread.currentThread().threadId()) {
            long traced = accessor.tracer.begin();
            if (passesGate()) {
                accessor.safePointIfBehind();
            } else if (!queue(accessor, nanos, interruptible)) {
                return false;
            }
            owner = Thread.currentThread().threadId();
            if (lastOwner != accessor) {
                lastOwner = accessor;
            }
            accessor.tracer.slice(EventKind.LOCK, traced, name);
            accessor.acquired(Sync.Kind.LOCK, id, 0);
        }
        holds++;
        return true;
    }

    private Accessor accessor() {
        Accessor known = lastOwner;
        return known != null && known.thread == Thread.currentThread() && !known.detached ? known : node.accessor();
    }

    private boolean passesGate() {
        Gate known = gate;
        return known != null && known.tryLock();
    }

    /** Returns whether the thread got the lock. */
    private boolean queue(Accessor accessor, long nanos, boolean interruptible) {
        long start = accessor.startTiming();
        accessor.enter();
        if (gate == null) {
            gate = locks.gate(id);
        }
        Locks.Ticket ticket = locks.acquire(id);
        if (ticket.isGranted()) {
            accessor.leave();
        } else {
            accessor.leaveAfter(new Turn(ticket, nanos, interruptible, name));
        }
        if (!ticket.isGranted()) {
            insistUnlessHeld(accessor, ticket);
        }
        accessor.stopTiming(Counter.LOCK_NANOS, start);
        return ticket.isGranted();
    }

    /** A token on its way is no reason to fail: give up only when some thread really holds the lock. */
    private void insistUnlessHeld(Accessor accessor, Locks.Ticket ticket) {
        boolean held = false;
        while (!ticket.isGranted() && !held) {
            held = accessor.call(
                                    name,
                                    pending ->
                                            locks.askIfHeld(id, found -> pending.give(found ? 1 : 0, Calls.NO_BYTES)))
                            .value()
                    == 1;
        }
        node.step(() -> locks.withdraw(id, ticket));
    }

    @Override
    public void unlock() {
        Accessor accessor = requireOwner("unlock");
        accessor.endAllViews();
        if (--holds == 0) {
            owner = NOBODY;
            accessor.released(Sync.Kind.LOCK, id, 0);
            if (++turnsThroughGate < EAGER_TURNS || turnsThroughGate % TURNS_BETWEEN_LOOKS == 0) {
                node.drain();
            }
            if (!requireNonNull(gate).tryUnlock()) {
                turnsThroughGate = 0;
                accessor.enter();
                locks.unlock(id);
                accessor.leave();
            }
        }
    }

    private Accessor requireOwner(String action) {
        if (owner != Thread.currentThread().threadId()) {
            throw new IllegalMonitorStateException(
                    "the thread \"" + Thread.currentThread().getName() + "\" on node " + node.self + " cannot " + action
                            + " " + name + ", which it does not hold");
        }
        return accessor();
    }

    private static void throwIfInterrupted() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }

    @Override
    public Condition newCondition() {
        return condition(node.locked(locks::nextId));
    }

    public SharedCondition condition(long conditionId) {
        return new SharedCondition(this, conditionId);
    }

    /** Returns whether a signal ended the wait. */
    boolean await(long condition, long nanos, boolean interruptible) {
        Accessor accessor = requireOwner("await a condition of");
        accessor.endAllViews();
        int depth = holds;
        holds = 0;
        owner = NOBODY;
        accessor.released(Sync.Kind.LOCK, id, 0);
        Locks.Ticket ticket = new Locks.Ticket();
        accessor.enter();
        long place = locks.sleep(id, condition, ticket);
        locks.unlock(id);
        accessor.leaveAfter(new Turn(ticket, nanos, interruptible, "a signal on a condition of " + name));
        lock();
        holds = depth;
        return node.locked(() -> locks.wake(id, place));
    }

    void signal(long condition, int most) {
        requireOwner("signal a condition of");
        node.step(() -> locks.signal(id, condition, most));
    }

    @Override
    public String toString() {
        return name;
    }

    private static final class Turn implements Awaited {
        private final Locks.Ticket ticket;
        private final long nanos;
        private final long start;
        private final boolean interruptible;
        private final String description;

        Turn(Locks.Ticket ticket, long nanos, boolean interruptible, String description) {
            this.ticket = ticket;
            this.nanos = nanos;
            this.interruptible = interruptible;
            this.description = description;
            start = nanos == FOREVER ? 0 : System.nanoTime();
        }

        @Override
        public boolean isDone() {
            return ticket.isGranted()
                    || (nanos != FOREVER && System.nanoTime() - start >= nanos)
                    || (interruptible && Thread.currentThread().isInterrupted());
        }

        @Override
        public boolean endsByItself() {
            return nanos != FOREVER;
        }

        @Override
        public String describe() {
            return description;
        }
    }
}
