package dev.weft.team;

import dev.weft.memory.Layout;
import dev.weft.memory.SharedBytes;
import dev.weft.memory.SharedDoubles;
import dev.weft.memory.SharedFloats;
import dev.weft.memory.SharedInts;
import dev.weft.memory.SharedLongs;
import dev.weft.trace.NodeStats;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.locks.Lock;

/**
 * The nodes, as the serial part of a program sees them.
 *
 * <p>Lambdas given to a cluster travel to the other nodes. What they capture is copied, except for shared arrays,
 * locks and the cluster itself, and must not be changed. A region started inside a region or a task runs on its caller.
 */
public sealed interface Cluster permits ClusterNode {
    int nodes();

    int teamSize();

    /** A zero-filled array. */
    default SharedDoubles doubles(long length) {
        return doubles(Layout.of(length));
    }

    SharedDoubles doubles(Layout layout);

    default SharedFloats floats(long length) {
        return floats(Layout.of(length));
    }

    SharedFloats floats(Layout layout);

    default SharedLongs longs(long length) {
        return longs(Layout.of(length));
    }

    SharedLongs longs(Layout layout);

    default SharedInts ints(long length) {
        return ints(Layout.of(length));
    }

    SharedInts ints(Layout layout);

    default SharedBytes bytes(long length) {
        return bytes(Layout.of(length));
    }

    SharedBytes bytes(Layout layout);

    /** A reentrant lock that starves nobody. Its conditions travel as it does. */
    Lock lock();

    /** A value that each thread makes on first use, and keeps from region to region. */
    <T> ThreadPrivate<T> threadPrivate(Computation<T> initial);

    /** Runs the body on every thread of the team, once the submitted tasks have ended. */
    void parallel(TeamBody body);

    default void parallelFor(long from, long to, IndexBody body) {
        parallelFor(from, to, Schedule.STATIC, body);
    }

    void parallelFor(long from, long to, Schedule schedule, IndexBody body);

    default void parallelForRange(long from, long to, RangeBody body) {
        parallelForRange(from, to, Schedule.STATIC, body);
    }

    void parallelForRange(long from, long to, Schedule schedule, RangeBody body);

    /** The same bits on every run with the same team. */
    double sum(long from, long to, IndexValue term);

    /** As {@link #sum}, by any associative operation with its identity. */
    double reduce(long from, long to, double identity, DoubleOperation operation, IndexValue term);

    /** Runs a task on an idle thread of any node. If it fails and nobody asks for its result, the job fails. */
    <T> Future<T> submit(Computation<T> computation);

    /** Each node's counters so far. */
    List<NodeStats> stats();
}
