package dev.weft.message;

import dev.weft.trace.UserCode;
import org.jspecify.annotations.Nullable;

/** A span as an operation uses it: held in place, and packed if it has to be. */
final class Loan {
    /** What the engine reads or writes. */
    final Span packed;

    private final Span original;
    private final boolean written;
    private final @Nullable Runnable release;
    private final @Nullable Span snapshot;
    private final @Nullable String line;

    Loan(Span span, boolean written) {
        this(span, true, written, false);
    }

    /** A watched loan works on a copy, so that any change to the span meanwhile is the program's. */
    Loan(Span span, boolean read, boolean written, boolean watched) {
        if (written) {
            span.requireWritable();
        }
        this.original = span;
        this.written = written;
        release = span.lease == null ? null : span.lease.hold(written);
        if (span.packed && !watched) {
            packed = span;
        } else {
            packed = read ? span.pack() : Span.allocate(span.type, span.count);
        }
        snapshot = !watched ? null : written ? span.pack() : packed;
        line = watched ? UserCode.here() : null;
    }

    static boolean isNeededFor(Span span) {
        return !span.packed || span.lease != null;
    }

    /** Ends the loan, after the operation wrote so many elements. */
    void end(long count) {
        try {
            long changed = snapshot == null
                    ? -1
                    : snapshot.segment().mismatch(original.pack().segment());
            if (changed >= 0) {
                throw new MessageException("element " + (changed >> original.type.shift()) + " of a buffer of "
                        + original + " was changed while the request started at " + line
                        + " was pending. Leave a request's buffer alone until await or test has found it complete.");
            }
            if (written && packed != original) {
                original.unpack(packed, count);
            }
        } finally {
            if (release != null) {
                release.run();
            }
        }
    }
}
