package dev.weft.memory.access;

import dev.weft.engine.Awaited;
import dev.weft.memory.coherence.Calls;

/** The result of a protocol step that a thread waits for. */
public final class Pending implements Awaited, Calls.Answer, Runnable {
    private final String description;
    private long value;
    private byte[] blob = Calls.NO_BYTES;
    private volatile boolean done;

    public Pending(String description) {
        this.description = description;
    }

    @Override
    public void give(long value, byte[] blob) {
        this.value = value;
        this.blob = blob;
        done = true;
    }

    @Override
    public void run() {
        done = true;
    }

    public long value() {
        return value;
    }

    public byte[] blob() {
        return blob;
    }

    @Override
    public boolean isDone() {
        return done;
    }

    @Override
    public String describe() {
        return description;
    }
}
