package dev.weft.team;

import java.util.ArrayDeque;

/** The tasks that one thread of a region, or one task, has spawned. */
final class TaskScope implements Tasks {
    private final TaskPool pool;
    private final ArrayDeque<Task<?>> children = new ArrayDeque<>(0);

    TaskScope(TaskPool pool) {
        this.pool = pool;
    }

    @Override
    public <T> Task<T> spawn(TaskBody<T> body) {
        while (!children.isEmpty() && children.element().isDone()) {
            pool.forget(children.remove());
        }
        Task<T> task = pool.add(body, false);
        children.add(task);
        return task;
    }

    @Override
    public void awaitTasks() {
        while (!children.isEmpty()) {
            pool.await(children.removeLast());
        }
    }

    @Override
    public int node() {
        return pool.node();
    }
}
