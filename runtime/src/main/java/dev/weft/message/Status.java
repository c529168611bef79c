package dev.weft.message;

/** What was received or probed. The count is in elements, or in bytes after a probe that names no type. */
public record Status(int source, int tag, long count) {
    /** The status of a send, a collective, a cancelled receive and a receive from the null rank. */
    public static final Status NONE = new Status(Communicator.NULL_RANK, Communicator.ANY_TAG, 0);
}
