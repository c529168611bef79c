package dev.weft.engine.local;

/** The kinds of frame in a ring. A message's chunks follow each other with nothing in between. */
final class Frame {
    /** An envelope with the first chunk. */
    static final int EAGER = 0;
    /** An envelope alone. The sender waits for an ACCEPT. */
    static final int OFFER = 1;
    /** The receiver has matched an offer; the length field says which, counting that sender's offers. */
    static final int ACCEPT = 2;
    /** The next chunk of the message under way, or else the first of the oldest accepted offer. */
    static final int CHUNK = 3;

    private Frame() {}
}
