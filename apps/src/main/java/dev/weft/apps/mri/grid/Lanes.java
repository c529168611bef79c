package dev.weft.apps.mri.grid;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** The vectors of this package, and the kernels that go element by element. Their arrays hold whole vectors. */
public final class Lanes {
    /** No wider than the window of {@link Spreader}. */
    static final VectorSpecies<Float> SPECIES =
            FloatVector.SPECIES_PREFERRED.length() > 16 ? FloatVector.SPECIES_512 : FloatVector.SPECIES_PREFERRED;

    static final int COUNT = SPECIES.length();

    /** So many vectors go through a recurrence together, to hide its latency. */
    private static final int CHAINS = 4;
    /** Adding this and taking it away again rounds to a whole number. */
    private static final float ROUNDER = 0x1.8p23f;

    private Lanes() {}

    /** An array with room for so many values, and zeros up to a length that the kernels take. */
    public static float[] allocate(int values) {
        return new float[Math.ceilDiv(values, CHAINS * COUNT) * CHAINS * COUNT];
    }

    /** Multiplies each value by exp(2 pi i rate step). Whole turns cost no accuracy. The result may replace the input. */
    public static void rotate(double rate, float[] steps, float[] re, float[] im, float[] toRe, float[] toIm) {
        FloatVector high = FloatVector.broadcast(SPECIES, (float) rate);
        FloatVector low = FloatVector.broadcast(SPECIES, (float) (rate - (float) rate));
        for (int i = 0; i < steps.length; i += COUNT) {
            FloatVector step = FloatVector.fromArray(SPECIES, steps, i);
            FloatVector minusWhole =
                    FloatVector.broadcast(SPECIES, ROUNDER).sub(step.mul(high).add(ROUNDER));
            // Taylor series at half the angle, which is within a quarter turn.
            FloatVector half = step.fma(low, step.fma(high, minusWhole)).mul((float) Math.PI);
            FloatVector square = half.mul(half);
            FloatVector sinHalf = square.mul(-1f / 39916800)
                    .add(1f / 362880)
                    .mul(square)
                    .add(-1f / 5040)
                    .mul(square)
                    .add(1f / 120)
                    .mul(square)
                    .add(-1f / 6)
                    .mul(square)
                    .fma(half, half);
            FloatVector cosHalf = square.mul(-1f / 3628800)
                    .add(1f / 40320)
                    .mul(square)
                    .add(-1f / 720)
                    .mul(square)
                    .add(1f / 24)
                    .mul(square)
                    .add(-0.5f)
                    .mul(square)
                    .add(1f);
            FloatVector twice = sinHalf.add(sinHalf);
            FloatVector sin = twice.mul(cosHalf);
            FloatVector cos = FloatVector.broadcast(SPECIES, 1f).sub(twice.mul(sinHalf));
            FloatVector real = FloatVector.fromArray(SPECIES, re, i);
            FloatVector imaginary = FloatVector.fromArray(SPECIES, im, i);
            real.mul(cos).sub(imaginary.mul(sin)).intoArray(toRe, i);
            real.fma(sin, imaginary.mul(cos)).intoArray(toIm, i);
        }
    }

    /** Evaluates a Chebyshev series at each x from -1 to 1, times its scale. */
    public static void chebyshev(float[] series, float[] x, float[] scale, float[] into) {
        for (int i = 0; i < x.length; i += CHAINS * COUNT) {
            clenshaw(series, x, into, i);
        }
        for (int i = 0; i < x.length; i += COUNT) {
            FloatVector.fromArray(SPECIES, into, i)
                    .mul(FloatVector.fromArray(SPECIES, scale, i))
                    .intoArray(into, i);
        }
    }

    private static void clenshaw(float[] series, float[] x, float[] into, int i) {
        FloatVector x0 = FloatVector.fromArray(SPECIES, x, i).mul(2f);
        FloatVector x1 = FloatVector.fromArray(SPECIES, x, i + COUNT).mul(2f);
        FloatVector x2 = FloatVector.fromArray(SPECIES, x, i + 2 * COUNT).mul(2f);
        FloatVector x3 = FloatVector.fromArray(SPECIES, x, i + 3 * COUNT).mul(2f);
        FloatVector a0 = FloatVector.zero(SPECIES);
        FloatVector a1 = a0;
        FloatVector a2 = a0;
        FloatVector a3 = a0;
        FloatVector b0 = a0;
        FloatVector b1 = a0;
        FloatVector b2 = a0;
        FloatVector b3 = a0;
        // Two steps a round, with a and b changing roles.
        for (int degree = series.length / 2 * 2; degree > 0; degree -= 2) {
            FloatVector even = FloatVector.broadcast(SPECIES, degree < series.length ? series[degree] : 0);
            FloatVector odd = FloatVector.broadcast(SPECIES, series[degree - 1]);
            b0 = x0.fma(a0, even.sub(b0));
            b1 = x1.fma(a1, even.sub(b1));
            b2 = x2.fma(a2, even.sub(b2));
            b3 = x3.fma(a3, even.sub(b3));
            a0 = x0.fma(b0, odd.sub(a0));
            a1 = x1.fma(b1, odd.sub(a1));
            a2 = x2.fma(b2, odd.sub(a2));
            a3 = x3.fma(b3, odd.sub(a3));
        }
        FloatVector constant = FloatVector.broadcast(SPECIES, series[0]);
        x0.mul(0.5f).fma(a0, constant.sub(b0)).intoArray(into, i);
        x1.mul(0.5f).fma(a1, constant.sub(b1)).intoArray(into, i + COUNT);
        x2.mul(0.5f).fma(a2, constant.sub(b2)).intoArray(into, i + 2 * COUNT);
        x3.mul(0.5f).fma(a3, constant.sub(b3)).intoArray(into, i + 3 * COUNT);
    }

    /** Evaluates at each x the triangle that is 1 at the peak and falls to 0 with this slope, times its scale. */
    public static void triangle(float peak, float slope, float[] x, float[] scale, float[] into) {
        for (int i = 0; i < x.length; i += COUNT) {
            FloatVector height = FloatVector.fromArray(SPECIES, x, i)
                    .sub(peak)
                    .abs()
                    .mul(-slope)
                    .add(1f);
            height.add(height.abs())
                    .mul(0.5f)
                    .mul(FloatVector.fromArray(SPECIES, scale, i))
                    .intoArray(into, i);
        }
    }
}
