package dev.weft.trace;

/** What shared memory counts, for a node or for one array on it. */
public enum Counter {
    /** Accesses that found a right missing, whether or not they had to fetch. */
    MISSES,
    FETCHES,
    PAGES_FETCHED,
    /** Fetch requests that other nodes sent here. */
    FETCHES_SERVED,
    /** Changed 4 KiB blocks sent to their homes. */
    DIFFS,
    /** Changed 4 KiB blocks sent to their holders. */
    UPDATES,
    EVICTIONS,
    BYTES_SENT,
    MESSAGES_SENT,
    MESSAGES_RECEIVED,
    BARRIER_NANOS,
    LOCK_NANOS
}
