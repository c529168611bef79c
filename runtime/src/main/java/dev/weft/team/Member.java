package dev.weft.team;

import dev.weft.memory.SharedArray;
import dev.weft.memory.SharedArrays;
import dev.weft.memory.access.Accessor;
import dev.weft.message.Communicator;
import dev.weft.message.Op;
import dev.weft.message.Span;
import dev.weft.message.Status;
import java.util.concurrent.locks.Lock;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** A thread's place in one region. In a nested region it is alone: a team of one. */
final class Member implements Team {
    static final LongBinaryOperator ADD_DOUBLES = onBits(Double::sum);

    private final ClusterNode cluster;
    private final Worker worker;
    private final Accessor accessor;
    private final boolean alone;
    private final TaskScope spawned;
    /** What this thread brings to the region's end, for a reduction over the region. */
    private long contribution;

    private @Nullable LongBinaryOperator operation;

    Member(ClusterNode cluster, Worker worker, boolean alone) {
        this.cluster = cluster;
        this.worker = worker;
        this.alone = alone;
        accessor = worker.accessor;
        spawned = new TaskScope(cluster.tasks);
    }

    static LongBinaryOperator onBits(DoubleBinaryOperator operation) {
        return (a, b) -> Double.doubleToRawLongBits(
                operation.applyAsDouble(Double.longBitsToDouble(a), Double.longBitsToDouble(b)));
    }

    @Override
    public int id() {
        return alone ? 0 : cluster.firstId() + worker.local;
    }

    @Override
    public int size() {
        return alone ? 1 : cluster.teamSize();
    }

    @Override
    public int node() {
        return cluster.memory.self;
    }

    @Override
    public int nodes() {
        return cluster.nodes();
    }

    @Override
    public Communicator world() {
        return cluster.world;
    }

    private long meet(Reason reason, long value, @Nullable LongBinaryOperator combine) {
        spawned.awaitTasks();
        if (alone) {
            accessor.endAllViews();
            return value;
        }
        return cluster.barrier.await(worker, reason, value, combine, null);
    }

    /** Ends the region. A nested one ends only its own views. */
    long join() {
        if (alone) {
            spawned.awaitTasks();
            return contribution;
        }
        return meet(Reason.JOIN, contribution, operation);
    }

    @Override
    public void barrier() {
        meet(Reason.BARRIER, 0, null);
    }

    @Override
    public void flush() {
        accessor.flush();
    }

    @Override
    public void flush(SharedArray... arrays) {
        accessor.flush(SharedArrays.regionsOf(arrays));
    }

    @Override
    public void forEach(long from, long to, Schedule schedule, IndexBody body) {
        forRange(from, to, schedule, (first, end) -> {
            for (long i = first; i < end; i++) {
                body.run(i);
                accessor.betweenBodies();
            }
        });
    }

    @Override
    public void forEachPair(long iFrom, long iTo, long jFrom, long jTo, Schedule schedule, PairBody body) {
        long columns = count(jFrom, jTo);
        forRange(0, Math.multiplyExact(count(iFrom, iTo), columns), schedule, (first, end) -> {
            long i = iFrom + first / columns;
            long j = jFrom + first % columns;
            for (long left = end - first; left > 0; left--) {
                body.run(i, j);
                accessor.betweenBodies();
                if (++j == jTo) {
                    j = jFrom;
                    i++;
                }
            }
        });
    }

    @Override
    public void forEachOrdered(long from, long to, long chunk, OrderedBody body) {
        forRange(from, to, Schedule.chunked(chunk), (first, end) -> {
            for (long i = first; i < end; i++) {
                Action inOrder = body.run(i);
                if (i == first && i > from && size() > 1) {
                    cluster.mail.recv(worker, Span.EMPTY, Math.floorMod(id() - 1, size()), ThreadMail.TURN_TAG);
                }
                inOrder.run();
                accessor.betweenBodies();
            }
            if (end < to && size() > 1) {
                cluster.mail.send(worker, Span.EMPTY, (id() + 1) % size(), ThreadMail.TURN_TAG);
            }
        });
    }

    @Override
    public void forRange(long from, long to, Schedule schedule, RangeBody body) {
        worker.run(() -> deal(from, count(from, to), schedule, (first, end) -> {
            body.run(first, end);
            accessor.betweenBodies();
        }));
        if (schedule.waits()) {
            meet(Reason.LOOP, 0, null);
        }
    }

    private static long count(long from, long to) {
        return to <= from ? 0 : Math.subtractExact(to, from);
    }

    private void deal(long from, long count, Schedule schedule, RangeBody body) throws Exception {
        if (schedule.kind() == Schedule.Kind.STATIC) {
            long first = Chunks.boundary(count, id(), size());
            long end = Chunks.boundary(count, id() + 1, size());
            if (first < end) {
                body.run(from + first, from + end);
            }
        } else if (schedule.kind() == Schedule.Kind.CHUNKED || alone) {
            long chunks = Math.ceilDiv(count, schedule.chunk());
            for (long index = id(); index < chunks; index += size()) {
                long first = index * schedule.chunk();
                body.run(from + first, from + first + Math.min(schedule.chunk(), count - first));
            }
        } else {
            cluster.chunks.run(worker, from, count, schedule, body);
        }
    }

    /** Reduces this thread's static share, as its contribution to the region's result. */
    void contribute(long from, long to, double identity, @Nullable DoubleBinaryOperator combine, IndexValue term) {
        contribution = Double.doubleToRawLongBits(identity);
        operation = combine == null ? ADD_DOUBLES : onBits(combine);
        forRange(from, to, Schedule.STATIC.noWait(), (first, end) -> {
            double total = identity;
            for (long i = first; i < end; i++) {
                total = combine == null ? total + term.at(i) : combine.applyAsDouble(total, term.at(i));
                accessor.betweenBodies();
            }
            contribution = Double.doubleToRawLongBits(total);
        });
    }

    @Override
    public void single(Action action) {
        master(action);
        meet(Reason.SINGLE, 0, null);
    }

    @Override
    public <T> T singleValue(Computation<T> computation) {
        if (id() != 0) {
            meet(Reason.SINGLE, 0, null);
            return cluster.shipping.unpack(cluster.barrier.blob());
        }
        T value = worker.compute(computation);
        if (!alone) {
            cluster.barrier.offer(cluster.shipping.pack(value).bytes());
        }
        meet(Reason.SINGLE, 0, null);
        return value;
    }

    @Override
    public void master(Action action) {
        if (id() == 0) {
            worker.run(action);
        }
    }

    @Override
    public void critical(String name, Action action) {
        Lock lock = cluster.criticalSection(name);
        lock.lock();
        try {
            worker.run(action);
        } finally {
            lock.unlock();
        }
    }

    @Override
    public double sum(double mine) {
        return Double.longBitsToDouble(meet(Reason.REDUCTION, Double.doubleToRawLongBits(mine), ADD_DOUBLES));
    }

    @Override
    public double reduceDouble(double mine, DoubleBinaryOperator combine) {
        return Double.longBitsToDouble(meet(Reason.REDUCTION, Double.doubleToRawLongBits(mine), onBits(combine)));
    }

    @Override
    public long reduceLong(long mine, LongBinaryOperator combine) {
        return meet(Reason.REDUCTION, mine, combine);
    }

    @Override
    public void reduce(Span data, Op op) {
        spawned.awaitTasks();
        if (!alone) {
            cluster.barrier.reduce(worker, data, op);
        }
    }

    @Override
    public void send(Span data, int thread, int tag) {
        cluster.mail.send(worker, data, inWholeTeam(thread), requireTag(tag));
    }

    @Override
    public Status recv(Span into, int thread, int tag) {
        int from = thread == Communicator.ANY_SOURCE ? thread : inWholeTeam(thread);
        return cluster.mail.recv(worker, into, from, tag == Communicator.ANY_TAG ? tag : requireTag(tag));
    }

    private int inWholeTeam(int thread) {
        if (thread < 0 || thread >= size()) {
            throw new IllegalArgumentException("there is no thread " + thread + " in a team of " + size());
        }
        return alone ? cluster.firstId() + worker.local : thread;
    }

    private static int requireTag(int tag) {
        if (tag < 0) {
            throw new IllegalArgumentException("tag " + tag + " is negative");
        }
        return tag;
    }

    @Override
    public <T> Task<T> spawn(TaskBody<T> body) {
        return spawned.spawn(body);
    }

    @Override
    public void awaitTasks() {
        spawned.awaitTasks();
    }
}
