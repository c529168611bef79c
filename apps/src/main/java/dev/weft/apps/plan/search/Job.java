package dev.weft.apps.plan.search;

import dev.weft.apps.plan.dose.Rows;

/** Work that is dealt out in items. All read one input, and each gives a result of the same length. */
enum Job {
    /** The input is {@link Parents}, and each item a child of theirs with improved weights and its score. */
    BREED,
    /** The input is some beams' numbers, and each item one beam's dose per unit weight on a slab of the dose voxels. */
    DOSE;

    /** Slabs differ in cost, so there are many more than threads. */
    static final int SLABS = 16;

    int items(Problem problem, int inputLength) {
        return this == BREED ? problem.population() : inputLength * SLABS;
    }

    int resultLength(Problem problem) {
        return this == BREED
                ? Genome.packedLength(problem.beams())
                : Rows.padded(Math.ceilDiv(problem.doseVoxels().length, SLABS));
    }
}
