package dev.weft.memory;

/** What a node does with its copy of a page that others change. Results never depend on it. */
public enum Policy {
    /** Keeps the copy current while it is used, and drops it at the second change with no use between. */
    ADAPTIVE(2),
    /** Keeps the copy current for as long as the cache has room. */
    UPDATE(0),
    /** Drops the copy at the first change, and fetches it again on the next use. */
    INVALIDATE(1);

    final int patience;

    Policy(int patience) {
        this.patience = patience;
    }
}
