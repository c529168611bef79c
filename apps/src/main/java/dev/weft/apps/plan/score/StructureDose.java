package dev.weft.apps.plan.score;

import dev.weft.apps.plan.goal.Statistic;
import dev.weft.apps.plan.patient.Grid;
import dev.weft.apps.plan.patient.Structure;
import java.util.Arrays;

/** The doses of one whole structure that has at least one voxel, in Gy. */
public final class StructureDose {
    private final float[] ascending;
    private final double voxelCc;

    public StructureDose(Structure structure, Grid grid, float[] dose) {
        ascending = new float[structure.voxels().length];
        for (int i = 0; i < ascending.length; i++) {
            ascending[i] = dose[structure.voxels()[i]];
        }
        Arrays.sort(ascending);
        voxelCc = grid.voxelCc();
    }

    public double cc() {
        return ascending.length * voxelCc;
    }

    public double get(Statistic statistic) {
        return statistic.of(ascending, voxelCc);
    }

    /** How many voxels get at least a dose: a point of the cumulative dose-volume histogram. */
    public int voxelsWithAtLeast(double gray) {
        int low = 0;
        int high = ascending.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (ascending[middle] < gray) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return ascending.length - low;
    }

    public double percentWithAtLeast(double gray) {
        return 100.0 * voxelsWithAtLeast(gray) / ascending.length;
    }
}
