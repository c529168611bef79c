package dev.weft.team;

import java.io.Serial;

/** A travelling lambda captures what cannot travel, or changes what it captured. */
public final class CaptureException extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    CaptureException(String message) {
        super(message);
    }
}
