package dev.weft.engine.mpi;

import java.io.Serial;

/** The MPI library cannot be used, or one of its calls failed. */
public final class MpiException extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    MpiException(String message) {
        super(message);
    }
}
