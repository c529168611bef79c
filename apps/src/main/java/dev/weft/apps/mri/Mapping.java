package dev.weft.apps.mri;

import java.util.Locale;

/** How the tasks, each one frequency of one coil of one slice, are dealt to the workers. */
public enum Mapping {
    /** A worker for each frequency. Fewer take them in rounds. */
    ONE_TO_ONE,
    /** Each worker takes the next task until none is left. */
    WORKPILE,
    /** Each worker has one contiguous share, and sums its part of an image before it hands that over. */
    STATIC;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
