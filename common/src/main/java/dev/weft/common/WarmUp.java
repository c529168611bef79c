package dev.weft.common;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.function.LongUnaryOperator;

/**
 * Repeats work until the JIT compiler, which may have no core of its own, has been idle for a while.
 *
 * @param idleSeconds the compiler counts as idle once it has worked for under a thirtieth of so long a spell
 */
public record WarmUp(double leastSeconds, double mostSeconds, double idleSeconds) {
    private static final double IDLE_SHARE = 1.0 / 30;

    /** For so long, whatever the compiler does. */
    public static WarmUp lasting(double seconds) {
        return new WarmUp(seconds, seconds, 0);
    }

    /** For one thread. */
    public void run(Runnable work) {
        run(work, mine -> mine);
    }

    /** For ranks that work together. {@code largest} gives each of them the largest of their numbers. */
    public void run(Runnable work, LongUnaryOperator largest) {
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        long start = System.nanoTime();
        double busyAt = 0;
        long compiledMillis = 0;
        boolean again;
        do {
            work.run();
            double now = (System.nanoTime() - start) / 1e9;
            long millis = compiler == null ? 0 : compiler.getTotalCompilationTime();
            if (millis - compiledMillis > 1e3 * IDLE_SHARE * idleSeconds) {
                compiledMillis = millis;
                busyAt = now;
            }
            again = now < (now - busyAt < idleSeconds ? mostSeconds : leastSeconds);
        } while (largest.applyAsLong(again ? 1 : 0) > 0);
    }
}
