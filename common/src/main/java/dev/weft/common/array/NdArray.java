package dev.weft.common.array;

import dev.weft.BadInputException;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A real or complex array of any rank, in C order: the last index runs fastest, whatever its file did. Arrays share
 * their values with the Java arrays that they are made from, and with their reshaped forms.
 */
public final class NdArray {
    private final int[] shape;
    private final double[] re;
    private final double @Nullable [] im;
    private final boolean single;
    private final double[] voxelSize;

    private NdArray(int[] shape, double[] re, double @Nullable [] im, boolean single, double[] voxelSize) {
        if (Arrays.stream(shape).anyMatch(extent -> extent < 0)
                || Arrays.stream(shape).asDoubleStream().reduce(1, (a, b) -> a * b) != re.length
                || (im != null && im.length != re.length)) {
            throw new IllegalArgumentException(re.length + " values do not have the shape " + describe(shape));
        }
        this.shape = shape.clone();
        this.re = re;
        this.im = im;
        this.single = single;
        this.voxelSize = voxelSize;
    }

    public static NdArray real(double[] values, int... shape) {
        return of(values, null, shape);
    }

    public static NdArray complex(double[] re, double[] im, int... shape) {
        return of(re, im, shape);
    }

    /** Complex if there are imaginary parts. */
    public static NdArray of(double[] re, double @Nullable [] im, int... shape) {
        return new NdArray(shape, re, im, false, new double[0]);
    }

    public int[] shape() {
        return shape.clone();
    }

    public int rank() {
        return shape.length;
    }

    public int extent(int axis) {
        return shape[axis];
    }

    public int size() {
        return re.length;
    }

    public boolean isComplex() {
        return im != null;
    }

    /** The real parts, not a copy. */
    public double[] re() {
        return re;
    }

    /** The imaginary parts, not a copy. A real array gives new zeros. */
    public double[] im() {
        return im != null ? im : new double[re.length];
    }

    /** The real part of one element. */
    public double get(int... index) {
        if (index.length != shape.length) {
            throw new IllegalArgumentException(index.length + " indices into the shape " + this);
        }
        int at = 0;
        for (int axis = 0; axis < shape.length; axis++) {
            at = at * shape[axis] + Objects.checkIndex(index[axis], shape[axis]);
        }
        return re[at];
    }

    /** Whether files store it in single precision. */
    public boolean isSingle() {
        return single;
    }

    public NdArray asSingle() {
        return new NdArray(shape, re, im, true, voxelSize);
    }

    /** The spacing of the first axes, in metres. It is empty if unknown, as it is once the shape has changed. */
    public double[] voxelSize() {
        return voxelSize.clone();
    }

    public NdArray withVoxelSize(double... metres) {
        return new NdArray(shape, re, im, single, metres.clone());
    }

    public NdArray reshape(int... extents) {
        return new NdArray(extents, re, im, single, new double[0]);
    }

    /** Without its axes of length 1. */
    public NdArray squeeze() {
        return reshape(Arrays.stream(shape).filter(extent -> extent != 1).toArray());
    }

    /** Axis i of the result is axis {@code order[i]} of this array. */
    public NdArray transpose(int... order) {
        if (!Arrays.equals(
                Arrays.stream(order).sorted().toArray(),
                IntStream.range(0, rank()).toArray())) {
            throw new IllegalArgumentException(Arrays.toString(order) + " is no order of the axes of " + this);
        }
        int[] strides = strides();
        return gather(
                0,
                Arrays.stream(order).map(axis -> shape[axis]).toArray(),
                Arrays.stream(order).map(axis -> strides[axis]).toArray());
    }

    /** With its axes in the opposite order, which turns C order into Fortran order and back. */
    public NdArray reverseAxes() {
        return transpose(
                IntStream.range(0, rank()).map(axis -> rank() - 1 - axis).toArray());
    }

    /** Mirrored along one axis. */
    public NdArray flip(int axis) {
        int[] strides = strides();
        int last = (shape[axis] - 1) * strides[axis];
        strides[axis] = -strides[axis];
        return gather(last, shape, strides).withVoxelSize(voxelSize);
    }

    /** The elements with one index fixed, without that axis. */
    public NdArray slice(int axis, int index) {
        int[] strides = strides();
        int[] others = IntStream.range(0, rank()).filter(other -> other != axis).toArray();
        return gather(
                Objects.checkIndex(index, shape[axis]) * strides[axis],
                Arrays.stream(others).map(other -> shape[other]).toArray(),
                Arrays.stream(others).map(other -> strides[other]).toArray());
    }

    public NdArray magnitude() {
        double[] values = new double[re.length];
        Arrays.setAll(values, i -> im == null ? Math.abs(re[i]) : Math.hypot(re[i], im[i]));
        return new NdArray(shape, values, null, single, voxelSize);
    }

    /** The 2-norm of the difference from a reference of the same shape, over the reference's. */
    public double relativeError(NdArray reference) {
        if (!Arrays.equals(shape, reference.shape)) {
            throw new IllegalArgumentException("the shapes " + this + " and " + reference + " differ");
        }
        double[] ours = im();
        double[] theirs = reference.im();
        double difference = 0;
        double norm = 0;
        for (int i = 0; i < re.length; i++) {
            double real = re[i] - reference.re[i];
            double imaginary = ours[i] - theirs[i];
            difference += real * real + imaginary * imaginary;
            norm += reference.re[i] * reference.re[i] + theirs[i] * theirs[i];
        }
        return difference == 0 ? 0 : Math.sqrt(difference / norm);
    }

    /** Returns this array, or refuses it as bad input, naming its first element that is NaN or infinite. */
    public NdArray requireFinite(String what) {
        for (int i = 0; i < re.length; i++) {
            if (!Double.isFinite(re[i]) || (im != null && !Double.isFinite(im[i]))) {
                int at = i;
                int[] strides = strides();
                throw new BadInputException(what + " has a NaN or an infinity at index "
                        + describe(IntStream.range(0, rank())
                                .map(axis -> at / strides[axis] % shape[axis])
                                .toArray()));
            }
        }
        return this;
    }

    private int[] strides() {
        return Strides.of(shape);
    }

    private NdArray gather(int start, int[] extents, int[] strides) {
        return new NdArray(
                extents,
                Strides.gather(re, start, extents, strides),
                im == null ? null : Strides.gather(im, start, extents, strides),
                single,
                new double[0]);
    }

    /** A shape as messages show it: (310, 54). */
    public static String describe(int... shape) {
        return Arrays.stream(shape).mapToObj(Integer::toString).collect(Collectors.joining(", ", "(", ")"));
    }

    /** The shape. */
    @Override
    public String toString() {
        return describe(shape);
    }
}
