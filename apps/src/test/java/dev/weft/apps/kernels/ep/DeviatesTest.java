package dev.weft.apps.kernels.ep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class DeviatesTest {
    /** NPB's definition, one pair at a time. It covers the bins, for which NPB has no reference. */
    @Test
    void agreesWithThePlainDefinition() {
        int batches = 8;
        double[] expected = new double[Deviates.TALLY_LENGTH];
        long state = 271828183;
        for (int pair = 0; pair < batches * Deviates.PAIRS_IN_BATCH; pair++) {
            state = next(state);
            double x = Math.scalb((double) state, -45) - 1;
            state = next(state);
            double y = Math.scalb((double) state, -45) - 1;
            double square = x * x + y * y;
            if (square <= 1) {
                double factor = Math.sqrt(-2 * Math.log(square) / square);
                expected[Deviates.SUM_X] += x * factor;
                expected[Deviates.SUM_Y] += y * factor;
                expected[Deviates.SUM_ABS_X] += Math.abs(x * factor);
                expected[Deviates.SUM_ABS_Y] += Math.abs(y * factor);
                expected[Deviates.BINS + (int) (Math.max(Math.abs(x), Math.abs(y)) * factor)]++;
            }
        }

        Deviates deviates = new Deviates();
        LongStream.range(0, batches).map(batch -> batches - 1 - batch).forEach(deviates::addBatch);

        assertThat(expected[Deviates.BINS + 4]).isPositive();
        assertThat(deviates.tally()).containsExactly(expected, within(1e-6));
    }

    private static long next(long state) {
        return (state * 1220703125) & ((1L << 46) - 1);
    }
}
