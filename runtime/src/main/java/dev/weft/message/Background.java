package dev.weft.message;

import dev.weft.engine.Awaited;
import dev.weft.engine.Mutex;
import dev.weft.engine.Poller;
import dev.weft.engine.Transfer;
import dev.weft.engine.Waiter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/** A node's buffered sends and nonblocking collectives, which any waiting thread moves along. */
final class Background implements Poller {
    private static final long BUFFERED_BYTES = 64 << 20;

    /** The buffers are here so that they outlive a request that the program has dropped. */
    private record Running(Execution execution, Object buffers) {}

    private final Waiter waiter;
    private final Mutex mutex = new Mutex();
    private final List<Running> collectives = new ArrayList<>();
    private final ArrayDeque<Transfer> sends = new ArrayDeque<>();
    private final AtomicBoolean driven = new AtomicBoolean();
    private volatile boolean busy;
    private volatile boolean hasCollectives;
    private final AtomicLong bufferedBytes = new AtomicLong();

    /** What a buffered send waits for, so that a sender who outruns its receiver is slowed. */
    final Awaited room =
            Awaited.of(() -> bufferedBytes.get() < BUFFERED_BYTES, "earlier buffered sends to be received");

    final Awaited idle = Awaited.of(() -> !busy, "its buffered sends and nonblocking collectives to complete");

    Background(Waiter waiter) {
        this.waiter = waiter;
    }

    void add(Execution collective, Object buffers) {
        mutex.lock();
        collectives.add(new Running(collective, buffers));
        hasCollectives = true;
        busy = true;
        mutex.unlock();
    }

    void add(Transfer send) {
        if (!send.isDone()) {
            mutex.lock();
            sends.add(send);
            bufferedBytes.addAndGet(cost(send));
            busy = true;
            mutex.unlock();
        }
    }

    private static long cost(Transfer send) {
        return send.bytes + 1024;
    }

    /** Call it before a blocking call of the MPI library, inside which a thread cannot drive Weft's collectives. */
    void keepMoving() {
        if (hasCollectives && driven.compareAndSet(false, true)) {
            Thread.ofPlatform().daemon().name("weft-collectives").start(() -> {
                do {
                    waiter.await(Awaited.of(() -> !hasCollectives, "its nonblocking collectives to complete"));
                    driven.set(false);
                } while (hasCollectives && driven.compareAndSet(false, true));
            });
        }
    }

    @Override
    public boolean poll() {
        if (!busy || !mutex.tryLock()) {
            return false;
        }
        try {
            boolean moved = collectives.removeIf(running -> running.execution.advanceInBackground());
            while (!sends.isEmpty() && sends.element().isDone()) {
                moved = forget(sends.remove());
            }
            if (!room.isDone()) {
                moved |= sends.removeIf(send -> send.isDone() && forget(send));
            }
            hasCollectives = !collectives.isEmpty();
            busy = hasCollectives || !sends.isEmpty();
            return moved;
        } finally {
            mutex.unlock();
        }
    }

    private boolean forget(Transfer send) {
        bufferedBytes.addAndGet(-cost(send));
        return true;
    }
}
