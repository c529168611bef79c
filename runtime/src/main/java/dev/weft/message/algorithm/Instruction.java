package dev.weft.message.algorithm;

/**
 * What an executor does next. A slot names the transfer that a send or a receive starts and an await ends.
 *
 * @param range what is sent or received, or what a copy or a combine writes
 * @param source what a copy or a combine reads
 */
public record Instruction(Code code, int slot, int peer, Range range, Range source) {
    /** The go-aheads are empty messages under a tag of their own. */
    public enum Code {
        SEND,
        READY_SEND,
        BUFFERED_SEND,
        RECEIVE,
        SEND_GO_AHEAD,
        RECEIVE_GO_AHEAD,
        AWAIT,
        AWAIT_RECEIVE,
        COPY,
        COMBINE_LEFT,
        COMBINE_RIGHT
    }

    /** Whether a receive adds to its range, in a program from {@link Program#compileAdding}. */
    public boolean adds() {
        return code == Code.RECEIVE && source.count() > 0;
    }

    boolean touches(Range other) {
        return range.overlaps(other) || source.overlaps(other);
    }
}
