package dev.weft.message;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.Reduction;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** An associative operation for reductions. */
public final class Op {
    public static final Op SUM = new Op(Reduction.SUM);
    public static final Op PROD = new Op(Reduction.PROD);
    public static final Op MIN = new Op(Reduction.MIN);
    public static final Op MAX = new Op(Reduction.MAX);
    /** Logical and, on booleans and integers. */
    public static final Op LAND = new Op(Reduction.LAND);

    public static final Op LOR = new Op(Reduction.LOR);
    public static final Op LXOR = new Op(Reduction.LXOR);
    /** Bitwise and, on integers. */
    public static final Op BAND = new Op(Reduction.BAND);

    public static final Op BOR = new Op(Reduction.BOR);
    public static final Op BXOR = new Op(Reduction.BXOR);
    /** On pairs of a value and its index, side by side in one span: the least value, with its lowest index. */
    public static final Op MINLOC = new Op("MINLOC", 2, true, (left, right) -> Kernels.locate(left, right, -1));
    /** On pairs of a value and its index, side by side in one span: the greatest value, with its lowest index. */
    public static final Op MAXLOC = new Op("MAXLOC", 2, true, (left, right) -> Kernels.locate(left, right, 1));

    /** A user's operation on many elements at once. */
    @FunctionalInterface
    public interface Combiner {
        /** Replaces each element of {@code right} by left op right. The left ones come from lower ranks. */
        void combine(Span left, Span right);
    }

    final @Nullable Reduction reduction;
    final int width;
    final boolean commutative;
    private final String name;
    private final @Nullable Combiner combiner;

    private Op(Reduction reduction) {
        this.reduction = reduction;
        name = reduction.name();
        width = 1;
        commutative = true;
        combiner = null;
    }

    private Op(String name, int width, boolean commutative, Combiner combiner) {
        this.name = name;
        this.width = width;
        this.commutative = commutative;
        this.combiner = combiner;
        reduction = null;
    }

    /** An operation on groups of {@code width} elements, such as complex numbers or small matrices. */
    public static Op of(int width, boolean commutative, Combiner combiner) {
        if (width < 1) {
            throw new IllegalArgumentException("an operation's width is at least 1, not " + width);
        }
        return new Op("a user's operation", width, commutative, combiner);
    }

    /** An operation on doubles or floats. */
    public static Op ofDoubles(boolean commutative, DoubleBinaryOperator operator) {
        return of(1, commutative, (left, right) -> Kernels.apply(left, right, operator));
    }

    /** An operation on any of the integer types. */
    public static Op ofLongs(boolean commutative, LongBinaryOperator operator) {
        return of(1, commutative, (left, right) -> Kernels.apply(left, right, operator));
    }

    /** Replaces each element of {@code right} by left op right, on this rank alone. */
    public void combine(Span left, Span right) {
        check(right);
        if (left.type != right.type || left.count != right.count) {
            throw new IllegalArgumentException("cannot combine " + left + " with " + right);
        }
        Loan read = new Loan(left, false);
        Loan written = new Loan(right, true);
        combine(read.packed, 0, written.packed, 0, right.count, true);
        written.end(right.count);
        read.end(0);
    }

    void check(Span data) {
        if (data.count % width != 0) {
            throw new IllegalArgumentException(this + " takes groups of " + width + " elements, not " + data);
        }
        if (reduction != null && !Kernels.isDefined(reduction, data.type)) {
            throw new IllegalArgumentException(this + " is not defined on " + data.type + "s");
        }
    }

    void combine(Span from, long fromAt, Span into, long intoAt, long count, boolean fromIsLeft) {
        if (reduction != null) {
            Kernels.reduce(reduction, from, fromAt, into, intoAt, count);
        } else if (fromIsLeft) {
            requireNonNull(combiner).combine(from.slice(fromAt, count), into.slice(intoAt, count));
        } else {
            requireNonNull(combiner).combine(into.slice(intoAt, count), from.slice(fromAt, count));
            Span.copy(from, fromAt, into, intoAt, count);
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
