package dev.weft.team;

import java.io.Serializable;

/** The body of two nested loops. */
@FunctionalInterface
public interface PairBody extends Serializable {
    void run(long i, long j) throws Exception;
}
