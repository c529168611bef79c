package dev.weft.apps.mri;

import dev.weft.apps.mri.grid.Lanes;

/**
 * Writes the phase that any frequency of a band gathers as a weighted sum of those of a few. Time counts from
 * mid-readout, which makes the weights real. Frequencies go by their position in the band, from -1 to 1.
 */
interface Interpolation {
    double position(int term);

    /** Writes a term's weight at each position, times its scale. */
    void weights(int term, float[] positions, float[] scale, float[] into);

    /** Straight lines between evenly spaced frequencies. */
    record Linear(int count) implements Interpolation {
        /** The fewest frequencies whose chords stay within an error of the unit circle. */
        static int countFor(double radians, double error) {
            return (int) Math.ceil(2 * radians / Math.sqrt(8 * error) + 1);
        }

        @Override
        public double position(int term) {
            return count == 1 ? 0 : 2.0 * term / (count - 1) - 1;
        }

        @Override
        public void weights(int term, float[] positions, float[] scale, float[] into) {
            Lanes.triangle((float) position(term), (count - 1) / 2f, positions, scale, into);
        }
    }
}
