package dev.weft.study.bench;

import dev.weft.message.Communicator;
import dev.weft.message.Span;
import java.util.concurrent.locks.LockSupport;

/** Barriers, one after another. */
record BarrierWorkload(Communicator ranks) implements Workload {
    private static final long LATE_NANOS = 200_000;

    @Override
    public void run(int times) {
        for (int i = 0; i < times; i++) {
            ranks.barrier();
        }
    }

    /** The last rank arrives late, counted from a message of each other rank, so no common clock is needed. */
    @Override
    public void check() {
        int last = ranks.size() - 1;
        long start = System.nanoTime();
        if (ranks.rank() == last) {
            for (int other = 0; other < last; other++) {
                ranks.recv(Span.EMPTY, other, 0);
            }
            long until = System.nanoTime() + 2 * LATE_NANOS;
            while (System.nanoTime() - until < 0) {
                LockSupport.parkNanos(LATE_NANOS);
            }
        } else {
            ranks.send(Span.EMPTY, last, 0);
        }
        ranks.barrier();
        if (System.nanoTime() - start < LATE_NANOS) {
            throw new IllegalStateException(
                    "rank " + ranks.rank() + " left a barrier before rank " + last + " reached it");
        }
    }
}
