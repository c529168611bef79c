package dev.weft.apps.kernels.ep;

import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** Draws NPB's random pairs, turns those inside the unit circle into Gaussian deviates, and tallies these. */
final class Deviates {
    static final int PAIRS_IN_BATCH = 1 << 16;

    // Places in the tally.
    static final int SUM_X = 0;
    static final int SUM_Y = 1;
    static final int SUM_ABS_X = 2;
    static final int SUM_ABS_Y = 3;
    /** The first of the bins, which count the pairs by the whole part of their larger magnitude. */
    static final int BINS = 4;

    static final int TALLY_LENGTH = BINS + 10;

    private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Long> LONGS = LongVector.SPECIES_PREFERRED;
    private static final int LANES = DOUBLES.length();
    private static final long MULTIPLIER = 1220703125;
    /** The generator's 46 bits are kept at the top of a long, where overflow takes the modulus. */
    private static final long SEED = 271828183L << 18;

    private static final long STRIDE = power(2L * LANES);
    /** Under these bits, a fraction r reads as 2 + 2r. */
    private static final long TWO = Double.doubleToLongBits(2);
    /** Pairs in one pass, whose arrays stay in the first cache. */
    private static final int PASS = 512;
    /** Only one pair in 8,000 reaches this bin, so from here they are counted one by one. */
    private static final int FIRST_RARE_BIN = 4;

    private final double[] tally = new double[TALLY_LENGTH];
    private final long[] states = new long[LANES];
    private final double[] xs = new double[PASS];
    private final double[] ys = new double[PASS];
    private final double[] squares = new double[PASS];
    private final double[] logs = new double[PASS];

    /** The multiplier to a power, which jumps so many draws ahead. */
    private static long power(long exponent) {
        long result = 1;
        for (long square = MULTIPLIER, rest = exponent; rest > 0; square *= square, rest >>= 1) {
            result *= (rest & 1) == 0 ? 1 : square;
        }
        return result;
    }

    double[] tally() {
        return tally;
    }

    void addBatch(long batch) {
        Arrays.setAll(states, lane -> SEED * power(2 * (batch * PAIRS_IN_BATCH + lane) + 1));
        for (int done = 0; done < PAIRS_IN_BATCH; done += PASS) {
            draw();
            takeLogs();
            addPass();
        }
    }

    private void draw() {
        LongVector state = LongVector.fromArray(LONGS, states, 0);
        for (int i = 0; i < PASS; i += LANES) {
            DoubleVector x = state.lanewise(VectorOperators.LSHR, 12)
                    .or(TWO)
                    .reinterpretAsDoubles()
                    .sub(3);
            DoubleVector y = state.mul(MULTIPLIER)
                    .lanewise(VectorOperators.LSHR, 12)
                    .or(TWO)
                    .reinterpretAsDoubles()
                    .sub(3);
            x.intoArray(xs, i);
            y.intoArray(ys, i);
            x.mul(x).add(y.mul(y)).intoArray(squares, i);
            state = state.mul(STRIDE);
        }
        state.intoArray(states, 0);
    }

    /** A loop of its own, since the call into the JDK's library would spill the others' registers. */
    private void takeLogs() {
        for (int i = 0; i < PASS; i += LANES) {
            DoubleVector.fromArray(DOUBLES, squares, i)
                    .lanewise(VectorOperators.LOG)
                    .intoArray(logs, i);
        }
    }

    private void addPass() {
        DoubleVector sumX = DoubleVector.zero(DOUBLES);
        DoubleVector sumY = sumX;
        DoubleVector sumAbsX = sumX;
        DoubleVector sumAbsY = sumX;
        int accepted = 0;
        int fromOne = 0;
        int fromTwo = 0;
        int fromThree = 0;
        boolean anyRare = false;
        for (int i = 0; i < PASS; i += LANES) {
            DoubleVector square = DoubleVector.fromArray(DOUBLES, squares, i);
            accepted += square.compare(VectorOperators.LE, 1).trueCount();
            // Outside the circle the logarithm is positive, so the pair becomes 0, 0.
            DoubleVector factor = DoubleVector.fromArray(DOUBLES, logs, i)
                    .mul(-2)
                    .blend(0, square.compare(VectorOperators.GT, 1))
                    .div(square)
                    .sqrt();
            DoubleVector x = DoubleVector.fromArray(DOUBLES, xs, i).mul(factor);
            DoubleVector y = DoubleVector.fromArray(DOUBLES, ys, i).mul(factor);
            sumX = sumX.add(x);
            sumY = sumY.add(y);
            sumAbsX = sumAbsX.add(x.abs());
            sumAbsY = sumAbsY.add(y.abs());
            DoubleVector larger = x.abs().blend(y.abs(), x.abs().lt(y.abs()));
            larger.intoArray(logs, i);
            fromOne += larger.compare(VectorOperators.GE, 1).trueCount();
            fromTwo += larger.compare(VectorOperators.GE, 2).trueCount();
            fromThree += larger.compare(VectorOperators.GE, 3).trueCount();
            anyRare |= larger.compare(VectorOperators.GE, FIRST_RARE_BIN).anyTrue();
        }
        tally[SUM_X] += sumX.reduceLanes(VectorOperators.ADD);
        tally[SUM_Y] += sumY.reduceLanes(VectorOperators.ADD);
        tally[SUM_ABS_X] += sumAbsX.reduceLanes(VectorOperators.ADD);
        tally[SUM_ABS_Y] += sumAbsY.reduceLanes(VectorOperators.ADD);
        tally[BINS] += accepted - fromOne;
        tally[BINS + 1] += fromOne - fromTwo;
        tally[BINS + 2] += fromTwo - fromThree;
        tally[BINS + 3] += fromThree;
        if (anyRare) {
            moveRarePairs(logs);
        }
    }

    private void moveRarePairs(double[] magnitudes) {
        for (double magnitude : magnitudes) {
            if (magnitude >= FIRST_RARE_BIN) {
                tally[BINS + FIRST_RARE_BIN - 1]--;
                tally[BINS + (int) magnitude]++;
            }
        }
    }
}
