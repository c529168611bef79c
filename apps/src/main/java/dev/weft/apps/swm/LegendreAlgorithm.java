package dev.weft.apps.swm;

import java.util.Locale;

/** How a column of processes, which share the latitudes, does its Legendre transforms. */
public enum LegendreAlgorithm {
    /** This and the next two add up partial sums, and leave every process with all the column's coefficients. */
    EXCHSUM,
    HALFSUM,
    RINGSUM,
    /** Partial sums go round a ring as they are made. The coefficients stay split, and go round for the inverse. */
    RINGPIPE,
    /** This and the next two transpose, so that each process has all latitudes of some wavenumbers. */
    SRTRANS,
    SWTRANS,
    LOGTRANS;

    public boolean isTranspose() {
        return this == SRTRANS || this == SWTRANS || this == LOGTRANS;
    }

    boolean isSum() {
        return this == EXCHSUM || this == HALFSUM || this == RINGSUM;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
