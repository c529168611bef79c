package dev.weft.common.array;

import java.util.Arrays;

/** Copies elements that lie at any strides into C order. */
final class Strides {
    /** A band of so many columns reads few enough cache lines for the next rows to find them still there. */
    static final int BAND = 64;

    private final double[] source;
    private final double[] target;
    private final int[] extents;
    private final int[] from;
    private final int[] to;
    private final int last;
    /** The axis, other than the last, along which the source is densest. */
    private final int dense;

    private Strides(double[] source, double[] target, int[] extents, int[] strides, int[] targetStrides) {
        this.source = source;
        this.target = target;
        // Two leading axes of length 1 make sure of a plane. Others would only shorten the loops, and are left out.
        this.extents = new int[extents.length + 2];
        from = new int[this.extents.length];
        to = new int[this.extents.length];
        Arrays.fill(this.extents, 1);
        int kept = 2;
        for (int axis = 0; axis < extents.length; axis++) {
            if (extents[axis] != 1) {

                this.extents[kept] = extents[axis];
                from[kept] = strides[axis];
                to[kept++] = targetStrides[axis];
            }
        }
        last = kept - 1;
        dense = densestBefore(last, from);
    }

    /** Of the source's own axes, or else the first of the two that were added. */
    private static int densestBefore(int last, int[] strides) {
        int densest = last > 2 ? 2 : 0;
        for (int axis = 3; axis < last; axis++) {
            densest = Math.abs(strides[axis]) < Math.abs(strides[densest]) ? axis : densest;
        }
        return densest;
    }

    /** The strides of C order. */
    static int[] of(int[] shape) {
        int[] strides = new int[shape.length];
        for (int axis = shape.length - 1, stride = 1; axis >= 0; stride *= shape[axis--]) {
            strides[axis] = stride;
        }
        return strides;
    }

    static double[] gather(double[] source, int start, int[] extents, int[] strides) {
        double[] target = new double[Arrays.stream(extents).reduce(1, (a, b) -> a * b)];
        new Strides(source, target, extents, strides, of(extents)).planes(0, start, 0);
        return target;
    }

    /** Puts some indices of an array's last axis in their places, from a block that holds them in Fortran order. */
    static void place(double[] block, double[] array, int[] shape, int first, int count) {
        int[] extents = shape.clone();
        extents[shape.length - 1] = count;
        int[] strides = new int[shape.length];
        for (int axis = 0, stride = 1; axis < shape.length; stride *= extents[axis++]) {
            strides[axis] = stride;
        }
        new Strides(block, array, extents, strides, of(shape)).planes(0, 0, first);
    }

    private void planes(int axis, int read, int write) {
        if (axis == last) {
            plane(read, write);
            return;
        }
        for (int i = 0; i < (axis == dense ? 1 : extents[axis]); i++) {
            planes(axis + 1, read + i * from[axis], write + i * to[axis]);
        }
    }

    private void plane(int read, int write) {
        int step = from[last];
        int width = Math.abs(step) == 1 ? extents[last] : BAND;
        for (int column = 0; column < extents[last]; column += width) {
            int count = Math.min(width, extents[last] - column);
            for (int row = 0; row < extents[dense]; row++) {
                run(read + row * from[dense] + column * step, write + row * to[dense] + column * to[last], count);
            }
        }
    }

    private void run(int read, int write, int count) {
        int step = from[last];
        if (to[last] == 1) {
            for (int i = 0, at = read; i < count; i++, at += step) {
                target[write + i] = source[at];
            }
        } else {
            for (int i = 0; i < count; i++) {
                target[write + i * to[last]] = source[read + i * step];
            }
        }
    }
}
