package dev.weft.team;

/** Where tasks are spawned: a thread of a region, or another task. */
public sealed interface Tasks permits Team, TaskScope {
    /**
     * Queues a task, which any idle thread of the team may take. It sees what its spawner wrote before, and ends at
     * the latest at the spawner's next barrier, or with the task that spawned it.
     */
    <T> Task<T> spawn(TaskBody<T> body);

    /** Waits for every task spawned here, running tasks meanwhile. */
    void awaitTasks();

    /** The node that this code runs on. */
    int node();
}
