package dev.weft.trace;

/**
 * Something that a thread has finished doing.
 *
 * @param start as {@link System#nanoTime}, and so is {@code end}
 * @param name the phase, operation, lock or array
 * @param peer the other node of a message, the home of missed pages, the node that changes went to; else -1
 * @param key a message's tag, or the first page
 * @param amount a message's bytes, or the number of pages
 */
public record Event(
        EventKind kind, int node, String thread, long start, long end, String name, int peer, long key, long amount) {
    /** The tag of shared memory's own messages. */
    public static final int MEMORY_TAG = -1;
    /** The tag of the messages that make up a collective. */
    public static final int COLLECTIVE_TAG = -2;
}
