package dev.weft.engine;

import java.io.Serial;

/** Unwinds a thread of an in-JVM job that has failed elsewhere. */
public final class JobAbortedError extends Error {
    @Serial
    private static final long serialVersionUID = 1;

    JobAbortedError() {
        super("the job has failed on another thread", null, false, false);
    }
}
