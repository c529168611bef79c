package dev.weft.apps.plan.search;

import dev.weft.apps.plan.dose.Rows;

/** Work that is dealt out in items. All read one input, and each gives a result of the same length. */
enum Job {
    /** The input is packed plans, and each item one of them with better weights and their score. */
    IMPROVE,
    /** The input is some beams' numbers, and each item one beam's dose per unit weight on a slab of the dose voxels. */
    DOSE;

    /** Slabs differ in cost, so there are many more than threads. */
    static final int SLABS = 16;

    int items(Problem problem, int inputLength) {
        return this == IMPROVE ? inputLength / resultLength(problem) : inputLength * SLABS;
    }

    int resultLength(Problem problem) {
        return this == IMPROVE
                ? Genome.packedLength(problem.beams())
                : Rows.padded(Math.ceilDiv(problem.doseVoxels().length, SLABS));
    }
}
