package dev.weft.team;

import dev.weft.engine.Awaited;
import dev.weft.memory.coherence.Barriers;
import dev.weft.memory.coherence.Calls;
import dev.weft.memory.race.Sync;
import dev.weft.trace.EventKind;
import dev.weft.trace.Tracer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Starts regions on node 0, and runs them on every thread of a node until the cluster ends. */
final class Forks {
    private static final long RUN = 0;
    private static final long STOP = 1;
    private static final long CHANGEABLE = 2;

    /** A region as this node's threads run it; without a body, the order to stop. */
    private record Fork(long number, @Nullable TeamBody body) {}

    private final ClusterNode cluster;
    private final Tracer tracer;
    private final List<Thread> threads = new ArrayList<>();
    private volatile Fork latest = new Fork(0, null);

    Forks(ClusterNode cluster) {
        this.cluster = cluster;
        tracer = cluster.memory.settings.tracer();
    }

    void startWorkers(int count) {
        for (int local = 1; local < count; local++) {
            int index = local;
            threads.add(Thread.ofPlatform()
                    .daemon()
                    .name("weft-thread-" + (cluster.firstId() + local))
                    .start(() -> work(index)));
        }
    }

    private void work(int local) {
        try {
            Worker worker = cluster.attach(local);
            for (long number = 1; ; number++) {
                long next = number;
                long start = tracer.begin();
                cluster.tasks.helpUntil(worker, Awaited.of(() -> latest.number() >= next, "the next region"));
                tracer.slice(EventKind.IDLE, start, "idle");
                TeamBody body = latest.body();
                if (body == null) {
                    cluster.detach(worker);
                    return;
                }
                run(worker, body);
            }
        } catch (RuntimeException | Error failure) {
            cluster.memory.settings.onFailure().accept(failure);
        }
    }

    /** On node 0: runs a region, and returns the reduction of its threads' contributions. */
    long fork(Worker master, TeamBody body) {
        Parcel parcel = cluster.shipping.pack(body);
        master.accessor.endAllViews();
        master.accessor.released(Sync.Kind.FORK, 0, 0);
        cluster.barrier.meetNodes(master, Reason.FORK, parcel.needsWatching() ? CHANGEABLE : RUN, parcel.bytes());
        return lead(master, body, parcel);
    }

    /** On the other nodes: runs regions until node 0 has finished. */
    void serve(Worker first) {
        while (true) {
            long start = tracer.begin();
            Barriers.Meeting fork = cluster.barrier.meetNodes(first, Reason.FORK, RUN, Calls.NO_BYTES);
            tracer.slice(EventKind.IDLE, start, "idle");
            if (fork.values[0] == STOP) {
                return;
            }
            TeamBody body = cluster.shipping.unpack(fork.blobs[0]);
            // A copy need not serialize to the same bytes as its original, so each node compares with its own.
            lead(first, body, fork.values[0] == CHANGEABLE ? cluster.shipping.pack(body) : null);
        }
    }

    private long lead(Worker first, TeamBody body, @Nullable Parcel parcel) {
        announce(body);
        long result = run(first, body);
        try {
            cluster.shipping.requireUnchanged(parcel);
        } catch (CaptureException changed) {
            throw cluster.fail(changed);
        }
        return result;
    }

    private void announce(@Nullable TeamBody body) {
        if (!threads.isEmpty()) {
            latest = new Fork(latest.number() + 1, body);
            cluster.memory.waiter.wake();
        }
    }

    private long run(Worker worker, TeamBody body) {
        try {
            long start = tracer.begin();
            worker.accessor.acquired(Sync.Kind.FORK, 0, 0);
            long result = runAs(new Member(cluster, worker, false), worker, body);
            tracer.slice(EventKind.REGION, start, "parallel");
            return result;
        } catch (Throwable failure) {
            // The other threads cannot go on, so the program may not catch this.
            throw cluster.fail(failure);
        }
    }

    long runAlone(Worker worker, TeamBody body) {
        return runAs(new Member(cluster, worker, true), worker, body);
    }

    private static long runAs(Member member, Worker worker, TeamBody body) {
        worker.depth++;
        try {
            worker.run(() -> body.run(member));
            return member.join();
        } finally {
            worker.depth--;
        }
    }

    /** On node 0, once its program has returned. */
    void stopOthers(Worker master) {
        master.accessor.released(Sync.Kind.FORK, 0, 0); // its last accesses may have raced with a task's
        master.accessor.endAllViews();
        cluster.barrier.meetNodes(master, Reason.FORK, STOP, Calls.NO_BYTES);
    }

    void stopWorkers() {
        announce(null);
        for (Thread thread : threads) {
            // A worker may still be waiting for an answer, so keep serving.
            while (thread.isAlive()) {
                cluster.memory.waiter.poll();
                Thread.yield();
            }
        }
    }
}
