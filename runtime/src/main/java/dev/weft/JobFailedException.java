package dev.weft;

import dev.weft.job.FailureReport;
import java.io.Serial;

/** A job inside this JVM has failed. The cause is the first exception that any of its threads threw. */
public final class JobFailedException extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    private final int node;

    JobFailedException(int node, Throwable cause) {
        super(FailureReport.headline(node, cause), cause);
        this.node = node;
    }

    /** The node on which it failed; 0 for a deadlock or a timeout. */
    public int node() {
        return node;
    }
}
