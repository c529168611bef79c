package dev.weft.apps.plan.dose;

import dev.weft.apps.plan.patient.Grid;
import dev.weft.apps.plan.patient.Patient;
import dev.weft.apps.plan.patient.Point;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** The planes at which a CT stops although the patient goes on. A beam through one would cross tissue that is missing. */
public final class CutEnds {
    /** A cross-section that falls to this share from one slice to the next has been cut. */
    private static final double SHARE_LEFT = 0.4;
    /** Under this share of the largest cross-section, that is just how a head or a limb ends. */
    private static final double SMALLEST_CUT = 0.1;

    /** The outer face of a slice, with the direction in which tissue is missing. */
    private record Cut(int slice, int outward) {}

    private final Grid grid;
    private final BitSet body;
    private final List<Cut> cuts = new ArrayList<>();

    public CutEnds(Patient patient) {
        grid = patient.grid();
        body = patient.body().mask();
        int[] areas = IntStream.range(0, grid.nz())
                .map(z -> body.get(grid.index(0, 0, z), grid.index(0, 0, z + 1)).cardinality())
                .toArray();
        int largest = Arrays.stream(areas).max().orElseThrow();
        for (int z = 0; z < areas.length; z++) {
            for (int outward : new int[] {-1, 1}) {
                boolean isLast = z + outward < 0 || z + outward == areas.length;
                if (areas[z] > 0
                        && (isLast
                                || (areas[z] >= SMALLEST_CUT * largest
                                        && areas[z + outward] <= SHARE_LEFT * areas[z]))) {
                    cuts.add(new Cut(z, outward));
                }
            }
        }
    }

    /** Whether the ray to any of these voxels comes in through a cut. */
    public boolean areCrossed(Point source, int[] voxels) {
        for (Cut cut : cuts) {
            double plane = (cut.slice + cut.outward / 2.0) * grid.dz();
            if ((source.z() - plane) * cut.outward <= 0) {
                continue;
            }
            for (int voxel : voxels) {
                Point point = grid.centre(voxel);
                double share = (plane - point.z()) / (source.z() - point.z());
                if (share >= 0 && share <= 1 && isInBody(point.plus(share, source.minus(point)), cut.slice)) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean isInBody(Point point, int slice) {
        int voxel = grid.nearest(new Point(point.x(), point.y(), slice * grid.dz()));
        return voxel >= 0 && body.get(voxel);
    }
}
