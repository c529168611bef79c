package dev.weft.system;

import java.util.concurrent.locks.LockSupport;

/** Ways in which a {@link Victim} fills its heap. */
final class Hoard {
    private static final int LARGE = 1 << 10;
    private static volatile Link chain;

    private record Link(long[] load, Link earlier) {}

    private Hoard() {}

    static void fillHeapUntilThrown() {
        Link local = null;
        while (true) {
            local = new Link(new long[LARGE], local);
        }
    }

    /** Throws once the heap is full, and leaves it so. */
    static void fillHeap() {
        add(LARGE);
    }

    static void keepHeapFull() {
        while (true) {
            fillQuietly(LARGE);
        }
    }

    static void fillHeapAndRecover() throws InterruptedException {
        Thread.sleep(500); // until the watch has loaded its classes
        LockSupport.parkNanos(1); // linking the call takes room
        fillQuietly(LARGE);
        fillQuietly(0);
        LockSupport.parkNanos(500_000_000);
        chain = null;
    }

    private static void fillQuietly(int length) {
        try {
            add(length);
        } catch (OutOfMemoryError expected) {
            // That was the aim.
        }
    }

    private static void add(int length) {
        while (true) {
            long[] load = new long[length];
            chain = new Link(load, chain);
        }
    }
}
