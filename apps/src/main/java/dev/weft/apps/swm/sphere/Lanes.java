package dev.weft.apps.swm.sphere;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** The vectors of the kernels. */
public final class Lanes {
    /** Layouts come in multiples of this, whatever the vectors, so that unlike hosts agree on every message. */
    public static final int WIDTH = 8;

    public static final VectorSpecies<Double> SPECIES =
            DoubleVector.SPECIES_PREFERRED.length() > WIDTH ? DoubleVector.SPECIES_512 : DoubleVector.SPECIES_PREFERRED;
    public static final int LANES = SPECIES.length();

    private Lanes() {}
}
