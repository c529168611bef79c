import dev.weft.common.WarmUp;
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
    private static final WarmUp WARM_UP = new WarmUp(0, 3, 0.3);

    private Batches() {}

    /** Only one node may call it. */
    static void warmUp(Collection<Runnable> batches) {
        WARM_UP.run(() -> batches.forEach(Runnable::run));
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
