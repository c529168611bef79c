package dev.weft.team;

import java.io.Serializable;

/** The body of a loop, for all indices from one up to another. */
@FunctionalInterface
public interface RangeBody extends Serializable {
    void run(long from, long to) throws Exception;
}
