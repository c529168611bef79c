package dev.weft.message;

import static dev.weft.message.Arguments.NO_COUNTS;
import static java.util.Objects.requireNonNull;

import dev.weft.engine.Collective;
import org.jspecify.annotations.Nullable;

/** Brings every collective on spans to one form, in which what a rank does not use is empty. */
abstract sealed class CollectiveCalls implements CollectiveOperations permits ContextCommunicator {
    abstract int rank();

    abstract void run(Collective kind, Span data, Span into, int[] counts, int[] intoCounts, int root, Op op);

    abstract Request start(Collective kind, Span data, Span into, int[] counts, int[] intoCounts, int root, Op op);

    @Override
    public void barrier() {
        run(Collective.BARRIER, Span.EMPTY, Span.EMPTY, NO_COUNTS, NO_COUNTS, 0, Op.SUM);
    }

    @Override
    public Request ibarrier() {
        return start(Collective.BARRIER, Span.EMPTY, Span.EMPTY, NO_COUNTS, NO_COUNTS, 0, Op.SUM);
    }

    @Override
    public void bcast(Span data, int root) {
        run(Collective.BCAST, data, Span.EMPTY, NO_COUNTS, NO_COUNTS, root, Op.SUM);
    }

    @Override
    public Request ibcast(Span data, int root) {
        return start(Collective.BCAST, data, Span.EMPTY, NO_COUNTS, NO_COUNTS, root, Op.SUM);
    }

    @Override
    public void reduce(Span data, Op op, int root) {
        run(Collective.REDUCE, data, Span.EMPTY, NO_COUNTS, NO_COUNTS, root, op);
    }

    @Override
    public Request ireduce(Span data, Op op, int root) {
        return start(Collective.REDUCE, data, Span.EMPTY, NO_COUNTS, NO_COUNTS, root, op);
    }

    @Override
    public void allreduce(Span data, Op op) {
        run(Collective.ALLREDUCE, data, Span.EMPTY, NO_COUNTS, NO_COUNTS, 0, op);
    }

    @Override
    public Request iallreduce(Span data, Op op) {
        return start(Collective.ALLREDUCE, data, Span.EMPTY, NO_COUNTS, NO_COUNTS, 0, op);
    }

    @Override
    public void gather(Span data, @Nullable Span into, int root) {
        run(Collective.GATHER, data, atRoot(into, root), NO_COUNTS, NO_COUNTS, root, Op.SUM);
    }

    @Override
    public Request igather(Span data, @Nullable Span into, int root) {
        return start(Collective.GATHER, data, atRoot(into, root), NO_COUNTS, NO_COUNTS, root, Op.SUM);
    }

    @Override
    public void gatherv(Span data, @Nullable Span into, int @Nullable [] intoCounts, int root) {
        run(Collective.GATHERV, data, atRoot(into, root), NO_COUNTS, atRoot(intoCounts, root), root, Op.SUM);
    }

    @Override
    public Request igatherv(Span data, @Nullable Span into, int @Nullable [] intoCounts, int root) {
        return start(Collective.GATHERV, data, atRoot(into, root), NO_COUNTS, atRoot(intoCounts, root), root, Op.SUM);
    }

    @Override
    public void scatter(@Nullable Span data, Span into, int root) {
        run(Collective.SCATTER, atRoot(data, root), into, NO_COUNTS, NO_COUNTS, root, Op.SUM);
    }

    @Override
    public Request iscatter(@Nullable Span data, Span into, int root) {
        return start(Collective.SCATTER, atRoot(data, root), into, NO_COUNTS, NO_COUNTS, root, Op.SUM);
    }

    @Override
    public void scatterv(@Nullable Span data, int @Nullable [] counts, Span into, int root) {
        run(Collective.SCATTERV, atRoot(data, root), into, atRoot(counts, root), NO_COUNTS, root, Op.SUM);
    }

    @Override
    public Request iscatterv(@Nullable Span data, int @Nullable [] counts, Span into, int root) {
        return start(Collective.SCATTERV, atRoot(data, root), into, atRoot(counts, root), NO_COUNTS, root, Op.SUM);
    }

    @Override
    public void allgather(Span data, Span into) {
        run(Collective.ALLGATHER, data, into, NO_COUNTS, NO_COUNTS, 0, Op.SUM);
    }

    @Override
    public Request iallgather(Span data, Span into) {
        return start(Collective.ALLGATHER, data, into, NO_COUNTS, NO_COUNTS, 0, Op.SUM);
    }

    @Override
    public void allgatherv(Span data, Span into, int[] intoCounts) {
        run(Collective.ALLGATHERV, data, into, NO_COUNTS, intoCounts, 0, Op.SUM);
    }

    @Override
    public Request iallgatherv(Span data, Span into, int[] intoCounts) {
        return start(Collective.ALLGATHERV, data, into, NO_COUNTS, intoCounts, 0, Op.SUM);
    }

    @Override
    public void alltoall(Span data, Span into) {
        run(Collective.ALLTOALL, data, into, NO_COUNTS, NO_COUNTS, 0, Op.SUM);
    }

    @Override
    public Request ialltoall(Span data, Span into) {
        return start(Collective.ALLTOALL, data, into, NO_COUNTS, NO_COUNTS, 0, Op.SUM);
    }

    @Override
    public void alltoallv(Span data, int[] counts, Span into, int[] intoCounts) {
        run(Collective.ALLTOALLV, data, into, counts, intoCounts, 0, Op.SUM);
    }

    @Override
    public Request ialltoallv(Span data, int[] counts, Span into, int[] intoCounts) {
        return start(Collective.ALLTOALLV, data, into, counts, intoCounts, 0, Op.SUM);
    }

    @Override
    public void reduceScatter(Span data, int[] counts, Span into, Op op) {
        run(Collective.REDUCE_SCATTER, data, into, counts, NO_COUNTS, 0, op);
    }

    @Override
    public Request ireduceScatter(Span data, int[] counts, Span into, Op op) {
        return start(Collective.REDUCE_SCATTER, data, into, counts, NO_COUNTS, 0, op);
    }

    @Override
    public void scan(Span data, Op op) {
        run(Collective.SCAN, data, Span.EMPTY, NO_COUNTS, NO_COUNTS, 0, op);
    }

    @Override
    public Request iscan(Span data, Op op) {
        return start(Collective.SCAN, data, Span.EMPTY, NO_COUNTS, NO_COUNTS, 0, op);
    }

    @Override
    public void exscan(Span data, Op op) {
        run(Collective.EXSCAN, data, Span.EMPTY, NO_COUNTS, NO_COUNTS, 0, op);
    }

    @Override
    public Request iexscan(Span data, Op op) {
        return start(Collective.EXSCAN, data, Span.EMPTY, NO_COUNTS, NO_COUNTS, 0, op);
    }

    @Override
    public void shift(Span data, Span into, int distance) {
        run(Collective.SHIFT, data, into, NO_COUNTS, NO_COUNTS, distance, Op.SUM);
    }

    @Override
    public Request ishift(Span data, Span into, int distance) {
        return start(Collective.SHIFT, data, into, NO_COUNTS, NO_COUNTS, distance, Op.SUM);
    }

    @Override
    public void swap(Span data, Span into, int partner) {
        run(Collective.SWAP, data, into, NO_COUNTS, NO_COUNTS, partner, Op.SUM);
    }

    @Override
    public Request iswap(Span data, Span into, int partner) {
        return start(Collective.SWAP, data, into, NO_COUNTS, NO_COUNTS, partner, Op.SUM);
    }

    private Span atRoot(@Nullable Span span, int root) {
        return rank() == root ? requireNonNull(span, "the root needs both spans") : Span.EMPTY;
    }

    private int[] atRoot(int @Nullable [] counts, int root) {
        return rank() == root ? requireNonNull(counts, "the root needs the counts") : NO_COUNTS;
    }
}
