package dev.weft;

import java.io.Serial;

/** No thread of a job can go on. The message says what each one waits for, and at which line. */
public final class DeadlockException extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    public DeadlockException(String message) {
        super(message, null, false, false);
    }
}
