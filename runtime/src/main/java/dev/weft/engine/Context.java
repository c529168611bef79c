package dev.weft.engine;

import org.jspecify.annotations.Nullable;

/** A group of ranks whose messages match only each other's: what a communicator is to an engine. */
public interface Context {
    /** The wildcard for sources and tags. */
    int ANY = -1;

    /** Gives every rank the values of all, in rank order, for an engine that cannot agree on a split by itself. */
    @FunctionalInterface
    interface Allgather {
        int[] of(int... mine);
    }

    int rank();

    int size();

    /** The node that has the given rank. */
    int node(int rank);

    void start(Transfer transfer);

    /** Starts a send and then a receive, which an engine may do quicker together. */
    default void start(Transfer send, Transfer receive) {
        start(send);
        start(receive);
    }

    /** The rank from which a completed receive's message came. */
    int sourceOf(Transfer receive);

    /** Starts the receive of a message that a matched probe claimed. */
    void start(Transfer receive, Envelope claimed);

    /** Finds a message that has arrived. With {@code claim}, no other receive or probe can match it afterwards. */
    @Nullable
    Envelope probe(int from, int tag, boolean claim);

    /** Withdraws a receive, unless it has matched. It completes either way. */
    void cancel(Transfer receive);

    /** Collective. A negative color leaves the rank out. */
    @Nullable
    Context split(int color, int key, Allgather allgather);

    /** The same ranks in a context for Weft's own messages. Collective, and called at most once. */
    Context internal();

    /** The longest message that carries its signature. */
    default long signedBytes() {
        return Long.MAX_VALUE;
    }

    /** The engine's own collectives, if it has any. */
    default @Nullable LibraryCollectives library() {
        return null;
    }

    void close();
}
