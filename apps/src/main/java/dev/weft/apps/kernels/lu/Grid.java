package dev.weft.apps.kernels.lu;

import dev.weft.apps.kernels.Share;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Where LU's n³ points lie in memory.
 *
 * <p>A sweep needs the results at i − 1, j − 1 and k − 1, so no run of points along an axis can share a vector. Those
 * of a <em>diagonal</em>, with one j and one i + k, can. So the order of storage is, from the slowest index:
 *
 * <pre>
 * row        j + 1, from j = -1 to n: the outer two only give the damping term something to read
 * component  density, three momenta, energy
 * line       (i + k) mod n, which holds two diagonals end to end
 * i          padded to whole blocks
 * </pre>
 *
 * Offsets are in bytes. They do not depend on the width of a vector, so hosts of different kinds can share a job.
 */
final class Grid {
    static final int COMPONENTS = 5;
    /** The rows of its neighbours that a band's residual reads on each side. */
    static final int HALO = 2;
    /** The most lanes of a vector. */
    static final int BLOCK = 8;

    static final long CELL = Double.BYTES;
    static final VectorSpecies<Double> SPECIES =
            DoubleVector.SPECIES_PREFERRED.length() > BLOCK ? DoubleVector.SPECIES_512 : DoubleVector.SPECIES_PREFERRED;
    static final int LANES = SPECIES.length();
    static final ByteOrder ORDER = ByteOrder.nativeOrder();
    static final int FIRST_DIAGONAL = 2;

    final int n;
    final int width;
    final long componentBytes;
    final long lineBytes;
    final long rowBytes;
    final int endDiagonal;

    /** By diagonal, the cells of the whole blocks that the diagonals before it touch. */
    private final int[] cellsBefore;

    Grid(int n) {
        this.n = n;
        width = Math.ceilDiv(n, BLOCK) * BLOCK;
        lineBytes = width * CELL;
        // An odd number of blocks, so that components and rows do not compete for the same sets of a cache.
        componentBytes = (long) (n * width / BLOCK | 1) * BLOCK * CELL;
        rowBytes = COMPONENTS * componentBytes;
        endDiagonal = 2 * (n - 2) + 1;
        cellsBefore = new int[endDiagonal + 1];
        for (int diagonal = FIRST_DIAGONAL; diagonal < endDiagonal; diagonal++) {
            cellsBefore[diagonal + 1] =
                    cellsBefore[diagonal] + (highest(diagonal) / BLOCK - lowest(diagonal) / BLOCK + 1) * BLOCK;
        }
    }

    int rows() {
        return n + 2;
    }

    int rowLength() {
        return (int) (rowBytes / CELL);
    }

    static int j(int row) {
        return row - 1;
    }

    /** A worker's rows of interior points. None is narrower than a halo, so only direct neighbours share rows. */
    Share band(int worker, int workers) {
        return Share.ofAtLeast(HALO, HALO, rows() - HALO, worker, workers);
    }

    /** Within its row. */
    long offset(int i, int k, int component) {
        return line(i + k) + component * componentBytes + i * CELL;
    }

    long line(int diagonal) {
        return Math.floorMod(diagonal, n) * lineBytes;
    }

    /** The least i of a diagonal's interior points. */
    int lowest(int diagonal) {
        return Math.max(1, diagonal - (n - 2));
    }

    int highest(int diagonal) {
        return Math.min(n - 2, diagonal - 1);
    }

    /** Where a diagonal starts in an <em>edge</em>: a row's diagonals in order, each in as few blocks as hold it. */
    long edgeOffset(int diagonal) {
        return COMPONENTS * CELL * cellsBefore[diagonal];
    }

    long edgeBytes() {
        return edgeOffset(endDiagonal);
    }

    /** Cuts the diagonals into so many runs of nearly equal work. */
    List<Share> stages(int count) {
        List<Share> stages = new ArrayList<>();
        int from = FIRST_DIAGONAL;
        for (int to = from + 1; to <= endDiagonal; to++) {
            if (edgeOffset(to) * count >= edgeBytes() * (stages.size() + 1)) {
                stages.add(new Share(from, to));
                from = to;
            }
        }
        return stages;
    }
}
