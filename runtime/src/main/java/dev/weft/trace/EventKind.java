package dev.weft.trace;

/** What a thread was doing. Traces store the position in this list, so new kinds go last. */
public enum EventKind {
    /** A part of the program that the user named. */
    PHASE,
    /** A thread's share of a parallel region. */
    REGION,
    TASK,
    BARRIER,
    /** From asking for a lock until having it. */
    LOCK,
    /** Fetching pages, or the right to write them. */
    MISS,
    /** Publishing writes and bringing in those of others. */
    FLUSH,
    /** Changes to pages left this node. */
    CHANGE,
    SEND,
    RECEIVE,
    COLLECTIVE,
    /** Any other wait, such as for a request. */
    WAIT,
    /** Waiting for the next region. */
    IDLE,
    /** The job failed here. */
    FAILURE,
    /** A rank's whole part in one call of {@code Weft.spmd} or {@code Weft.run}. */
    BODY
}
