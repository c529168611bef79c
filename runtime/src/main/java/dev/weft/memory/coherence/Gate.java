package dev.weft.memory.coherence;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * A way to take a lock without the node's mutex, while its token is here and nobody else wants it. Any step of the
 * protocol that concerns the lock shuts the gate first, and so learns whether the lock is held.
 */
public final class Gate {
    private static final int SHUT = 0;
    private static final int OPEN = 1;
    private static final int TAKEN = 2;

    private final AtomicInteger state = new AtomicInteger(SHUT);

    /** Any thread may call it. If it fails, the thread must queue with {@link Locks#acquire}. */
    public boolean tryLock() {
        return state.getOpaque() == OPEN && state.compareAndSet(OPEN, TAKEN);
    }

    /** For the lock's holder. If it fails, the holder must call {@link Locks#unlock}. */
    public boolean tryUnlock() {
        return state.getOpaque() == TAKEN && state.compareAndSet(TAKEN, OPEN);
    }

    /** With the mutex, when the lock is free. */
    void open() {
        state.setRelease(OPEN);
    }

    /** With the mutex. Returns whether a thread holds the lock by way of this gate. */
    boolean shut() {
        return state.getOpaque() != SHUT && state.getAndSet(SHUT) == TAKEN;
    }
}
