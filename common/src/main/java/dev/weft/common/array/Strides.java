package dev.weft.common.array;

import java.util.Arrays;
import java.util.stream.IntStream;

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

    private Strides(double[] source, double[] target, int[] extents, int[] strides, int[] targetStrides) { this.source = source; this.target = target;
        // Two leading axes of length 1 make sure of a plane, and others would only shorten the loops.
        int[] axes = IntStream.range(-2, extents.length)
                .filter(axis -> axis < 0 || extents[axis] != 1)
                .toArray();
        this.extents =
                Arrays.stream(axes).map(axis -> axis < 0 ? 1 : extents[axis]).toArray();
        from = Arrays.stream(axes)
                .map(axis -> axis < 0 ? Integer.MAX_VALUE : strides[axis])
                .toArray();
        to = Arrays.stream(axes).map(axis -> axis < 0 ? 0 : targetStrides[axis]).toArray();
        last = axes.length - 1;
        dense = IntStream.range(0, last).reduce(0, (a, b) -> Math.abs(from[b]) < Math.abs(from[a]) ? b : a);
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
return target; }

/** Puts some indices of an array's last axis in their places, from a block that holds them in Fortran order. */
static void place(double[] block, double[] array, int[] shape, int first, int count) {
int[] extents = shape.clone();
extents[shape.length - 1] = count;
int[] strides = new int[shape.length];
for (int axis = 0, stride = 1; axis < shape.length; stride *= extents[axis++]) { strides[axis] = stride; }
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

    private void run(int read, int write, int count) { for (int i = 0, step = from[last], toStep = to[last]; i < count; i++) { target[write + i * toStep] = source[read + i * step]; }
    }
}
