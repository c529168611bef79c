package dev.weft.team;

import java.io.Serializable;

/** Code that yields a value. It can travel to another node, and so can its result. */
@FunctionalInterface
public interface Computation<T> extends Serializable {
    T run() throws Exception;
}
