package dev.weft.apps.mri;

import java.util.Locale;

/** How the field's effect is undone. */
public enum Method {
    /** Every frequency's image counts at every pixel, with the weights that fit its own frequency best. */
    LEAST_SQUARES,
    /** Each pixel lies between the two nearest of evenly spaced frequencies, whose phases agree at mid-readout. */
    LINEAR,
    /** The sum over all samples for every pixel, in double precision. */
    EXACT,
    /** No correction. */
    NONE;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
