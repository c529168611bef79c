package dev.weft.team;

import java.io.Serializable;

/** A task, which may spawn more. It can travel to another node, and so can its result. */
@FunctionalInterface
public interface TaskBody<T> extends Serializable {
    T run(Tasks tasks) throws Exception;
}
