package dev.weft.apps.plan.dose;

import dev.weft.apps.plan.patient.Grid;
import dev.weft.apps.plan.patient.Hounsfield;
import dev.weft.apps.plan.patient.Point;
import java.io.Serializable;

/** Radiological depth by Siddon's exact method. It keeps only the box round all that is denser than air. */
public final class RayTracer implements Serializable {
    private static final long serialVersionUID = 1;

    private final Grid box;
    /** The box's outer corner, in the patient's coordinates. */
    private final Point corner;

    private final float[] density;

    public RayTracer(Grid grid, float[] densities) {
        int[] low = {grid.nx() - 1, grid.ny() - 1, grid.nz() - 1};
        int[] high = {0, 0, 0};
        for (int z = 0; z < grid.nz(); z++) {
            for (int y = 0; y < grid.ny(); y++) {
                for (int x = 0, start = grid.index(0, y, z); x < grid.nx(); x++) {
                    if (densities[start + x] > Hounsfield.AIR) {
                        widen(low, high, 0, x);
                        widen(low, high, 1, y);
                        widen(low, high, 2, z);
                    }
                }
            }
        }
        box = new Grid(
                Math.max(1, high[0] - low[0] + 1),
                Math.max(1, high[1] - low[1] + 1),
                Math.max(1, high[2] - low[2] + 1),
                grid.dx(),
                grid.dy(),
                grid.dz());
        corner = new Point((low[0] - 0.5) * grid.dx(), (low[1] - 0.5) * grid.dy(), (low[2] - 0.5) * grid.dz());
        density = new float[box.size()];
        for (int z = 0; z < box.nz(); z++) {
            for (int y = 0; y < box.ny(); y++) {
                System.arraycopy(
                        densities, grid.index(low[0], low[1] + y, low[2] + z), density, box.index(0, y, z), box.nx());
            }
        }
    }

    private static void widen(int[] low, int[] high, int axis, int index) {
        low[axis] = Math.min(low[axis], index);
        high[axis] = Math.max(high[axis], index);
    }

    /** The sum of density times length between two points, in mm of water. */
    public double depth(Point point, Point source) {
        // In units of voxels, the ray is start + q * run, for q from 0 at the point to 1 at the source.
        double startX = (point.x() - corner.x()) / box.dx();
        double startY = (point.y() - corner.y()) / box.dy();
        double startZ = (point.z() - corner.z()) / box.dz();
        double runX = nonZero((source.x() - point.x()) / box.dx());
        double runY = nonZero((source.y() - point.y()) / box.dy());
        double runZ = nonZero((source.z() - point.z()) / box.dz());
        double q = Math.max(
                Math.max(0, entry(startX, runX, box.nx())),
                Math.max(entry(startY, runY, box.ny()), entry(startZ, runZ, box.nz())));
        double end = Math.min(
                Math.min(1, exit(startX, runX, box.nx())),
                Math.min(exit(startY, runY, box.ny()), exit(startZ, runZ, box.nz())));
        if (q >= end) {
            return 0;
        }
        int x = Math.clamp((long) (startX + q * runX), 0, box.nx() - 1);
        int y = Math.clamp((long) (startY + q * runY), 0, box.ny() - 1);
        int z = Math.clamp((long) (startZ + q * runZ), 0, box.nz() - 1);
        double nextX = exit(startX - x, runX, 1);
        double nextY = exit(startY - y, runY, 1);
        double nextZ = exit(startZ - z, runZ, 1);
        double perX = 1 / Math.abs(runX);
        double perY = 1 / Math.abs(runY);
        double perZ = 1 / Math.abs(runZ);
        int strideX = runX > 0 ? 1 : -1;
        int strideY = runY > 0 ? box.nx() : -box.nx();
        int strideZ = (runZ > 0 ? 1 : -1) * box.nx() * box.ny();
        // Rounding must not carry the walk over the box's last plane.
        double last = end - 1e-12;
        double sum = 0;
        for (int voxel = box.index(x, y, z); q < last; ) {
            double here = density[voxel];
            double next;
            if (nextX <= nextY && nextX <= nextZ) {
                next = nextX;
                nextX += perX;
                voxel += strideX;
            } else if (nextY <= nextZ) {
                next = nextY;
                nextY += perY;
                voxel += strideY;
            } else {
                next = nextZ;
                nextZ += perZ;
                voxel += strideZ;
            }
            sum += here * ((next < end ? next : end) - q);
            q = next;
        }
        return sum * source.minus(point).length();
    }

    /** A ray parallel to some planes meets them beyond its end. */
    private static double nonZero(double run) {
        return Math.abs(run) < 1e-9 ? 1e-20 : run;
    }

    private static double entry(double start, double run, int voxels) {
        return ((run > 0 ? 0 : voxels) - start) / run;
    }

    private static double exit(double start, double run, int voxels) {
        return ((run > 0 ? voxels : 0) - start) / run;
    }
}
