package dev.weft.team;

import java.io.Serializable;

/** A parallel region. It travels to the other nodes with a copy of what it captures. */
@FunctionalInterface
public interface TeamBody extends Serializable {
    void run(Team team) throws Exception;
}
