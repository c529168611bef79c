package dev.weft.study.bench;

import dev.weft.message.Communicator;
import dev.weft.message.Messaging;
import dev.weft.message.Op;
import dev.weft.message.Span;
import java.util.concurrent.locks.LockSupport;
import java.util.function.DoubleSupplier;

/**
 * Keeps measurements out of spells in which the ranks do not each have a core. While a JIT compiler or another program holds one, two
 * ranks share another, and every message takes a hundred times as long. A few barriers show that, whatever is being measured.
 */
public final class Calm {
    private static final int BARRIERS = 8;
    private static final double DISTURBED = 5;
    private static final long PAUSE_NANOS = 1_000_000;
    /** On a machine that is never calm, measuring goes on regardless once waiting has taken this share of the time. */
    private static final double MOST_WAITING = 0.6;

    private final Communicator world;
    private final boolean crowded;
    private final long start = System.nanoTime();
    private double fastestNanos = Double.POSITIVE_INFINITY;
    private long waitedNanos;

    public Calm(Communicator world) {
        this.world = world;
        crowded = Messaging.of(world).waiter().isCrowded();
    }

    /** Collective. Makes the measurement, again if need be, until the machine is calm both before and after it. */
    public double measure(DoubleSupplier measurement) {
        while (true) {
            long begun = System.nanoTime();
            if (isCalm()) {
                double result = measurement.getAsDouble();
                if (isCalm()) {
                    return result;
                }
            }
            LockSupport.parkNanos(PAUSE_NANOS);
            waitedNanos += System.nanoTime() - begun;
        }
    }

    private boolean isCalm() {
        world.barrier();
        world.barrier(); // the first may have had to wake a rank
        long begun = System.nanoTime();
        for (int i = 0; i < BARRIERS; i++) {
            world.barrier();
        }
        long now = System.nanoTime();
        boolean givesUp = crowded || waitedNanos > MOST_WAITING * (now - start);
        long[] worst = {now - begun, givesUp ? 1 : 0};
        world.allreduce(Span.of(worst), Op.MAX);
        fastestNanos = Math.min(fastestNanos, (double) worst[0]);
        return worst[1] > 0 || worst[0] <= DISTURBED * fastestNanos;
    }
}
