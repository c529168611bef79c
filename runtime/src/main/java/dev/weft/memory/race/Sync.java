package dev.weft.memory.race;

/**
 * Something through which threads synchronise. What a thread did before it releases one happens before what any
 * thread does after it later acquires the same.
 */
public record Sync(Kind kind, long first, long second) {
    /** As in OpenMP, all flushes happen in one order. */
    static final Sync FLUSH = new Sync(Kind.FLUSH, 0, 0);

    /** What the two numbers mean. */
    public enum Kind {
        FLUSH,
        FORK,
        /** Its parity: no thread is two barriers ahead of another. */
        BARRIER,
        /** Its id. */
        LOCK,
        /** The array and the index. */
        ATOMIC,
        /** The sender and the receiver. */
        MESSAGE,
        /** The node that spawned it, and its number there. */
        TASK
    }
}
