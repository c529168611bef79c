package dev.weft;

import java.io.Serial;

/** A job inside this JVM has failed. The cause is the first exception that any of its threads threw. */
public final class JobFailedException extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    private final int node;

    JobFailedException(int node, Throwable cause) {
        super("node " + node + " failed: " + cause, cause);
        this.node = node;
    }

    public int node() {
        return node;
    }
}
