import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Times batches of work, and prints their median after warm-up. */
final class Batches {
    private static final int BATCHES = 15;
    private static final int WARM = 6;
    private static final int MOST_SPELLS = 10;
    private static final long SPELL_NANOS = 300_000_000;
    private static final long IDLE_MILLIS = 10;

    private Batches() {}

    /** Until the compiler, which has no core of its own, has been idle for a while. Only one node may call it. */
    static void warmUp(Collection<Runnable> batches) {
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        for (int spell = 0; spell < MOST_SPELLS; spell++) {
            long millisBefore = compiler.getTotalCompilationTime();
            for (long start = System.nanoTime(); System.nanoTime() - start < SPELL_NANOS; ) {
                batches.forEach(Runnable::run);
            }
            if (compiler.getTotalCompilationTime() - millisBefore < IDLE_MILLIS) {
                return;
            }
        }
    }

    static void timeWarm(String key, long operations, Runnable batch) {
        warmUp(List.of(batch));
        time(key, true, operations, batch);
    }

    static void time(String key, boolean prints, long operations, Runnable batch) {
        interleave(Map.of(key, batch), prints, operations);
    }

    static void interleave(Map<String, Runnable> batches, boolean prints, long operations) {
        Map<String, double[]> micros = new HashMap<>();
        for (int i = 0; i < BATCHES; i++) {
            for (String key : batches.keySet()) {
                long start = System.nanoTime();
                batches.get(key).run();
                micros.computeIfAbsent(key, _ -> new double[BATCHES])[i] =
                        (System.nanoTime() - start) / 1e3 / operations;
            }
        }
        micros.forEach((key, times) -> {
            Arrays.sort(times, WARM, BATCHES);
            if (prints) {
                print(key, times[(BATCHES + WARM) / 2]);
            }
        });
    }

    static void print(String key, double value) {
        System.out.printf(Locale.ROOT, "%s %.15g%n", key, value);
    }

    static void check(double actual, double expected) {
        if (actual != expected) {
            throw new AssertionError("got " + actual + " instead of " + expected);
        }
    }
}
