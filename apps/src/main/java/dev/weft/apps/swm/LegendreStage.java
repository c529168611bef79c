package dev.weft.apps.swm;

/** The part of a step that a column of workers shares. */
interface LegendreStage {
    /** Sets this worker's waves from the column's coefficients, given its own. */
    void synthesize(double[] state);

    /** The tendencies of this worker's coefficients, from the column's waves. The array serves until the next call. */
    double[] analyse();
}
