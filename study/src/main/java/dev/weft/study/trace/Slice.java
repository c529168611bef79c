package dev.weft.study.trace;

import dev.weft.trace.EventKind;

/**
 * One event of a trace, with its times in nanoseconds from the trace's start.
 *
 * @param peer as in {@link dev.weft.trace.Event}, and so are {@code key} and {@code amount}
 */
record Slice(EventKind kind, String name, long start, long end, int peer, long key, long amount) {
    long duration() {
        return end - start;
    }
}
