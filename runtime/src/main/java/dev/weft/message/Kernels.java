package dev.weft.message;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_CHAR_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.weft.engine.ElementType;
import dev.weft.engine.Reduction;
import java.lang.foreign.MemorySegment;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;

/** The arithmetic of reductions. Most loops run on Java arrays, and segments pass through them in pieces. */
final class Kernels {
    private static final int PIECE = 2048;

    private Kernels() {}

    static boolean isDefined(Reduction reduction, ElementType type) {
        return switch (reduction) {
            case SUM, PROD, MIN, MAX -> type != ElementType.BOOLEAN;
            case LAND, LOR, LXOR -> !isReal(type);
            case BAND, BOR, BXOR -> !isReal(type) && type != ElementType.BOOLEAN;
        };
    }

    private static boolean isReal(ElementType type) {
        return type == ElementType.DOUBLE || type == ElementType.FLOAT;
    }

    static void reduce(Reduction op, Span from, long fromAt, Span into, long intoAt, long count) {
        if (from.array != null && into.array != null) {
            reduce(op, from.array, (int) (from.from + fromAt), into.array, (int) (into.from + intoAt), (int) count);
            return;
        }
        if (into.type == ElementType.DOUBLE) {
            doubles(op, from.memory, from.from + fromAt, into.memory, into.from + intoAt, count);
            return;
        }
        Span left = Span.allocate(into.type, Math.min(count, PIECE));
        Span right = Span.allocate(into.type, left.count);
        for (long done = 0; done < count; done += PIECE) {
            long length = Math.min(PIECE, count - done);
            Span.copy(from, fromAt + done, left, 0, length);
            Span.copy(into, intoAt + done, right, 0, length);
            reduce(op, left, 0, right, 0, length);
            Span.copy(right, 0, into, intoAt + done, length);
        }
    }

    @SuppressWarnings("IfChainToSwitch") // a switch on types is linked at run time, which delays the first sum
    private static void reduce(Reduction op, Object from, int i, Object into, int j, int n) {
        if (into instanceof double[] b) {
            doubles(op, (double[]) from, i, b, j, n);
        } else if (into instanceof long[] b) {
            long[] a = (long[]) from;
            for (int k = 0; k < n; k++) {
                b[j + k] = apply(op, a[i + k], b[j + k]);
            }
        } else if (into instanceof int[] b) {
            int[] a = (int[]) from;
            for (int k = 0; k < n; k++) {
                b[j + k] = (int) apply(op, a[i + k], b[j + k]);
            }
        } else if (into instanceof float[] b) {
            float[] a = (float[]) from;
            for (int k = 0; k < n; k++) {
                b[j + k] = (float) applyReal(op, a[i + k], b[j + k]);
            }
        } else if (into instanceof short[] b) {
            short[] a = (short[]) from;
            for (int k = 0; k < n; k++) {
                b[j + k] = (short) apply(op, a[i + k], b[j + k]);
            }
        } else if (into instanceof char[] b) {
            char[] a = (char[]) from;
            for (int k = 0; k < n; k++) {
                b[j + k] = (char) apply(op, a[i + k], b[j + k]);
            }
        } else {
            byte[] a = (byte[]) from;
            byte[] b = (byte[]) into;
            for (int k = 0; k < n; k++) {
                b[j + k] = (byte) apply(op, a[i + k], b[j + k]);
            }
        }
    }

    private static void doubles(Reduction op, double[] a, int i, double[] b, int j, int n) {
        if (op == Reduction.SUM && i == j) {
            // Only with one index for both can the compiler rule out overlap, and use vectors.
            for (int k = i; k < i + n; k++) {
                b[k] += a[k];
            }
            return;
        }
        for (int k = 0; k < n; k++) {
            b[j + k] = applyReal(op, a[i + k], b[j + k]);
        }
    }

    private static void doubles(Reduction op, MemorySegment a, long i, MemorySegment b, long j, long n) {
        for (long k = 0; k < n; k++) {
            b.setAtIndex(
                    JAVA_DOUBLE_UNALIGNED,
                    j + k,
                    applyReal(
                            op,
                            a.getAtIndex(JAVA_DOUBLE_UNALIGNED, i + k),
                            b.getAtIndex(JAVA_DOUBLE_UNALIGNED, j + k)));
        }
    }

    static double applyReal(Reduction op, double a, double b) {
        if (op == Reduction.SUM) {
            return a + b;
        }
        return op == Reduction.PROD ? a * b : op == Reduction.MIN ? Math.min(a, b) : Math.max(a, b);
    }

    static long apply(Reduction op, long a, long b) {
        if (op == Reduction.SUM) {
            return a + b;
        }
        return switch (op) {
            case SUM -> a + b;
            case PROD -> a * b;
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            case LAND -> a != 0 && b != 0 ? 1 : 0;
            case LOR -> a != 0 || b != 0 ? 1 : 0;
            case LXOR -> (a != 0) != (b != 0) ? 1 : 0;
            case BAND -> a & b;
            case BOR -> a | b;
            case BXOR -> a ^ b;
        };
    }

    static void apply(Span left, Span right, DoubleBinaryOperator operator) {
        for (long k = 0; k < right.count; k++) {
            double value = operator.applyAsDouble(real(left, k), real(right, k));
            if (right.type == ElementType.DOUBLE) {
                right.memory.setAtIndex(JAVA_DOUBLE_UNALIGNED, right.from + k, value);
            } else {
                right.memory.setAtIndex(JAVA_FLOAT_UNALIGNED, right.from + k, (float) value);
            }
        }
    }

    static void apply(Span left, Span right, LongBinaryOperator operator) {
        for (long k = 0; k < right.count; k++) {
            long value = operator.applyAsLong(integer(left, k), integer(right, k));
            long at = right.from + k;
            switch (right.type.shift()) {
                case 0 -> right.memory.setAtIndex(JAVA_BYTE, at, (byte) value);
                case 1 -> right.memory.setAtIndex(JAVA_SHORT_UNALIGNED, at, (short) value);
                case 2 -> right.memory.setAtIndex(JAVA_INT_UNALIGNED, at, (int) value);
                default -> right.memory.setAtIndex(JAVA_LONG_UNALIGNED, at, value);
            }
        }
    }

    /** Keeps the pair whose value lies further in a direction, and of equal ones that with the lower index. */
    static void locate(Span left, Span right, int direction) {
        for (long k = 0; k < right.count; k += 2) {
            int order = direction * compare(left, right, k);
            if (order > 0 || (order == 0 && compare(left, right, k + 1) < 0)) {
                Span.copy(left, k, right, k, 2);
            }
        }
    }

    private static int compare(Span left, Span right, long k) {
        // Adding 0.0 makes the two zeros equal.
        return isReal(left.type)
                ? Double.compare(real(left, k) + 0.0, real(right, k) + 0.0)
                : Long.compare(integer(left, k), integer(right, k));
    }

    private static double real(Span span, long k) {
        return switch (span.type) {
            case DOUBLE -> span.memory.getAtIndex(JAVA_DOUBLE_UNALIGNED, span.from + k);
            case FLOAT -> span.memory.getAtIndex(JAVA_FLOAT_UNALIGNED, span.from + k);
            default -> throw new IllegalArgumentException("an operation on doubles cannot reduce " + span.type + "s");
        };
    }

    private static long integer(Span span, long k) {
        return switch (span.type) {
            case BYTE, BOOLEAN -> span.memory.getAtIndex(JAVA_BYTE, span.from + k);
            case SHORT -> span.memory.getAtIndex(JAVA_SHORT_UNALIGNED, span.from + k);
            case CHAR -> span.memory.getAtIndex(JAVA_CHAR_UNALIGNED, span.from + k);
            case INT -> span.memory.getAtIndex(JAVA_INT_UNALIGNED, span.from + k);
            case LONG -> span.memory.getAtIndex(JAVA_LONG_UNALIGNED, span.from + k);
            case FLOAT, DOUBLE ->
                throw new IllegalArgumentException("an operation on integers cannot reduce " + span.type + "s");
        };
    }
}
