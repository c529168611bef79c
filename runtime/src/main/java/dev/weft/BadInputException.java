package dev.weft;

import java.io.Serial;

/** What the user gave cannot be used. It ends a job with status 2 and its message alone, with no stack. */
public class BadInputException extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    public BadInputException(String message) {
        super(message);
    }

    public BadInputException(String message, Throwable cause) {
        super(message, cause);
    }
}
