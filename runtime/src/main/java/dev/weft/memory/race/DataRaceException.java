package dev.weft.memory.race;

import java.io.Serial;

/** Two threads used one element, at least one of them writing, with nothing to order the two. */
public final class DataRaceException extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    DataRaceException(String message) {
        super(message);
    }
}
