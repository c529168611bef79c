package dev.weft.team;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.Awaited;
import dev.weft.memory.access.MemoryNode;
import dev.weft.memory.access.OutOfLine;
import dev.weft.memory.access.Pending;
import dev.weft.memory.coherence.Barriers;
import dev.weft.memory.coherence.Calls;
import dev.weft.memory.race.DataRaceException;
import dev.weft.memory.race.Sync;
import dev.weft.trace.EventKind;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A node's queued tasks. Its own threads take the newest, and other nodes steal the oldest. A node says once that it
 * has tasks, and again only after it has refused a thief, so waiting threads send nothing while there is no work.
 */
final class TaskPool {
    private static final long REFUSED = -1;

    final Shipping shipping;

    private final ClusterNode cluster;
    private final MemoryNode memory;
    private final Calls calls;
    private final Barriers barriers;
    private final ConcurrentLinkedDeque<Task<?>> queue = new ConcurrentLinkedDeque<>();
    private final AtomicLong spawned = new AtomicLong();
    // Under the node's mutex.
    private final Map<Long, Task<?>> stolen = new HashMap<>();
    private final BitSet victims = new BitSet();
    private final BitSet uninformed = new BitSet();
    private volatile boolean hasVictim;
    private volatile boolean hasUninformed;
    /** Spares programs without tasks the look at the queue. */
    private volatile boolean inUse;

    TaskPool(ClusterNode cluster) {
        this.cluster = cluster;
        memory = cluster.memory;
        shipping = cluster.shipping;
        calls = memory.coherence.calls;
        barriers = memory.coherence.barriers;
        uninformed.set(0, memory.nodes);
        uninformed.clear(memory.self);
        hasUninformed = memory.nodes > 1;
        calls.serve(Calls.Service.TASK_OFFER, (from, _, _, _) -> {
            victims.set(from);
            hasVictim = true;
            inUse = true;
        });
        calls.serve(Calls.Service.TASK_STEAL, (from, _, _, answer) -> giveAway(from, answer));
        calls.serve(
                Calls.Service.TASK_RESULT,
                (_, theft, outcome, _) -> requireNonNull(stolen.remove(theft)).completeRemotely(outcome));
    }

    int node() {
        return memory.self;
    }

    <T> Task<T> add(TaskBody<T> body, boolean keepsFailure) {
        Task<T> task = new Task<>(this, spawned.getAndIncrement(), body, shipping.packUnlessPlain(body), keepsFailure);
        memory.accessor().released(Sync.Kind.TASK, memory.self, task.number);
        if (!inUse) {
            inUse = true;
        }
        queue.add(task);
        if (hasUninformed) {
            OutOfLine.run(() -> memory.step(this::advertise));
        }
        memory.waiter.wake();
        return task;
    }

    private void advertise() {
        uninformed.stream().forEach(node -> calls.tell(node, Calls.Service.TASK_OFFER, 0, Calls.NO_BYTES));
        uninformed.clear();
        hasUninformed = false;
    }

    boolean withdraw(Task<?> task) {
        return queue.remove(task);
    }

    private void giveAway(int thief, Calls.Answer answer) {
        Task<?> task = queue.pollFirst();
        if (task == null) {
            uninformed.set(thief);
            hasUninformed = true;
            answer.give(REFUSED, Calls.NO_BYTES);
            if (!queue.isEmpty()) {
                advertise(); // a task came just before the flag was set
            }
            return;
        }
        long theft = task.number;
        stolen.put(theft, task);
        byte[] lambda = (task.parcel != null ? task.parcel : shipping.pack(task.body)).bytes();
        byte[] loot = ByteBuffer.allocate(lambda.length + 9)
                .put(lambda)
                .putLong(barriers.completed())
                .put((byte) (task.keepsFailure ? 1 : 0))
                .array();
        memory.coherence.changes.releaseFor(thief, () -> answer.give(theft, loot));
    }

    void await(Task<?> task) {
        if (!task.isDone()) {
            Worker worker = cluster.worker();
            while (!task.isDone() && runLocal(worker)) {
                memory.drain();
            }
            if (!task.isDone()) {
                OutOfLine.run(() -> helpUntil(worker, Awaited.of(task::isDone, "a task")));
            }
        }
        forget(task);
    }

    /** For a task that has ended, and that its spawner will not wait for again. */
    void forget(Task<?> task) {
        if (memory.settings.check()) {
            memory.accessor().acquired(Sync.Kind.TASK, memory.self, task.number);
        }
    }

    /** Waits at a safe point, and runs whatever tasks there are meanwhile. */
    void helpUntil(Worker worker, Awaited goal) {
        worker.accessor.enter();
        helpFromInside(worker, goal);
    }

    /** As {@link #helpUntil}, for a thread that has already entered the runtime. */
    void helpFromInside(Worker worker, Awaited goal) {
        worker.accessor.leaveAfter(new GoalOrWork(goal));
        while (!goal.isDone()) {
            if (runLocal(worker)) {
                memory.drain();
            } else {
                OutOfLine.run(() -> steal(worker));
            }
            worker.accessor.enter();
            worker.accessor.leaveAfter(new GoalOrWork(goal));
        }
    }

    private final class GoalOrWork implements Awaited {
        private final Awaited goal;

        GoalOrWork(Awaited goal) {
            this.goal = goal;
        }

        @Override
        public boolean isDone() {
            return goal.isDone() || (inUse && (hasVictim || !queue.isEmpty()));
        }

        @Override
        public String describe() {
            return goal.describe();
        }
    }

    private boolean runLocal(Worker worker) {
        Task<?> task = queue.pollLast();
        if (task == null) {
            return false;
        }
        // Tasks run tasks, and the compiler would spend seconds on inlining the one into the other.
        OutOfLine.run(() -> runOwn(worker, task));
        return true;
    }

    private void runOwn(Worker worker, Task<?> task) {
        Object outcome = execute(worker, memory.self, task.number, task.body, task.parcel, task.keepsFailure);
        if (!(outcome instanceof Task.Failure)) {
            shipping.packUnlessPlain(outcome); // a result that could not travel is an error wherever the task runs
        }
        task.complete(outcome);
        memory.waiter.wake();
    }

    private void steal(Worker worker) {
        int[] victim = new int[1];
        Pending loot = worker.accessor.call("a task from another node", pending -> {
            int after = victims.nextSetBit(memory.self);
            victim[0] = after >= 0 ? after : victims.nextSetBit(0);
            if (victim[0] < 0) {
                pending.give(REFUSED, Calls.NO_BYTES);
                return;
            }
            calls.ask(victim[0], Calls.Service.TASK_STEAL, 0, Calls.NO_BYTES, (theft, bytes) -> {
                victims.set(victim[0], theft != REFUSED && victims.get(victim[0]));
                hasVictim = !victims.isEmpty();
                pending.give(theft, bytes);
            });
        });
        if (loot.value() != REFUSED) {
            runStolen(worker, victim[0], loot.value(), loot.blob());
        }
    }

    private void runStolen(Worker worker, int victim, long theft, byte[] loot) {
        // The victim may already have left a barrier whose last changes are still on their way here.
        long barriersPassed = ByteBuffer.wrap(loot).getLong(loot.length - 9);
        memory.await(() -> barriers.completed() >= barriersPassed);
        worker.accessor.call("the other nodes", barriers::beginActivity);
        TaskBody<?> body = shipping.unpack(loot);
        byte[] outcome = shipping.pack(execute(
                        worker, victim, theft, body, shipping.packUnlessPlain(body), loot[loot.length - 1] != 0))
                .bytes();
        worker.accessor.call(
                "a task's writes to be published",
                pending -> memory.coherence.changes.release(() -> {
                    barriers.endActivity();
                    calls.tell(victim, Calls.Service.TASK_RESULT, theft, outcome);
                    pending.run();
                }));
    }

    private @Nullable Object execute(
            Worker worker, int origin, long number, TaskBody<?> body, @Nullable Parcel parcel, boolean keepsFailure) {
        TaskScope scope = new TaskScope(this);
        long start = worker.accessor.tracer.begin();
        worker.depth++;
        try {
            worker.accessor.acquired(Sync.Kind.TASK, origin, number);
            Object value = worker.compute(() -> body.run(scope));
            scope.awaitTasks();
            shipping.requireUnchanged(parcel);
            worker.accessor.released(Sync.Kind.TASK, origin, number);
            return value;
        } catch (Throwable failure) {
            if (keepsFailure
                    && !(failure instanceof Error)
                    && !(failure instanceof CaptureException)
                    && !(failure instanceof DataRaceException)) {
                worker.accessor.released(Sync.Kind.TASK, origin, number);
                return new Task.Failure(failure);
            }
            throw cluster.fail(failure);
        } finally {
            worker.depth--;
            worker.accessor.tracer.slice(EventKind.TASK, start, "task");
        }
    }
}
