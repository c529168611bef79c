import dev.weft.common.WarmUp;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.LongUnaryOperator;

/**
 * Times a feature and a plainer way to do its job in turn, and prints the round with the median ratio as a table's row.
 *
 * @param agree gives every rank that takes part the largest of their numbers
 */
record Contest(String engine, boolean prints, LongUnaryOperator agree, int target) {
    private static final long BATCH_NANOS = 3_000_000;
    private static final WarmUp WARM_UP = new WarmUp(0, 8, 0.5);
    private static final int ROUNDS = 11;

    Contest(String engine, boolean prints, LongUnaryOperator agree) {
        this(engine, prints, agree, 2);
    }

    Contest withTarget(int ratio) {
        return new Contest(engine, prints, agree, ratio);
    }

    interface Work {
        void run() throws Exception;
    }

    void run(String feature, Work ours, String reference, Work plain) {
        long[] repeats = {1, 1};
        Work[] sides = {ours, plain};
        WARM_UP.run(
                () -> {
                    for (int side = 0; side < 2; side++) {
                        repeats[side] = agree.applyAsLong(1 + (long) (BATCH_NANOS / nanos(sides[side], repeats[side])));
                    }
                },
                agree);
        double[][] rounds = new double[ROUNDS][];
        for (int round = 0; round < ROUNDS; round++) {
            rounds[round] = new double[] {nanos(ours, repeats[0]), nanos(plain, repeats[1])};
        }
        Arrays.sort(rounds, (a, b) -> Double.compare(a[0] / a[1], b[0] / b[1]));
        double[] median = rounds[ROUNDS / 2];
        if (prints) {
            System.out.printf(
                    Locale.ROOT,
                    "%s%s\t%.4g\t%s\t%.4g\tµs\t%d%n",
                    feature,
                    engine,
                    median[0] / 1e3,
                    reference,
                    median[1] / 1e3,
                    target);
        }
    }

    private static double nanos(Work work, long repeats) {
        long start = System.nanoTime();
        try {
            for (long i = 0; i < repeats; i++) {
                work.run();
            }
        } catch (Exception failure) {
            throw new AssertionError(failure);
        }
        return (double) (System.nanoTime() - start) / repeats;
    }

    static void check(double actual, double expected) {
        if (actual != expected) {
            throw new AssertionError("got " + actual + " instead of " + expected);
        }
    }
}
