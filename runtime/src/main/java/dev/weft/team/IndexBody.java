package dev.weft.team;

import java.io.Serializable;

/** The body of a loop. */
@FunctionalInterface
public interface IndexBody extends Serializable {
    void run(long i) throws Exception;
}
