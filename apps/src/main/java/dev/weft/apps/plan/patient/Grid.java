package dev.weft.apps.plan.patient;

import dev.weft.BadInputException;
import java.io.Serializable;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Voxels of a patient who lies on the back, head first. x runs to the patient's left, y to the back and z to the head,
 * as in DICOM. Lengths are in mm from the centre of the first voxel, and x runs fastest in a voxel's index.
 */
public record Grid(int nx, int ny, int nz, double dx, double dy, double dz) implements Serializable {
    private static final int MOST_VOXELS = 1 << 27;

    public Grid {
        if (nx < 1 || ny < 1 || nz < 1 || (double) nx * ny * nz > MOST_VOXELS) {
            throw new BadInputException(
                    "a CT has 1 to " + MOST_VOXELS + " voxels, not " + nx + " x " + ny + " x " + nz);
        }
        if (!(Math.min(dx, Math.min(dy, dz)) >= 0.1 && Math.max(dx, Math.max(dy, dz)) <= 50)) {
            throw new BadInputException("a voxel's sides are 0.1 to 50 mm long, not " + dx + ", " + dy + " and " + dz);
        }
    }

    public int size() {
        return nx * ny * nz;
    }

    public double voxelCc() {
        return dx * dy * dz / 1000;
    }

    public int index(int x, int y, int z) {
        return x + nx * (y + ny * z);
    }

    public int x(int voxel) {
        return voxel % nx;
    }

    public int y(int voxel) {
        return voxel / nx % ny;
    }

    public int z(int voxel) {
        return voxel / (nx * ny);
    }

    public Point centre(int voxel) {
        return new Point(x(voxel) * dx, y(voxel) * dy, z(voxel) * dz);
    }

    /** The voxel that holds a point, or -1 outside the grid. */
    public int nearest(Point point) {
        long x = Math.round(point.x() / dx);
        long y = Math.round(point.y() / dy);
        long z = Math.round(point.z() / dz);
        return x < 0 || y < 0 || z < 0 || x >= nx || y >= ny || z >= nz ? -1 : index((int) x, (int) y, (int) z);
    }

    /** The voxels whose centres pass a test, in ascending order. */
    public int[] voxelsWhere(Predicate<Point> test) {
        return IntStream.range(0, size())
                .filter(voxel -> test.test(centre(voxel)))
                .toArray();
    }
}
