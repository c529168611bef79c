package dev.weft.apps.swm;

import org.jspecify.annotations.Nullable;

/** All workers, as the program that leads them sees them. With messages every rank makes each call. */
interface Solver {
    /** Hands out a state, which only the leader has. */
    void load(@Nullable State state);

    /** Returns whether the flow is still sound. */
    boolean advance(long from, long to);

    /** Fills in a blank state, which only the leader has. */
    void collect(@Nullable State blank);

    /** Each phase's seconds, as the mean over the workers. */
    double[] seconds();
}
