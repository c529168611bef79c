package dev.weft.job;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Lets a rank whose heap is full say so, and run its abort hooks. Only the constructor allocates. */
final class FullHeap {
    private static final long NAP_NANOS = 100_000_000;
    private static final int MOST_NAPS = 10;

    private final AtomicInteger starvedThreads = new AtomicInteger();
    private final OutputStream errors = new FileOutputStream(FileDescriptor.err);
    private final byte[] lastWords;

    @SuppressWarnings("UnusedVariable") // it only holds room
    private volatile byte @Nullable [] reserve = new byte[1 << 20];

    FullHeap(String lastWords) {
        this.lastWords = lastWords.getBytes(US_ASCII);
    }

    /** The calling thread has failed, and will allocate no more unless it is the one to report. */
    void note(Throwable cause) {
        if (cause instanceof OutOfMemoryError) {
            starvedThreads.incrementAndGet();
        }
    }

    boolean hasFailedAThread() {
        return starvedThreads.get() > 0;
    }

    void makeRoom() {
        if (hasFailedAThread()) {
            awaitOtherThreads();
        }
        reserve = null;
        if (hasFailedAThread()) {
            // A collection that an allocation starts may throw for its overhead, whatever it frees.
            System.gc();
        }
    }

    /** Those that are still filling the heap would take the reserve. Their collections make a nap overrun. */
    private void awaitOtherThreads() {
        for (int nap = 0; nap < MOST_NAPS; nap++) {
            int starved = starvedThreads.get();
            long start = System.nanoTime();
            LockSupport.parkNanos(NAP_NANOS);
            if (starved == starvedThreads.get() && System.nanoTime() - start < NAP_NANOS * 3 / 2) {
                return;
            }
        }
    }

    /** For when the reserve was not enough. */
    void sayLastWords() {
        try {
            errors.write(lastWords);
        } catch (IOException unread) {
            // The exit status still tells of a failure.
        }
    }
}
