package dev.weft.message;

import dev.weft.engine.Awaited;
import dev.weft.engine.Mutex;
import dev.weft.engine.Poller;
import dev.weft.engine.Transfer;
import java.util.ArrayList;
import java.util.List;

/** A node's buffered sends and nonblocking collectives, which any waiting thread moves along. */
final class Background implements Poller {
    private static final long BUFFERED_BYTES = 64 << 20;

    private final Mutex mutex = new Mutex();
    private final List<Execution> collectives = new ArrayList<>();
    private final List<Transfer> sends = new ArrayList<>();
    private volatile boolean busy;
    private volatile long bufferedBytes;

    /** What a buffered send waits for, so that a sender who outruns its receiver is slowed. */
    final Awaited room = Awaited.of(() -> bufferedBytes < BUFFERED_BYTES, "earlier buffered sends to be received");

    final Awaited idle = Awaited.of(() -> !busy, "its buffered sends and nonblocking collectives to complete");

    void add(Execution collective) {
        mutex.lock();
        collectives.add(collective);
        busy = true;
        mutex.unlock();
    }

    void add(Transfer send) {
        mutex.lock();
        sends.add(send);
        bufferedBytes = bufferedBytes + cost(send);
        busy = true;
        mutex.unlock();
    }

    private static long cost(Transfer send) {
        return send.bytes + 1024;
    }

    @Override
    public boolean poll() {
        if (!busy || !mutex.tryLock()) {
            return false;
        }
        try {
            boolean moved = collectives.removeIf(Execution::advanceInBackground);
            moved |= sends.removeIf(send -> send.isDone() && forget(send));
            busy = !collectives.isEmpty() || !sends.isEmpty();
            return moved;
        } finally {
            mutex.unlock();
        }
    }

    private boolean forget(Transfer send) {
        bufferedBytes = bufferedBytes - cost(send);
        return true;
    }
}
