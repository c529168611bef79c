package dev.weft.team;

import java.io.Serializable;

/** How a loop's indices are dealt to the threads, and whether the loop ends in a barrier. */
public record Schedule(Kind kind, long chunk, boolean waits) implements Serializable {
    /** One contiguous share for each thread, which matches the default homes of pages. */
    public static final Schedule STATIC = new Schedule(Kind.STATIC, 1, true);

    /** OpenMP's schedules. Its {@code static} with a chunk size is {@code CHUNKED}. */
    public enum Kind {
        STATIC,
        CHUNKED,
        DYNAMIC,
        GUIDED
    }

    public Schedule {
        if (chunk < 1) {
            throw new IllegalArgumentException("a chunk has at least 1 index, not " + chunk);
        }
    }

    /** Chunks go to the threads in turn. */
    public static Schedule chunked(long chunk) {
        return new Schedule(Kind.CHUNKED, chunk, true);
    }

    /** A thread takes the next chunk of its node's share, and when that is used up, of the other nodes'. */
    public static Schedule dynamic(long chunk) {
        return new Schedule(Kind.DYNAMIC, chunk, true);
    }

    /** As {@link #dynamic}, with chunks that shrink to the given size as the work runs out. */
    public static Schedule guided(long smallestChunk) {
        return new Schedule(Kind.GUIDED, smallestChunk, true);
    }

    /** Without the closing barrier. */
    public Schedule noWait() {
        return new Schedule(kind, chunk, false);
    }
}
