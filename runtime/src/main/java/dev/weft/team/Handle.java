package dev.weft.team;

import dev.weft.memory.SharedArray;
import dev.weft.memory.SharedArrays;
import dev.weft.memory.access.SharedCondition;
import dev.weft.memory.access.SharedLock;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** How something that lives on every node travels: by its id. */
record Handle(Kind kind, long id, long secondId) implements Serializable {
    enum Kind {
        ARRAY,
        LOCK,
        CONDITION,
        CLUSTER
    }

    /** A thread-private value's id, with what makes its first value. */
    record OfThreadPrivate(long id, Computation<?> initial) implements Serializable {}

    static @Nullable Handle of(@Nullable Object value, ClusterNode cluster) {
        return switch (value) {
            case SharedArray array -> new Handle(Kind.ARRAY, SharedArrays.idOf(cluster.memory, array), 0);
            case SharedLock lock -> new Handle(Kind.LOCK, lock.id(), 0);
            case SharedCondition condition ->
                new Handle(Kind.CONDITION, condition.lock().id(), condition.id());
            case ClusterNode _ -> new Handle(Kind.CLUSTER, 0, 0);
            case null, default -> null;
        };
    }

    Object resolve(ClusterNode cluster) {
        return switch (kind) {
            case ARRAY -> SharedArrays.find(cluster.memory, (int) id);
            case LOCK -> cluster.lock(id);
            case CONDITION -> cluster.lock(id).condition(secondId);
            case CLUSTER -> cluster;
        };
    }
}
