package dev.weft.message;

import java.io.Serial;

/** A message does not fit its receive, or ranks disagree about a collective. */
public final class MessageException extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    MessageException(String message) {
        super(message);
    }

    MessageException(String message, Throwable cause) {
        super(message, cause);
    }
}
