package dev.weft.apps.swm.sphere;

import static dev.weft.apps.swm.sphere.Lanes.LANES;
import static dev.weft.apps.swm.sphere.Lanes.SPECIES;
import static dev.weft.apps.swm.sphere.Lanes.WIDTH;

import dev.weft.common.fft.DoubleFft;
import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;

/**
 * One field on eight lanes of {@link Waves}, as [longitude][lane]. The northern rows are the real parts of a complex
 * FFT and their southern mirrors the imaginary parts, so one transform serves both.
 *
 * <p>Between the waves and the FFT, the i-th wavenumber is at place i, and its negative i places before a given top.
 */
public final class Strip {
    private static final int SLACK = 9;

    private final int length;
    private final double[] north;
    private final double[] south;

    public Strip(int length) {
        this.length = length;
        // The slack keeps arrays that are allocated in a row off the same sets of the cache.
        north = new double[(length + SLACK) * WIDTH];
        south = new double[north.length];
    }

    /** The number of strips that cover so many lanes. */
    public static int countFor(int lanes) {
        return Math.ceilDiv(lanes, WIDTH);
    }

    public double[] north() {
        return north;
    }

    public double[] south() {
        return south;
    }

    /** The whole way from the waves of all wavenumbers to the grid. */
    public void synthesize(Waves waves, int field, int strip, DoubleFft fft) {
        load(waves, field, strip, length);
        inverse(fft);
    }

    /** The whole way back, which overwrites this strip. */
    public void analyse(Waves waves, int field, int strip, DoubleFft fft) {
        forward(fft);
        store(waves, field, strip, length);
    }

    public void forward(DoubleFft fft) {
        fft.forward(north, south, 0, WIDTH, WIDTH);
    }

    public void inverse(DoubleFft fft) {
        fft.inverse(north, south, 0, WIDTH, WIDTH);
    }

    /** Copies some longitudes out, north and then south, and returns the place after them. */
    public int copyTo(int first, int count, double[] target, int to) {
        System.arraycopy(north, first * WIDTH, target, to, count * WIDTH);
        System.arraycopy(south, first * WIDTH, target, to + count * WIDTH, count * WIDTH);
        return to + 2 * count * WIDTH;
    }

    /** The reverse of {@link #copyTo}. */
    public int copyFrom(int first, int count, double[] source, int from) {
        System.arraycopy(source, from, north, first * WIDTH, count * WIDTH);
        System.arraycopy(source, from + count * WIDTH, south, first * WIDTH, count * WIDTH);
        return from + 2 * count * WIDTH;
    }

    /** Makes the FFT's input. Lanes past the waves' last get values that nobody uses. */
    public void load(Waves waves, int field, int strip, int top) {
        int count = waves.spectrum().size();
        int zerosEnd = Math.min(length, top + 1 - count);
        Arrays.fill(north, count * WIDTH, zerosEnd * WIDTH, 0);
        Arrays.fill(south, count * WIDTH, zerosEnd * WIDTH, 0);
        for (int lane = 0; lane < WIDTH; lane += LANES) {
            join(
                    waves.data(),
                    2 * field * waves.lanes() + strip * WIDTH + lane,
                    waves.lanes(),
                    waves.parityStride(),
                    count,
                    top,
                    lane);
        }
    }

    private void join(double[] data, int from, int imaginary, int odd, int count, int top, int lane) {
        for (int i = 0; i < count; i++, from += 2 * odd) {
            var evenRe = DoubleVector.fromArray(SPECIES, data, from);
            var evenIm = DoubleVector.fromArray(SPECIES, data, from + imaginary);
            var oddRe = DoubleVector.fromArray(SPECIES, data, from + odd);
            var oddIm = DoubleVector.fromArray(SPECIES, data, from + odd + imaginary);
            var northRe = evenRe.add(oddRe);
            var northIm = evenIm.add(oddIm);
            var southRe = evenRe.sub(oddRe);
            var southIm = evenIm.sub(oddIm);
            int negative = (top - i == length ? 0 : top - i) * WIDTH + lane;
            northRe.add(southIm).intoArray(north, negative);
            southRe.sub(northIm).intoArray(south, negative);
            northRe.sub(southIm).intoArray(north, i * WIDTH + lane);
            southRe.add(northIm).intoArray(south, i * WIDTH + lane);
        }
    }

    /** Turns the FFT's output into waves, times two. */
    public void store(Waves waves, int field, int strip, int top) {
        int count = waves.spectrum().size();
        int to = 2 * field * waves.lanes() + strip * WIDTH;
        int used = Math.min(WIDTH, waves.lanes() - strip * WIDTH);
        int lane = 0;
        for (; lane + LANES <= used; lane += LANES) {
            separate(waves.data(), to + lane, waves.lanes(), waves.parityStride(), count, top, lane);
        }
        if (lane < used) {
            double[] whole = new double[4 * count * LANES];
            separate(whole, 0, LANES, 2 * LANES, count, top, lane);
            for (int row = 0; row < 4 * count; row++) {
                System.arraycopy(
                        whole,
                        row * LANES,
                        waves.data(),
                        to + lane + row / 2 * waves.parityStride() + row % 2 * waves.lanes(),
                        used - lane);
            }
        }
    }

    private void separate(double[] data, int to, int imaginary, int odd, int count, int top, int lane) {
        for (int i = 0; i < count; i++, to += 2 * odd) {
            int negative = (top - i == length ? 0 : top - i) * WIDTH + lane;
            var plusRe = DoubleVector.fromArray(SPECIES, north, i * WIDTH + lane);
            var plusIm = DoubleVector.fromArray(SPECIES, south, i * WIDTH + lane);
            var minusRe = DoubleVector.fromArray(SPECIES, north, negative);
            var minusIm = DoubleVector.fromArray(SPECIES, south, negative);
            var northRe = plusRe.add(minusRe);
            var northIm = plusIm.sub(minusIm);
            var southRe = plusIm.add(minusIm);
            var southIm = minusRe.sub(plusRe);
            northRe.add(southRe).intoArray(data, to);
            northIm.add(southIm).intoArray(data, to + imaginary);
            northRe.sub(southRe).intoArray(data, to + odd);
            northIm.sub(southIm).intoArray(data, to + odd + imaginary);
        }
    }
}
