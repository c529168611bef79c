package dev.weft.apps.kernels.laplace;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.weft.apps.kernels.Rows;
import dev.weft.apps.kernels.Share;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** The 5-point Jacobi sweep. */
public final class Stencil {
    /** Three additions and a multiplication. */
    static final int OPERATIONS = 4;

    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();
    private static final long CELL = Double.BYTES;
    /** A view's length is an int, and a band may be longer. */
    private static final int MOST_CELLS_AT_ONCE = 1 << 22;

    private Stencil() {}

    /** Sets each inner cell of a band of rows, n cells long, to the mean of its four neighbours in the source. */
    public static void sweep(Rows source, Rows target, Share band, int n) {
        int strip = Math.max(1, MOST_CELLS_AT_ONCE / n);
        for (int first = band.from(); first < band.to(); first += strip) {
            int end = Math.min(band.to(), first + strip);
            MemorySegment from = source.read(first - 1, end + 1);
            MemorySegment to = target.write(first, end);
            for (long row = 0; row < end - first; row++) {
                sweepRow(from, to, row * n * CELL, n);
            }
        }
    }

    /** The source starts one row earlier than the target. */
    private static void sweepRow(MemorySegment from, MemorySegment to, long start, int n) {
        long row = n * CELL;
        int lanes = SPECIES.length();
        if (n - 2 < lanes) {
            for (long at = start + CELL; at < start + row - CELL; at += CELL) {
                to.set(
                        JAVA_DOUBLE,
                        at,
                        0.25
                                * (from.get(JAVA_DOUBLE, at)
                                        + from.get(JAVA_DOUBLE, at + 2 * row)
                                        + from.get(JAVA_DOUBLE, at + row - CELL)
                                        + from.get(JAVA_DOUBLE, at + row + CELL)));
            }
            return;
        }
        // The first and last vectors overlap their neighbours, so that the stores between them are aligned.
        int aligned = lanes - (int) ((to.address() + start) / CELL % lanes);
        sweepVector(from, to, start + CELL, row);
        for (int j = aligned; j < n - 1 - lanes; j += lanes) {
            sweepVector(from, to, start + j * CELL, row);
        }
        sweepVector(from, to, start + (n - 1 - lanes) * CELL, row);
    }

    private static void sweepVector(MemorySegment from, MemorySegment to, long at, long row) {
        DoubleVector.fromMemorySegment(SPECIES, from, at, ORDER)
                .add(DoubleVector.fromMemorySegment(SPECIES, from, at + 2 * row, ORDER))
                .add(DoubleVector.fromMemorySegment(SPECIES, from, at + row - CELL, ORDER))
                .add(DoubleVector.fromMemorySegment(SPECIES, from, at + row + CELL, ORDER))
                .mul(0.25)
                .intoMemorySegment(to, at, ORDER);
    }
}
