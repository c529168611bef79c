package dev.weft.memory.access;

import dev.weft.engine.Awaited;
import dev.weft.engine.Context;
import dev.weft.engine.Engine;
import dev.weft.engine.Mutex;
import dev.weft.engine.NodeSettings;
import dev.weft.engine.Poller;
import dev.weft.engine.Waiter;
import dev.weft.memory.coherence.Coherence;
import dev.weft.message.Communicator;
import dev.weft.message.Messaging;
import dev.weft.message.Span;
import dev.weft.message.algorithm.Algorithm;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One node's shared memory at work: the protocol, the mutex around it, and its messages. */
public final class MemoryNode implements Poller {
    public final Coherence coherence;
    public final Waiter waiter;
    public final NodeSettings settings;
    public final int self;
    public final int nodes;

    private final Communicator ranks;
    private final Engine engine;
    private final Mutex mutex = new Mutex();
    private final Mail mail;
    private final ServiceThread service;
    private final IntConsumer prod;
    private final Runnable settle;
    private final Runnable catchUp;
    /** By thread id, with linear probing: every view looks here, and a ThreadLocal costs three times as much. */
    private final @Nullable Accessor[] accessors;
    /** Whether handling a message made this node depend on a third, which nobody here may stay to prod. */
    private boolean forwarded;

    /** Collective. The communicator is this object's own. */
    public MemoryNode(Communicator ranks) {
        this.ranks = ranks;
        Messaging messaging = Messaging.of(ranks);
        Context context = Messaging.contextOf(ranks);
        engine = messaging.engine();
        waiter = messaging.waiter();
        settings = messaging.settings();
        self = ranks.rank();
        nodes = ranks.size();
        prod = node -> engine.prod(context.node(node));
        accessors = new Accessor[Integer.highestOneBit(4 * settings.threads())];
        mail = new Mail(engine, context, settings.tracer());
        coherence = new Coherence(self, nodes, settings.memoryBytes(), mail);
        if (settings.tracer().isOn()) {
            coherence.changes.observe(
                    (region, page, node) -> settings.tracer().changed(region.spec.name(), page, 1, jobNode(node)));
        }
        catchUp = () -> {
            engine.receiveAll();
            handleMail();
        };
        settle = () -> mail.settle(coherence);
        service = new ServiceThread(this, engine, settings);
    }

    /** Starts to answer other nodes. Every service must be in place. */
    public void start() {
        waiter.add(this);
        if (nodes > 1) {
            service.start();
        }
    }

    /** Makes the calling thread one of the team's. */
    public Accessor attach() {
        Accessor accessor = new Accessor(this, locked(coherence.safePoints::register));
        accessor.enter();
        int slot = firstSlot(accessor.thread);
        while (accessors[slot] != null) {
            slot = (slot + 1) & (accessors.length - 1);
        }
        accessors[slot] = accessor;
        accessor.leave();
        return accessor;
    }

    public void detach(Accessor accessor) {
        accessor.endAllViews();
        accessor.enter();
        accessor.detached = true;
        unlock();
    }

    private int firstSlot(Thread thread) {
        return (int) thread.threadId() & (accessors.length - 1);
    }

    public Accessor accessor() {
        Thread thread = Thread.currentThread();
        int slot = firstSlot(thread);
        Accessor accessor = accessors[slot];
        while (accessor != null && accessor.thread != thread) {
            slot = (slot + 1) & (accessors.length - 1);
            accessor = accessors[slot];
        }
        if (accessor == null || accessor.detached) {
            throw foreignThread();
        }
        return accessor;
    }

    public static IllegalStateException foreignThread() {
        return new IllegalStateException(
                "the thread \"" + Thread.currentThread().getName() + "\" is not one of the team's."
                        + " Shared arrays, locks and regions work only on the threads that Weft runs, and only until Weft.run returns.");
    }

    /** The number in the whole job of one of this cluster's nodes. */
    int jobNode(int node) {
        return Messaging.contextOf(ranks).node(node);
    }

    public void lock() {
        mutex.lock();
    }

    public void unlock() {
        settle();
        unlockSettled();
    }

    /** Out of line, the protocol is compiled once, not again within each of its callers. */
    void settle() {
        if (coherence.isUnsettled()) {
            OutOfLine.run(settle);
        }
    }

    void unlockSettled() {
        mutex.unlock();
        waiter.wake();
    }

    public void step(Runnable action) {
        lock();
        try {
            action.run();
        } finally {
            unlock();
        }
    }

    public <T> T locked(Supplier<T> action) {
        lock();
        try {
            return action.get();
        } finally {
            unlock();
        }
    }

    public void await(Awaited goal) {
        waiter.await(goal);
        prodIfForwarded();
    }

    /** After a barrier. If this node went on to compute, what it still has to send would keep the others in there. */
    public void finishArriving() {
        if (mail.sendsArrival()) {
            await(Awaited.of(() -> !mail.sendsArrival(), "the other nodes to take its changes"));
        }
    }

    /** Whether a team thread is serving other nodes as it waits. A stale answer costs the service thread one nap. */
    boolean hasWaitingThread() {
        for (Accessor accessor : accessors) {
            if (accessor != null && accessor.waiting) {
                return true;
            }
        }
        return false;
    }

    /** Handles what has come in, for a thread that goes on computing. Returns whether anything had. */
    public boolean drain() {
        boolean moved = nodes > 1 && waiter.progress();
        prodIfForwarded();
        return moved;
    }

    void prodIfForwarded() {
        if (forwarded) {
            stalled();
        }
    }

    @Override
    public boolean poll() {
        if (!(mail.hasArrived() || mail.hasSent()) || !mutex.tryLock()) {
            return false;
        }
        try {
            handleMail();
            return true;
        } finally {
            mutex.unlock();
        }
    }

    private void handleMail() {
        long urgent = coherence.outbox.urgentRecords();
        if (mail.hasSent()) {
            mail.settle(coherence);
        }
        while (mail.hasArrived()) {
            mail.deliver(coherence);
        }
        // With two nodes, the other one sent the message and is waiting, not computing.
        forwarded |= nodes > 2 && coherence.outbox.urgentRecords() != urgent;
    }

    /** With the mutex, as an acquire: applies the updates that their senders have taken as applied on delivery. */
    void catchUp() {
        if (mail.delivers()) {
            OutOfLine.run(catchUp);
        }
    }

    @Override
    public void stalled() {
        engine.prodStuckSenders();
        mutex.lock();
        try {
            forwarded = false;
            coherence.outbox.takeUrgent(prod);
        } finally {
            mutex.unlock();
        }
    }

    /** Collective, after a last barrier. No message is left in flight, and all arrays are freed. */
    public void close() {
        service.stop();
        step(mail::mute);
        long[] incoming = new long[nodes];
        ranks.with(Algorithm.SRTRANS).alltoall(Span.of(mail.sent), Span.of(incoming));
        long expected = Arrays.stream(incoming).sum();
        waiter.await(() -> {
            mutex.lock();
            boolean drained = mail.isDrained(expected);
            mutex.unlock();
            return drained;
        });
        waiter.remove(this);
        mutex.lock();
        try {
            mail.settle(coherence);
            mail.close();
            coherence.close();
        } finally {
            mutex.unlock();
        }
    }

    /** After a failure in this JVM: frees the arrays that no thread is still touching. */
    public void abandon(Accessor accessor) {
        waiter.remove(this);
        if (mutex.tryLock()) { // the failure may have left it locked
            mail.mute();
            coherence.regions.closeHere();
            unlock();
            detach(accessor);
        }
    }
}
