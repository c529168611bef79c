package dev.weft.apps.plan.search;

import dev.weft.message.Communicator;
import dev.weft.message.Op;
import dev.weft.message.Span;
import org.jspecify.annotations.Nullable;

/** Messages: every rank holds the candidates' doses, and each generation is a broadcast and a reduction. */
final class MessageExchange implements Exchange {
    private static final int ROOT = 0;
    private static final int STOP = -1;

    private final Communicator world;
    private final Problem problem;
    private final Worker worker;
    private final long start = System.nanoTime();
    /** What each rank but one has received or sent. */
    private long wordsMoved;

    /** Collective. Only rank 0 has the problem. */
    MessageExchange(Communicator world, @Nullable Problem fromRoot) {
        this.world = world;
        problem = world.bcastObject(fromRoot, Problem.class, ROOT);
        int part = problem.intsPerDirection();
        int[] table = new int[problem.directions() * part];
        worker = new Worker(problem, (row, from) -> System.arraycopy(table, from, row, 0, row.length));
        for (int direction = firstDirection(world.rank()); direction < firstDirection(world.rank() + 1); direction++) {
            worker.computeCandidates(direction, table, direction * part);
        }
        for (int rank = 0; rank < world.size(); rank++) {
            world.bcast(
                    Span.of(
                            table,
                            firstDirection(rank) * part,
                            (firstDirection(rank + 1) - firstDirection(rank)) * part),
                    rank);
        }
        wordsMoved = table.length;
    }

    private int firstDirection(int rank) {
        return problem.directions() * rank / world.size();
    }

    @Override
    public float[] run(Job job, float[] input) {
        world.bcast(Span.of(new int[] {job.ordinal(), input.length}), ROOT);
        return share(job, input);
    }

    /** What the other ranks do until rank 0 finishes the exchange. */
    void serve() {
        int[] order = new int[2];
        for (world.bcast(Span.of(order), ROOT); order[0] != STOP; world.bcast(Span.of(order), ROOT)) {
            share(Job.values()[order[0]], new float[order[1]]);
        }
        busySeconds();
    }

    private float[] share(Job job, float[] input) {
        world.bcast(Span.of(input), ROOT);
        int items = job.items(problem, input.length);
        int length = job.resultLength(problem);
        float[] results = new float[items * length];
        for (int item = world.rank(); item < items; item += world.size()) {
            System.arraycopy(worker.run(job, input, item), 0, results, item * length, length);
        }
        // One rank has each value and the others 0, so the sum is exact in any order.
        world.reduce(Span.of(results), Op.SUM, ROOT);
        wordsMoved += input.length + results.length;
        return results;
    }

    @Override
    public Traffic finish() {
        world.bcast(Span.of(new int[] {STOP, 0}), ROOT);
        return Traffic.since(start, wordsMoved * Float.BYTES * (world.size() - 1), busySeconds() / world.size());
    }

    /** Collective. Rank 0 gets the sum over all ranks. */
    private double busySeconds() {
        double[] seconds = {worker.busySeconds()};
        world.reduce(Span.of(seconds), Op.SUM, ROOT);
        return seconds[0];
    }
}
