package dev.weft.apps.swm.sphere;

import static dev.weft.apps.swm.sphere.Lanes.LANES;
import static dev.weft.apps.swm.sphere.Lanes.SPECIES;
import static dev.weft.apps.swm.sphere.Lanes.WIDTH;

import java.util.Arrays;
import java.util.stream.IntStream;
import jdk.incubator.vector.DoubleVector;

/** Makes the normalised Legendre functions of some latitudes, which is faster than reading them from main memory. */
final class Recurrence {
    /** The functions are of order 1, so smaller values are lost in rounding. */
    static final double NEGLIGIBLE = 1e-18;
    /** A first function below this never grows to matter, and would lead to slow subnormal numbers. */
    private static final double VANISHING = 1e-280;

    private final int truncation;
    private final double[] sines;
    private final double[] cosines;
    private final Wavenumber[] wavenumbers;

    private final class Wavenumber {
        final int m;
        /** P(m, m) for each pair. */
        final double[] first;
        /** For each degree, the factors of sine times P(n) and of P(n - 1) that give P(n + 1). */
        final double[] factors;
        /** P(n, m) is negligible while (n + 1/2) times the cosine is below this. */
        final double onset;

        Wavenumber(int m, int slots) {
            this.m = m;
            double norm = Math.sqrt(0.5);
            double logFactorial = 0;
            for (int k = 1; k <= m; k++) {
                norm *= Math.sqrt((2 * k + 1) / (2.0 * k));
                logFactorial += Math.log(k);
            }
            first = new double[sines.length];
            for (int j = 0; j < cosines.length; j++) {
                double value = norm * Math.pow(cosines[j], m);
                first[j] = value < VANISHING ? 0 : value;
            }
            factors = new double[4 * slots];
            for (int i = 0; i < 2 * slots; i++) {
                factors[2 * i] = 1 / Spectrum.epsilon(m, m + i + 1);
                factors[2 * i + 1] = -Spectrum.epsilon(m, m + i) * factors[2 * i];
            }
            // From the bound sqrt(n + 1/2) ((n + 1/2) cosine / 2)^m / m!.
            onset = m == 0 ? 0 : 2 * Math.exp((Math.log(NEGLIGIBLE / Math.sqrt(truncation + 2)) + logFactorial) / m);
        }
    }

    Recurrence(GaussGrid grid, Spectrum spectrum, Waves waves) {
        truncation = spectrum.truncation();
        cosines = IntStream.range(0, waves.pairs())
                .map(waves::pairOf)
                .mapToDouble(grid::cosine)
                .toArray();
        sines = Arrays.copyOf(
                IntStream.range(0, waves.pairs())
                        .map(waves::pairOf)
                        .mapToDouble(grid::sine)
                        .toArray(),
                waves.pairs() + WIDTH);
        wavenumbers = IntStream.range(0, spectrum.size())
                .mapToObj(i -> new Wavenumber(spectrum.wavenumber(i), spectrum.slots(i)))
                .toArray(Wavenumber[]::new);
    }

    /** The cosine of the pair nearest to the equator, of those that some vectors cover. */
    double widestCosine(int pair, int vectors) {
        return Arrays.stream(cosines, pair, Math.min(cosines.length, pair + vectors * LANES))
                .max()
                .orElseThrow();
    }

    /** How many of a wavenumber's first slots are negligible wherever the cosine is at most this. */
    int negligibleSlots(int index, double cosine) {
        Wavenumber wavenumber = wavenumbers[index];
        return Math.clamp((long) ((wavenumber.onset / cosine - wavenumber.m) / 2), 0, wavenumber.factors.length / 4);
    }

    /** Fills a panel of each parity, as [slot][pair], leaving out so many first slots. */
    void fill(int index, int pair, int vectors, int skipped, double[] even, double[] odd) {
        for (int vector = 0; vector < vectors; vector += 2) {
            fillTwo(
                    wavenumbers[index],
                    pair,
                    vector * LANES,
                    Math.min(vector + 1, vectors - 1) * LANES,
                    vectors * LANES,
                    skipped,
                    even,
                    odd);
        }
    }

    /** Two vectors hide each other's latency. */
    private void fillTwo(
            Wavenumber wavenumber, int pair, int left, int right, int width, int skipped, double[] even, double[] odd) {
        double[] factors = wavenumber.factors;
        var leftSine = DoubleVector.fromArray(SPECIES, sines, pair + left);
        var rightSine = DoubleVector.fromArray(SPECIES, sines, pair + right);
        var leftEven = DoubleVector.fromArray(SPECIES, wavenumber.first, pair + left);
        var rightEven = DoubleVector.fromArray(SPECIES, wavenumber.first, pair + right);
        var leftOdd = DoubleVector.zero(SPECIES);
        var rightOdd = DoubleVector.zero(SPECIES);
        for (int slot = 0; slot < factors.length / 4; slot++) {
            int row = Math.max(0, slot - skipped) * width;
            leftOdd = leftSine.mul(factors[4 * slot]).fma(leftEven, leftOdd.mul(factors[4 * slot + 1]));
            rightOdd = rightSine.mul(factors[4 * slot]).fma(rightEven, rightOdd.mul(factors[4 * slot + 1]));
            leftEven.intoArray(even, row + left);
            rightEven.intoArray(even, row + right);
            leftOdd.intoArray(odd, row + left);
            rightOdd.intoArray(odd, row + right);
            leftEven = leftSine.mul(factors[4 * slot + 2]).fma(leftOdd, leftEven.mul(factors[4 * slot + 3]));
            rightEven = rightSine.mul(factors[4 * slot + 2]).fma(rightOdd, rightEven.mul(factors[4 * slot + 3]));
        }
    }
}
