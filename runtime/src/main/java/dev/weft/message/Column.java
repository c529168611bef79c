package dev.weft.message;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

/** Single elements of 4 or 8 bytes, evenly spaced in a span. A bulk copy for each would cost five times as much. */
record Column(Span span, long step) {
    void copyTo(Column target, long count) {
        int from = (int) span.from;
        int to = (int) target.span.from;
        int fromStep = (int) step;
        int toStep = (int) target.step;
        if (span.array instanceof double[] source && target.span.array instanceof double[] into) {
            for (int i = 0; i < (int) count; i++) {
                into[to + i * toStep] = source[from + i * fromStep];
            }
        } else if (span.array instanceof float[] source && target.span.array instanceof float[] into) {
            for (int i = 0; i < (int) count; i++) {
                into[to + i * toStep] = source[from + i * fromStep];
            }
        } else if (span.type.shift() == 3) {
            for (long i = 0; i < count; i++) {
                target.span.memory.set(
                        JAVA_LONG_UNALIGNED, target.offset(i), span.memory.get(JAVA_LONG_UNALIGNED, offset(i)));
            }
        } else {
            for (long i = 0; i < count; i++) {
                target.span.memory.set(
                        JAVA_INT_UNALIGNED, target.offset(i), span.memory.get(JAVA_INT_UNALIGNED, offset(i)));
            }
        }
    }

    private long offset(long index) {
        return (span.from + index * step) << span.type.shift();
    }
}
