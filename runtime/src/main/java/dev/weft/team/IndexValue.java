package dev.weft.team;

import java.io.Serializable;

/** The term of a reduction for one index. */
@FunctionalInterface
public interface IndexValue extends Serializable {
    double at(long i) throws Exception;
}
