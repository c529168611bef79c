package dev.weft.team;

import dev.weft.memory.access.Accessor;
import java.util.HashMap;
import java.util.Map;

/** One of a node's team threads, with what it keeps from region to region. */
final class Worker {
    final int local;
    final Accessor accessor;
    final Map<Long, Object> privateValues = new HashMap<>();
    /** How many regions and tasks it is inside. */
    int depth;
    /** Counts dynamic loops. All threads meet them in the same order, so the count names a loop. */
    long loops;

    long barriers;

    Worker(int local, Accessor accessor) {
        this.local = local;
        this.accessor = accessor;
    }

    /** Runs a body, whose views end with it. */
    void run(Action body) {
        int outer = accessor.beginScope();
        try {
            body.run();
        } catch (Exception thrown) {
            throw Unchecked.rethrow(thrown);
        } finally {
            accessor.endScope(outer);
        }
    }

    <T> T compute(Computation<T> body) {
        int outer = accessor.beginScope();
        try {
            return Unchecked.get(body::run);
        } finally {
            accessor.endScope(outer);
        }
    }
}
