package dev.weft.memory.coherence;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** What a node knows of a page that it caches, or of a home page that others hold. Other pages have no such object. */
final class Page {
    /** Which bytes of a block went out in one DIFF. A list, newest first. */
    static final class SentDiff {
        final long number;
        final long offset;
        final int[] extents;

        @Nullable
        SentDiff earlier;

        SentDiff(long number, long offset, int[] extents, @Nullable SentDiff earlier) {
            this.number = number;
            this.offset = offset;
            this.extents = extents;
            this.earlier = earlier;
        }
    }

    final Region region;
    final int index;
    /** Null unless this node is the page's home. */
    final @Nullable BitSet holders;

    /** The twin's address, or 0. */
    long twin;

    /** Whether this home page may have been written with no twin, and so goes out whole. */
    boolean untwinned;

    boolean wasDense;
    /** How many more releases send this home page whole, before a twin shows whether that still pays. */
    byte wholeSendsLeft;

    boolean inTwinList;
    long withdrawnAt;

    // For a cached page.
    volatile boolean present;
    boolean fetching;
    boolean leaving;
    /** Whether it has lost its place in the cache, and so gives up its memory when it leaves. */
    boolean displaced;

    byte unusedUpdates;
    /** If not 0, the first use of this page fetches so many further pages. */
    short readAhead;

    @Nullable
    SentDiff sent;

    Page(Region region, int index, @Nullable BitSet holders) {
        this.region = region;
        this.index = index;
        this.holders = holders;
    }

    boolean mayHaveChanged() {
        return twin != 0 || untwinned;
    }

    long offset() {
        return (long) index << region.pageShift;
    }

    long address() {
        return region.base + offset();
    }
}
