package dev.weft.memory.coherence;

/** The kinds of record in a batch. Each comment gives the record's id, its value, and then its payload. */
enum Kind {
    /** Region; first page; page count. */
    FETCH(true),
    /** Region; offset in bytes; the bytes, which never cross a page. */
    PAGE(false),
    /** Region; page. */
    DROP(false),
    /** Region; offset of a block; runs. */
    DIFF(true),
    /** Region; offset of a block; how many of the receiver's DIFFs the home has applied, and runs or the block. */
    UPDATE(true),
    /** None; how many. */
    DIFF_ACK(false),
    /** None; how many. */
    UPDATE_ACK(false),
    /** Region; offset of the element; operand, expected value and reply token. The flag is the operation. */
    ATOMIC(true),
    /** Origin and parity; the origin's value. The flag is the origin's reason. */
    ARRIVE(false),
    /** None; none. The sender is about to run a task although it has arrived. */
    REOPEN(true),
    /** Requester; lock. */
    LOCK_REQUEST(true),
    /** Requester; lock. */
    LOCK_FORWARD(true),
    /** None; lock. The blob lists the threads that await the lock's conditions. */
    LOCK_TOKEN(false),
    /** Reply token; a value for the service that the flag names. */
    CALL(true),
    /** As CALL, with no hurry and no reply. */
    POST(false),
    /** Reply token; the answer. */
    REPLY(false),
    /** None; the blob's length; its next bytes. A blob belongs to the record that follows it. */
    BLOB(false);

    static final Kind[] ALL = values();

    /** Whether someone waits for the receiver to act, so that it should not sit unread while the receiver computes. */
    final boolean urgent;

    Kind(boolean urgent) {
        this.urgent = urgent;
    }
}
