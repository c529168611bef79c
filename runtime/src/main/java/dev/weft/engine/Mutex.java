package dev.weft.engine;

import java.util.concurrent.atomic.AtomicInteger;

/** A lock for short sections. Unlocking is a plain release store, which keeps it off a message's critical path. */
public final class Mutex {
    private static final int SPINS = 200;
    private final AtomicInteger held = new AtomicInteger();

    public boolean tryLock() {
        return held.getOpaque() == 0 && held.compareAndSet(0, 1);
    }

    public void lock() {
        for (int tries = 0; !tryLock(); tries++) {
            if (tries < SPINS) {
                Thread.onSpinWait();
            } else {
                Thread.yield();
            }
        }
    }

    public void unlock() {
        held.setRelease(0);
    }
}
