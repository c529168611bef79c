package dev.weft.message;

import org.jspecify.annotations.Nullable;

/** A span as an operation uses it: held in place, and packed if it has to be. */
final class Loan {
    /** What the engine reads or writes. */
    final Span packed;

    private final Span original;
    private final boolean written;
    private final @Nullable Runnable release;

    Loan(Span span, boolean written) {
        if (written) {
            span.requireWritable();
        }
        this.original = span;
        this.written = written;
        release = span.lease == null ? null : span.lease.hold(written);
        packed = span.packed ? span : span.pack();
    }

    static boolean isNeededFor(Span span) {
        return !span.packed || span.lease != null;
    }

    /** Ends the loan, after the operation wrote so many elements. */
    void end(long count) {
        if (written && packed != original) {
            original.unpack(packed, count);
        }
        if (release != null) {
            release.run();
        }
    }
}
