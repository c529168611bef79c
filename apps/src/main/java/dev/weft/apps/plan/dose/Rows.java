package dev.weft.apps.plan.dose;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Arithmetic on rows of doses, each half of which is a multiple of {@link #BLOCK} long. Sums run in that many interleaved strands
 * whatever the machine's vector width, so that hosts of different kinds agree to the bit.
 */
public final class Rows {
    public static final int BLOCK = 16;
    public static final VectorSpecies<Float> SPECIES =
            FloatVector.SPECIES_PREFERRED.length() > BLOCK ? FloatVector.SPECIES_512 : FloatVector.SPECIES_PREFERRED;
    public static final int LANES = SPECIES.length();

    private static final int GROUP = 4;

    private final float[] strands = new float[GROUP * BLOCK];

    public static int padded(int length) {
        return Math.ceilDiv(length, 2 * BLOCK) * 2 * BLOCK;
    }

    /** A row of the values at some places. */
    public static float[] gather(float[] values, int[] places) {
        float[] row = new float[padded(places.length)];
        for (int i = 0; i < places.length; i++) {
            row[i] = values[places[i]];
        }
        return row;
    }

    /** {@code into = row * scale * exp(rate * x)}, within 1e-5 for exponents up to 3. */
    public static void timesExponential(float[] row, float scale, float rate, float[] x, float[] into) {
        FloatVector one = FloatVector.broadcast(SPECIES, 1f);
        for (int i = 0; i < into.length; i += LANES) {
            // The 16th power of a short series: the library's exp gives other bits once it is compiled.
            FloatVector small = FloatVector.fromArray(SPECIES, x, i).mul(rate / 16);
            FloatVector root = small.mul(1f / 120)
                    .add(1f / 24)
                    .mul(small)
                    .add(1f / 6)
                    .mul(small)
                    .add(0.5f)
                    .fma(small, one)
                    .fma(small, one);
            FloatVector second = root.mul(root);
            FloatVector fourth = second.mul(second);
            FloatVector eighth = fourth.mul(fourth);
            eighth.mul(eighth)
                    .mul(scale)
                    .mul(FloatVector.fromArray(SPECIES, row, i))
                    .intoArray(into, i);
        }
    }

    /** The weighted sum of the first {@code weights.length} rows. */
    public static void combine(float[][] rows, double[] weights, float[] into) {
        Arrays.fill(into, 0);
        int last = weights.length - 1;
        for (int k = 0; k <= last; k += GROUP) {
            addFour(
                    rows[k],
                    weight(weights, k),
                    rows[Math.min(k + 1, last)],
                    weight(weights, k + 1),
                    rows[Math.min(k + 2, last)],
                    weight(weights, k + 2),
                    rows[Math.min(k + 3, last)],
                    weight(weights, k + 3),
                    into);
        }
    }

    private static float weight(double[] weights, int index) {
        return index < weights.length ? (float) weights[index] : 0;
    }

    private static void addFour(
            float[] a, float wa, float[] b, float wb, float[] c, float wc, float[] d, float wd, float[] into) {
        for (int i = 0; i < into.length; i += LANES) {
            FloatVector sum = FloatVector.fromArray(SPECIES, into, i);
            sum = FloatVector.fromArray(SPECIES, a, i).fma(FloatVector.broadcast(SPECIES, wa), sum);
            sum = FloatVector.fromArray(SPECIES, b, i).fma(FloatVector.broadcast(SPECIES, wb), sum);
            sum = FloatVector.fromArray(SPECIES, c, i).fma(FloatVector.broadcast(SPECIES, wc), sum);
            FloatVector.fromArray(SPECIES, d, i)
                    .fma(FloatVector.broadcast(SPECIES, wd), sum)
                    .intoArray(into, i);
        }
    }

    /** The products of {@code x} with each of the first {@code count} rows. */
    public void dots(float[][] rows, int count, float[] x, double[] into) {
        int last = count - 1;
        for (int k = 0; k <= last; k += GROUP) {
            for (int strand = 0; strand < BLOCK; strand += LANES) {
                dotFour(
                        rows[k],
                        rows[Math.min(k + 1, last)],
                        rows[Math.min(k + 2, last)],
                        rows[Math.min(k + 3, last)],
                        x,
                        strand);
            }
            for (int j = 0; j < GROUP && k + j <= last; j++) {
                into[k + j] = total(strands, j * BLOCK);
            }
        }
    }

    private void dotFour(float[] a, float[] b, float[] c, float[] d, float[] x, int strand) {
        FloatVector sumA = FloatVector.zero(SPECIES);
        FloatVector sumB = sumA;
        FloatVector sumC = sumA;
        FloatVector sumD = sumA;
        for (int i = strand; i < x.length; i += BLOCK) {
            FloatVector factor = FloatVector.fromArray(SPECIES, x, i);
            sumA = FloatVector.fromArray(SPECIES, a, i).fma(factor, sumA);
            sumB = FloatVector.fromArray(SPECIES, b, i).fma(factor, sumB);
            sumC = FloatVector.fromArray(SPECIES, c, i).fma(factor, sumC);
            sumD = FloatVector.fromArray(SPECIES, d, i).fma(factor, sumD);
        }
        sumA.intoArray(strands, strand);
        sumB.intoArray(strands, BLOCK + strand);
        sumC.intoArray(strands, 2 * BLOCK + strand);
        sumD.intoArray(strands, 3 * BLOCK + strand);
    }

    /** The sum of one block of strands. */
    public static double total(float[] strands, int from) {
        double sum = 0;
        for (int i = from; i < from + BLOCK; i++) {
            sum += strands[i];
        }
        return sum;
    }
}
