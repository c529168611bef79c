package dev.weft.apps.plan.search;

/** How node 0 gets work done by all nodes: the only part in which the two styles differ. */
interface Exchange {
    /** The results of all of a job's items, in order. */
    float[] run(Job job, float[] input);

    /** Frees what it holds, and lets the other nodes go. */
    Traffic finish();
}
