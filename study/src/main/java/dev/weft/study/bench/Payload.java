package dev.weft.study.bench;

/** What ranks do with their data between transfers. */
public enum Payload {
    /** Senders write every cache line and receivers read it, as programs do. That counts in the time. */
    TOUCHED,
    /** The same bytes go again and again, which flatters a transport that reads straight from the sender's memory. */
    UNTOUCHED;

    static final int LINE_BYTES = 64;
}
