package dev.weft.apps.swm.sphere;

import static dev.weft.apps.swm.sphere.Lanes.LANES;
import static dev.weft.apps.swm.sphere.Lanes.SPECIES;

import java.util.ArrayList;
import java.util.List;
import jdk.incubator.vector.DoubleVector;

/** Some vectors' width of the columns of a product C = A B. It streams through B with four rows of C in registers. */
record Panel(int column, int vectors) {
    /** Sixteen sums need 32 registers, which come with the widest vectors. */
    static final int MOST_VECTORS = LANES == 8 ? 4 : 2;

    /**
     * Panels that cover so many columns, the last first. That one ends in a whole vector, so it may run into the next
     * row of C. In this order, whatever is run over is written later.
     */
    static Panel[] cut(int columns) {
        List<Panel> cut = new ArrayList<>();
        for (int column = 0; column < columns; column += cut.getLast().width()) {
            cut.add(new Panel(
                    column, Math.min(MOST_VECTORS, Integer.highestOneBit(Math.ceilDiv(columns - column, LANES)))));
        }
        return cut.reversed().toArray(Panel[]::new);
    }

    int width() {
        return vectors * LANES;
    }

    /** Sets these columns of C, given just these columns of B, packed row by row. */
    void multiply(double[] b, int depth, int rows, double[] a, int from, int stride, double[] c, int to, int toStride) {
        switch (vectors) {
            case 4 -> four(b, depth, rows, a, from, stride, c, to + column, toStride);
            case 2 -> two(b, depth, rows, a, from, stride, c, to + column, toStride);
            default -> one(b, depth, rows, a, from, stride, c, to + column, toStride);
        }
    }

    private static void four(
            double[] panel, int depth, int rows, double[] a, int from, int stride, double[] c, int to, int toStride) {
        for (int row = 0; row < rows; row += 4) {
            int row1 = Math.min(row + 1, rows - 1);
            int row2 = Math.min(row + 2, rows - 1);
            int row3 = Math.min(row + 3, rows - 1);
            int a0 = from + row * stride;
            int a1 = from + row1 * stride;
            int a2 = from + row2 * stride;
            int a3 = from + row3 * stride;
            var c00 = DoubleVector.zero(SPECIES);
            var c01 = DoubleVector.zero(SPECIES);
            var c02 = DoubleVector.zero(SPECIES);
            var c03 = DoubleVector.zero(SPECIES);
            var c10 = DoubleVector.zero(SPECIES);
            var c11 = DoubleVector.zero(SPECIES);
            var c12 = DoubleVector.zero(SPECIES);
            var c13 = DoubleVector.zero(SPECIES);
            var c20 = DoubleVector.zero(SPECIES);
            var c21 = DoubleVector.zero(SPECIES);
            var c22 = DoubleVector.zero(SPECIES);
            var c23 = DoubleVector.zero(SPECIES);
            var c30 = DoubleVector.zero(SPECIES);
            var c31 = DoubleVector.zero(SPECIES);
            var c32 = DoubleVector.zero(SPECIES);
            var c33 = DoubleVector.zero(SPECIES);
            for (int k = 0; k < depth; k++) {
                var b0 = DoubleVector.fromArray(SPECIES, panel, k * (4 * LANES));
                var b1 = DoubleVector.fromArray(SPECIES, panel, k * (4 * LANES) + LANES);
                var b2 = DoubleVector.fromArray(SPECIES, panel, k * (4 * LANES) + 2 * LANES);
                var b3 = DoubleVector.fromArray(SPECIES, panel, k * (4 * LANES) + 3 * LANES);
                var x = DoubleVector.broadcast(SPECIES, a[a0 + k]);
                c00 = x.fma(b0, c00);
                c01 = x.fma(b1, c01);
                c02 = x.fma(b2, c02);
                c03 = x.fma(b3, c03);
                x = DoubleVector.broadcast(SPECIES, a[a1 + k]);
                c10 = x.fma(b0, c10);
                c11 = x.fma(b1, c11);
                c12 = x.fma(b2, c12);
                c13 = x.fma(b3, c13);
                x = DoubleVector.broadcast(SPECIES, a[a2 + k]);
                c20 = x.fma(b0, c20);
                c21 = x.fma(b1, c21);
                c22 = x.fma(b2, c22);
                c23 = x.fma(b3, c23);
                x = DoubleVector.broadcast(SPECIES, a[a3 + k]);
                c30 = x.fma(b0, c30);
                c31 = x.fma(b1, c31);
                c32 = x.fma(b2, c32);
                c33 = x.fma(b3, c33);
            }
            c00.intoArray(c, to + row * toStride);
            c01.intoArray(c, to + row * toStride + LANES);
            c02.intoArray(c, to + row * toStride + 2 * LANES);
            c03.intoArray(c, to + row * toStride + 3 * LANES);
            c10.intoArray(c, to + row1 * toStride);
            c11.intoArray(c, to + row1 * toStride + LANES);
            c12.intoArray(c, to + row1 * toStride + 2 * LANES);
            c13.intoArray(c, to + row1 * toStride + 3 * LANES);
            c20.intoArray(c, to + row2 * toStride);
            c21.intoArray(c, to + row2 * toStride + LANES);
            c22.intoArray(c, to + row2 * toStride + 2 * LANES);
            c23.intoArray(c, to + row2 * toStride + 3 * LANES);
            c30.intoArray(c, to + row3 * toStride);
            c31.intoArray(c, to + row3 * toStride + LANES);
            c32.intoArray(c, to + row3 * toStride + 2 * LANES);
            c33.intoArray(c, to + row3 * toStride + 3 * LANES);
        }
    }

    private static void two(
            double[] panel, int depth, int rows, double[] a, int from, int stride, double[] c, int to, int toStride) {
        for (int row = 0; row < rows; row += 4) {
            int row1 = Math.min(row + 1, rows - 1);
            int row2 = Math.min(row + 2, rows - 1);
            int row3 = Math.min(row + 3, rows - 1);
            int a0 = from + row * stride;
            int a1 = from + row1 * stride;
            int a2 = from + row2 * stride;
            int a3 = from + row3 * stride;
            var c00 = DoubleVector.zero(SPECIES);
            var c01 = DoubleVector.zero(SPECIES);
            var c10 = DoubleVector.zero(SPECIES);
            var c11 = DoubleVector.zero(SPECIES);
            var c20 = DoubleVector.zero(SPECIES);
            var c21 = DoubleVector.zero(SPECIES);
            var c30 = DoubleVector.zero(SPECIES);
            var c31 = DoubleVector.zero(SPECIES);
            for (int k = 0; k < depth; k++) {
                var b0 = DoubleVector.fromArray(SPECIES, panel, k * (2 * LANES));
                var b1 = DoubleVector.fromArray(SPECIES, panel, k * (2 * LANES) + LANES);
                var x = DoubleVector.broadcast(SPECIES, a[a0 + k]);
                c00 = x.fma(b0, c00);
                c01 = x.fma(b1, c01);
                x = DoubleVector.broadcast(SPECIES, a[a1 + k]);
                c10 = x.fma(b0, c10);
                c11 = x.fma(b1, c11);
                x = DoubleVector.broadcast(SPECIES, a[a2 + k]);
                c20 = x.fma(b0, c20);
                c21 = x.fma(b1, c21);
                x = DoubleVector.broadcast(SPECIES, a[a3 + k]);
                c30 = x.fma(b0, c30);
                c31 = x.fma(b1, c31);
            }
            c00.intoArray(c, to + row * toStride);
            c01.intoArray(c, to + row * toStride + LANES);
            c10.intoArray(c, to + row1 * toStride);
            c11.intoArray(c, to + row1 * toStride + LANES);
            c20.intoArray(c, to + row2 * toStride);
            c21.intoArray(c, to + row2 * toStride + LANES);
            c30.intoArray(c, to + row3 * toStride);
            c31.intoArray(c, to + row3 * toStride + LANES);
        }
    }

    private static void one(
            double[] panel, int depth, int rows, double[] a, int from, int stride, double[] c, int to, int toStride) {
        for (int row = 0; row < rows; row += 4) {
            int row1 = Math.min(row + 1, rows - 1);
            int row2 = Math.min(row + 2, rows - 1);
            int row3 = Math.min(row + 3, rows - 1);
            int a0 = from + row * stride;
            int a1 = from + row1 * stride;
            int a2 = from + row2 * stride;
            int a3 = from + row3 * stride;
            var c00 = DoubleVector.zero(SPECIES);
            var c10 = DoubleVector.zero(SPECIES);
            var c20 = DoubleVector.zero(SPECIES);
            var c30 = DoubleVector.zero(SPECIES);
            for (int k = 0; k < depth; k++) {
                var b0 = DoubleVector.fromArray(SPECIES, panel, k * LANES);
                var x = DoubleVector.broadcast(SPECIES, a[a0 + k]);
                c00 = x.fma(b0, c00);
                x = DoubleVector.broadcast(SPECIES, a[a1 + k]);
                c10 = x.fma(b0, c10);
                x = DoubleVector.broadcast(SPECIES, a[a2 + k]);
                c20 = x.fma(b0, c20);
                x = DoubleVector.broadcast(SPECIES, a[a3 + k]);
                c30 = x.fma(b0, c30);
            }
            c00.intoArray(c, to + row * toStride);
            c10.intoArray(c, to + row1 * toStride);
            c20.intoArray(c, to + row2 * toStride);
            c30.intoArray(c, to + row3 * toStride);
        }
    }
}
