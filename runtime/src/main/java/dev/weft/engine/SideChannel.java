package dev.weft.engine;

import org.jspecify.annotations.Nullable;

/** Short notes between nodes, apart from all other messages: they wake no thread and count as no movement. For one thread. */
public interface SideChannel {
    int LONGEST_NOTE = 16 << 10;

    /** It never waits for the receiver. */
    void post(int node, byte[] note);

    /** The next note from any node, or null if none has arrived. */
    byte @Nullable [] take();
}
