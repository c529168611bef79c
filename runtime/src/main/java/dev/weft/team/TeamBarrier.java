package dev.weft.team;

import dev.weft.engine.Awaited;
import dev.weft.memory.access.Accessor;
import dev.weft.memory.access.MemoryNode;
import dev.weft.memory.coherence.Barriers;
import dev.weft.memory.coherence.Calls;
import dev.weft.memory.race.Sync;
import dev.weft.message.Op;
import dev.weft.message.Span;
import dev.weft.trace.Counter;
import dev.weft.trace.EventKind;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongBinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The team's barrier. A node's last thread to arrive meets the other nodes for all of them. Values are combined in
 * the order of the threads' ids within each node, and then in the order of the nodes.
 */
final class TeamBarrier {
    private static final int STRIDE = 16; // longs, so that threads write different cache lines

    private final ClusterNode cluster;
    private final MemoryNode memory;
    private final Barriers barriers;
    private final int threads;
    private final Reason[] reasons;
    private final long[] values;
    private final Span[] spans;
    private final Waiting[] waiting;
    private final AtomicInteger arrived = new AtomicInteger();
    private volatile long generation;
    // Written before the generation advances.
    private long result;
    private byte[] offered = Calls.NO_BYTES;
    private byte[] blob = Calls.NO_BYTES;
    private Span total = Span.EMPTY;
    private @Nullable String disagreement;

    TeamBarrier(ClusterNode cluster, int threads) {
        this.cluster = cluster;
        this.threads = threads;
        memory = cluster.memory;
        barriers = memory.coherence.barriers;
        reasons = new Reason[threads];
        values = new long[threads * STRIDE];
        spans = new Span[threads];
        waiting = Stream.generate(Waiting::new).limit(threads).toArray(Waiting[]::new);
    }

    /** Thread 0 only: bytes for {@link #blob} to give every thread after the next barrier. */
    void offer(byte[] bytes) {
        offered = bytes;
    }

    byte[] blob() {
        return blob;
    }

    void reduce(Worker worker, Span data, Op op) {
        // Another thread may do the combining, and this one's span may be confined to it.
        spans[worker.local] = threads == 1 ? data : data.copy();
        await(worker, Reason.REDUCTION, 0, null, op);
        if (threads > 1) {
            data.copyFrom(total);
        }
    }

    long await(Worker worker, Reason reason, long value, @Nullable LongBinaryOperator operation, @Nullable Op spanOp) {
        Accessor accessor = worker.accessor;
        long start = accessor.startTiming();
        accessor.endAllViews();
        long traced = accessor.tracer.begin();
        long parity = worker.barriers++ & 1;
        accessor.released(Sync.Kind.BARRIER, parity, 0);
        reasons[worker.local] = reason;
        values[worker.local * STRIDE] = value;
        long next = threads == 1 ? 0 : generation + 1;
        if (threads == 1 || arrive(accessor)) {
            finish(worker, reason, operation, spanOp);
            if (threads > 1) {
                arrived.set(0);
                generation = next;
                memory.waiter.wake();
            }
        } else {
            cluster.tasks.helpUntil(worker, waiting[worker.local].forThreads(reason, next));
        }
        accessor.stopTiming(Counter.BARRIER_NANOS, start);
        if (disagreement != null) {
            refuse(reason, disagreement);
        }
        accessor.tracer.slice(EventKind.BARRIER, traced, reason.toString());
        accessor.acquired(Sync.Kind.BARRIER, parity, 0);
        return result;
    }

    /** The safe point comes first, so that the last thread finds every right gone and need keep no twin. */
    private boolean arrive(Accessor accessor) {
        accessor.enter();
        memory.unlock();
        return arrived.incrementAndGet() == threads;
    }

    private void finish(Worker worker, Reason reason, @Nullable LongBinaryOperator operation, @Nullable Op spanOp) {
        long combined = values[0];
        for (int local = 1; local < threads; local++) {
            if (reasons[local] != reasons[0]) {
                disagreement = "thread " + (cluster.firstId() + local) + " is at " + reasons[local] + " while thread "
                        + cluster.firstId() + " is at " + reasons[0];
                return;
            }
            combined = operation == null ? 0 : operation.applyAsLong(combined, values[local * STRIDE]);
        }
        Barriers.Meeting meeting = meetNodes(worker, reason, combined, offered);
        offered = Calls.NO_BYTES;
        blob = meeting.blobs[0];
        combined = meeting.values[0];
        for (int node = 1; node < memory.nodes; node++) {
            if (meeting.reasons[node] != meeting.reasons[0]) {
                disagreement = "node " + node + " is at " + Reason.ALL[meeting.reasons[node]] + " while node 0 is at "
                        + Reason.ALL[meeting.reasons[0]];
                return;
            }
            combined = operation == null ? 0 : operation.applyAsLong(combined, meeting.values[node]);
        }
        result = combined;
        if (spanOp != null) {
            reduceSpans(spanOp);
        }
    }

    private void reduceSpans(Op op) {
        for (int local = 1; local < threads; local++) {
            op.combine(spans[local - 1], spans[local]);
        }
        total = spans[threads - 1];
        Arrays.fill(spans, Span.EMPTY);
        cluster.reductions.allreduce(total, op);
    }

    /** The barrier between nodes alone. No other thread of this node may be running the program. */
    Barriers.Meeting meetNodes(Worker worker, Reason reason, long value, byte[] bytes) {
        worker.accessor.enter();
        long number = barriers.arrive(reason.ordinal(), value, bytes);
        cluster.tasks.helpFromInside(worker, waiting[worker.local].forNodes(reason, number));
        memory.finishArriving();
        return barriers.meeting(number);
    }

    /** The thread that has a line of the program to show reports the error; one at the region's end leaves it to that. */
    private void refuse(Reason reason, String what) {
        if (reason == Reason.JOIN) {
            memory.waiter.await(Awaited.of(() -> false, "the threads that have not ended the region"));
        }
        throw new IllegalStateException("the team's threads disagree about a barrier: " + what
                + ". Every thread must reach the same barriers, loops, singles and reductions, in the same order.");
    }

    private final class Waiting implements Awaited {
        private Reason reason = Reason.FORK;
        private boolean betweenNodes;
        private long number;

        Waiting forThreads(Reason why, long next) {
            return set(why, false, next);
        }

        Waiting forNodes(Reason why, long barrier) {
            return set(why, true, barrier);
        }

        private Waiting set(Reason why, boolean nodes, long awaited) {
            reason = why;
            betweenNodes = nodes;
            number = awaited;
            return this;
        }

        @Override
        public boolean isDone() {
            return betweenNodes ? barriers.completed() > number : generation >= number;
        }

        @Override
        public String describe() {
            if (reason == Reason.FORK && memory.self != 0) {
                return "the next region";
            }
            return (betweenNodes ? "nodes " + barriers.meeting(number).missing() : "the other threads") + " at "
                    + reason;
        }
    }
}
