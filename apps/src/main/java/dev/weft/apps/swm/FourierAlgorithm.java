package dev.weft.apps.swm;

import java.util.Locale;

/** How a row of processes, which share the longitudes, does its FFTs. */
public enum FourierAlgorithm {
    /** The first stages of each FFT cross the processes, whose number is a power of two. */
    DFFT,
    /** This and the others transpose, so that each process has whole rows of some levels. */
    SRTRANS,
    SWTRANS,
    LOGTRANS;

    public boolean isTranspose() {
        return this != DFFT;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
