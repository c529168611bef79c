package dev.weft.team;

import dev.weft.engine.Awaited;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The future of a task that was submitted to the cluster. */
final class Submitted<T> implements Future<T> {
    private final ClusterNode cluster;
    private final Task<T> task;
    private volatile boolean cancelled;
    private volatile boolean observed;

    Submitted(ClusterNode cluster, Task<T> task) {
        this.cluster = cluster;
        this.task = task;
    }

    void await() {
        if (cluster.isTeamThread()) {
            task.pool.await(task);
        } else {
            cluster.memory.await(Awaited.of(task::isDone, "a task"));
        }
    }

    /** Once done: a failure that nobody has been told of. */
    @Nullable
    Throwable unobservedFailure() {
        return observed ? null : task.failure();
    }

    @Override
    public T get() throws ExecutionException {
        await();
        if (cancelled) {
            throw new CancellationException();
        }
        T value = task.result();
        observed = true;
        if (task.failure() != null) {
            throw new ExecutionException(task.failure());
        }
        return value;
    }

    @Override
    public T get(long timeout, TimeUnit unit) throws ExecutionException, TimeoutException {
        long start = System.nanoTime();
        cluster.memory.await(new Awaited() {
            @Override
            public boolean isDone() {
                return task.isDone() || System.nanoTime() - start >= unit.toNanos(timeout);
            }

            @Override
            public boolean endsByItself() {
                return true;
            }
        });
        if (!task.isDone()) {
            throw new TimeoutException();
        }
        return get();
    }

    /** Only a task that has not started can be cancelled. */
    @Override
    public boolean cancel(boolean interrupt) {
        if (!task.pool.withdraw(task)) {
            return false;
        }
        cancelled = true;
        task.complete(null);
        return true;
    }

    @Override
    public boolean isCancelled() {
        return cancelled;
    }

    @Override
    public boolean isDone() {
        cluster.memory.drain();
        return task.isDone();
    }
}
