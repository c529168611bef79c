package dev.weft.apps.plan.search;

import dev.weft.BadInputException;
import dev.weft.apps.plan.dose.RayTracer;
import dev.weft.apps.plan.score.Terms;
import java.io.Serializable;

/**
 * All that a node needs for its share of the work.
 *
 * @param terms the score over the search's sample of voxels
 * @param doseVoxels where the final dose is computed
 * @param beams how many each plan has
 */
record Problem(
        Candidates candidates, RayTracer tracer, Terms terms, int[] doseVoxels, int beams, int population, long seed)
        implements Serializable {
    private static final long LARGEST_TABLE = 1L << 28;

    Problem {
        long ints = (long) candidates.directions().size()
                * (Worker.WEDGE_ROWS + candidates.openBeamsPerDirection())
                * (terms.rowLength() / 2);
        if (ints > LARGEST_TABLE) {
            throw new BadInputException("the candidate beams' doses would take " + (ints >> 18)
                    + " MiB on each node, over the limit of " + (LARGEST_TABLE >> 18)
                    + ". Choose fewer angles or energies, or set shield = false for some organs");
        }
    }

    int directions() {
        return candidates.directions().size();
    }

    /** The ints that one direction takes in the table of candidates' doses. */
    int intsPerDirection() {
        return (Worker.WEDGE_ROWS + candidates.openBeamsPerDirection()) * (terms.rowLength() / 2);
    }
}
