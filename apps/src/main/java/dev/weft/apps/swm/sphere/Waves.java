package dev.weft.apps.swm.sphere;

import static dev.weft.apps.swm.sphere.Lanes.WIDTH;

/**
 * Fourier coefficients on some latitude pairs, in the order [wavenumber][parity][field][real, imaginary][level][pair].
 * The parities are the parts that are even and odd about the equator. Levels and pairs together make the <i>lanes</i>.
 */
public final class Waves {
    private final Spectrum spectrum;
    private final int[] pairs;
    private final int levels;
    private final int parityStride;
    private final double[] data;

    public Waves(Spectrum spectrum, int[] pairs, int fields, int levels) {
        this.spectrum = spectrum;
        this.pairs = pairs.clone();
        this.levels = levels;
        // The gap takes a last vector that runs over, and keeps the wavenumbers off one set of the cache.
        parityStride = 2 * fields * lanes() + WIDTH;
        data = new double[Math.multiplyExact(2 * spectrum.size(), parityStride)];
    }

    public Spectrum spectrum() {
        return spectrum;
    }

    public int levels() {
        return levels;
    }

    public int pairs() {
        return pairs.length;
    }

    public int lanes() {
        return levels * pairs.length;
    }

    /** The grid's number for the pair of a lane, at any level. */
    public int pairOf(int lane) {
        return pairs[lane % pairs.length];
    }

    public double[] data() {
        return data;
    }

    /** The start of the rows for the wavenumber with this index. */
    public int at(int index, int parity) {
        return (2 * index + parity) * parityStride;
    }

    int parityStride() {
        return parityStride;
    }
}
