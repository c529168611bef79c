package dev.weft.apps.mri;

import dev.weft.BadInputException;

/**
 * Where and when the samples were taken. Sample n of shot s is at index {@code s * samples + n}, and was taken at
 * {@code firstSample + n * dwell} seconds.
 *
 * @param kx cycles per field of view along the image's first axis
 * @param density each sample's weight
 */
public record Acquisition(
        int samples, int shots, double[] kx, double[] ky, double[] density, double firstSample, double dwell) {
    public static final int MOST_POINTS = 1 << 26;

    public Acquisition {
        long points = (long) samples * shots;
        if (samples < 1 || shots < 1 || points > MOST_POINTS) {
            throw new BadInputException(
                    "a scan has 1 to 2^26 samples over all its shots, not " + shots + " shots of " + samples);
        }
        if (kx.length != points || ky.length != points || density.length != points) {
            throw new BadInputException("the trajectory and the density must each have " + points + " values");
        }
        if (!(dwell >= 0 && firstSample >= 0 && Double.isFinite(dwell + firstSample))) {
            throw new BadInputException("the dwell time and the time of the first sample cannot be negative");
        }
    }

    public int points() {
        return kx.length;
    }

    /** Seconds from the first sample to the last. */
    public double readout() {
        return (samples - 1) * dwell;
    }
}
