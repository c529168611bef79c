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
import java.util.concurrent.atomic.AtomicInteger;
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
    private final ThreadLocal<@Nullable Accessor> accessors = new ThreadLocal<>();
    private final AtomicInteger waitingThreads = new AtomicInteger();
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
        mail = new Mail(context);
        coherence = new Coherence(self, nodes, settings.memoryBytes(), mail::send);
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
        accessors.set(accessor);
        accessor.enter();
        accessor.leave();
        return accessor;
    }

    public void detach(Accessor accessor) {
        accessor.endAllViews();
        accessor.enter();
        unlock();
        accessors.remove();
    }

    public Accessor accessor() {
        Accessor accessor = accessors.get();
        if (accessor == null) {
            throw foreignThread();
        }
        return accessor;
    }

    public static IllegalStateException foreignThread() {
        return new IllegalStateException(
                "the thread \"" + Thread.currentThread().getName() + "\" is not one of the team's."
                        + " Shared arrays, locks and regions work only on the threads that Weft runs, and only until Weft.run returns.");
    }

    public void lock() {
        mutex.lock();
    }

    public void unlock() {
        try {
            coherence.settle();
            mail.recycle(coherence.outbox);
        } finally {
            mutex.unlock();
        }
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

    /** Waits, and meanwhile relieves the service thread. */
    public void await(Awaited goal) {
        if (goal.isDone()) {
            return;
        }
        waitingThreads.incrementAndGet();
        try {
            waiter.await(goal);
        } finally {
            waitingThreads.decrementAndGet();
        }
        prodIfForwarded();
    }

    boolean hasWaitingThread() {
        return waitingThreads.get() > 0;
    }

    /** Handles what has come in, for a thread that goes on computing. Returns whether anything had. */
    public boolean drain() {
        boolean moved = nodes > 1 && waiter.progress();
        prodIfForwarded();
        return moved;
    }

    private void prodIfForwarded() {
        if (forwarded) {
            stalled();
        }
    }

    @Override
    public boolean poll() {
        if (!mail.hasArrived() || !mutex.tryLock()) {
            return false;
        }
        try {
            long urgent = coherence.outbox.urgentRecords();
            while (mail.hasArrived()) {
                mail.deliver(coherence);
                mail.recycle(coherence.outbox);
            }
            // With two nodes, the other one sent the message and is waiting, not computing.
            forwarded |= nodes > 2 && coherence.outbox.urgentRecords() != urgent;
            return true;
        } finally {
            mutex.unlock();
        }
    }

    @Override
    public void stalled() {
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
            mail.recycle(coherence.outbox);
            mail.close(engine);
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
