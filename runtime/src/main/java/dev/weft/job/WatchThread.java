package dev.weft.job;

import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Looks at a job once a tick, and outlasts a heap that is full for a while. */
final class WatchThread {
    private static final int MOST_LOST_TICKS = 15;

    private WatchThread() {}

    /** {@code isOver} must not allocate. Unparking the thread makes it ask at once. */
    static Thread start(Runnable look, BooleanSupplier isOver) {
        return Thread.ofPlatform().daemon().name(ThreadSurvey.WATCH).start(() -> watch(look, isOver));
    }

    private static void watch(Runnable look, BooleanSupplier isOver) {
        int lostTicks = 0;
        while (true) {
            LockSupport.parkNanos(Observer.TICK.toNanos());
            if (isOver.getAsBoolean()) {
                return;
            }
            try {
                look.run();
                lostTicks = 0;
            } catch (OutOfMemoryError | LinkageError full) {
                // A full heap causes both. The thread that filled it can name its line, or may yet make room.
                if (++lostTicks > MOST_LOST_TICKS) {
                    throw full;
                }
            }
        }
    }
}
