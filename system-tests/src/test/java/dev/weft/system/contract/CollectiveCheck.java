package dev.weft.system.contract;

import static dev.weft.system.contract.Contract.pattern;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.engine.Collective;
import dev.weft.message.Communicator;
import dev.weft.message.Op;
import dev.weft.message.Request;
import dev.weft.message.Span;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.IntStream;

/** Runs one collective, and compares this rank's buffers with a result worked out serially. */
public record CollectiveCheck(Collective kind, int count, int root, boolean blocking, boolean commutative) {
    /** Composes the maps x to a x + b, each held as a pair: associative, and not commutative. */
    private static final Op COMPOSE = Op.of(2, false, (left, right) -> {
        for (long k = 0; k < right.count(); k += 2) {
            compose(left.slice(k, 2).segment(), right.slice(k, 2).segment());
        }
    });

    private static void compose(MemorySegment left, MemorySegment right) {
        long factor = right.get(JAVA_LONG, 0);
        right.set(JAVA_LONG, 8, factor * left.get(JAVA_LONG, 8) + right.get(JAVA_LONG, 8));
        right.set(JAVA_LONG, 0, factor * left.get(JAVA_LONG, 0));
    }

    /** The count is in pairs of elements. */
    public void run(Communicator ranks) {
        int rank = ranks.rank();
        int size = ranks.size();
        int[] counts = IntStream.range(0, size).map(to -> block(rank, to)).toArray();
        int[] intoCounts =
                IntStream.range(0, size).map(from -> block(from, rank)).toArray();
        long[] data = data(rank, size);
        long[] expected = expectedInto(rank, size);
        long[] into = new long[expected.length];
        if (blocking) {
            call(ranks, Span.of(data), Span.of(into), counts, intoCounts);
        } else {
            start(ranks, Span.of(data), Span.of(into), counts, intoCounts).await();
        }
        assertThat(Arrays.mismatch(into, expected))
                .as("the result of %s on rank %d of %d", this, rank, size)
                .isEqualTo(-1);
        assertThat(Arrays.mismatch(data, expectedData(rank, size)))
                .as("the data of %s on rank %d of %d", this, rank, size)
                .isEqualTo(-1);
    }

    private int block(int from, int to) {
        return 2
                * count
                * switch (kind) {
                    case GATHERV, ALLGATHERV -> (from + 1) % 3;
                    case SCATTERV, REDUCE_SCATTER -> (to + 1) % 3;
                    case ALLTOALLV -> (from + 2 * to + 1) % 3;
                    default -> 1;
                };
    }

    private boolean deals() {
        return Set.of(
                        Collective.SCATTER,
                        Collective.SCATTERV,
                        Collective.ALLTOALL,
                        Collective.ALLTOALLV,
                        Collective.REDUCE_SCATTER)
                .contains(kind);
    }

    private int start(int from, int to) {
        return deals()
                ? IntStream.range(0, to).map(before -> block(from, before)).sum()
                : 0;
    }

    private long[] data(int rank, int size) {
        return pattern(2 * rank, deals() ? start(rank, size) : block(rank, 0));
    }

    private long[] part(long[] data, int from, int to) {
        return Arrays.copyOfRange(data, start(from, to), start(from, to) + block(from, to));
    }

    private long[] expectedInto(int rank, int size) {
        IntStream sources = switch (kind) {
            case GATHER, GATHERV -> IntStream.range(0, rank == root ? size : 0);
            case ALLGATHER, ALLGATHERV, ALLTOALL, ALLTOALLV -> IntStream.range(0, size);
            case SCATTER, SCATTERV -> IntStream.of(root);
            case SHIFT -> IntStream.of(Math.floorMod(rank - root, size));
            case SWAP -> IntStream.of(Math.floorMod(root - rank, size));
            default -> IntStream.empty();
        };
        return kind == Collective.REDUCE_SCATTER
                ? part(reduction(size, size), 0, rank)
                : sources.boxed()
                        .flatMapToLong(from -> Arrays.stream(part(data(from, size), from, rank)))
                        .toArray();
    }

    private long[] expectedData(int rank, int size) {
        return switch (kind) {
            case BCAST -> data(root, size);
            case REDUCE -> rank == root ? reduction(size, size) : data(rank, size);
            case ALLREDUCE -> reduction(size, size);
            case SCAN -> reduction(rank + 1, size);
            case EXSCAN -> reduction(rank, size);
            default -> data(rank, size);
        };
    }

    private long[] reduction(int below, int size) {
        long[] total = data(0, size);
        for (int rank = 1; rank < below; rank++) {
            long[] next = data(rank, size);
            for (int k = 0; k < total.length; k += 2) {
                total[k + 1] = (commutative ? 1 : next[k]) * total[k + 1] + next[k + 1];
                total[k] = commutative ? total[k] + next[k] : total[k] * next[k];
            }
        }
        return total;
    }

    private void call(Communicator ranks, Span data, Span into, int[] counts, int[] intoCounts) {
        Op op = commutative ? Op.SUM : COMPOSE;
        boolean atRoot = ranks.rank() == root;
        switch (kind) {
            case BARRIER -> ranks.barrier();
            case BCAST -> ranks.bcast(data, root);
            case REDUCE -> ranks.reduce(data, op, root);
            case ALLREDUCE -> ranks.allreduce(data, op);
            case GATHER -> ranks.gather(data, atRoot ? into : null, root);
            case GATHERV -> ranks.gatherv(data, into, atRoot ? intoCounts : null, root);
            case SCATTER -> ranks.scatter(atRoot ? data : null, into, root);
            case SCATTERV -> ranks.scatterv(data, counts, into, root);
            case ALLGATHER -> ranks.allgather(data, into);
            case ALLGATHERV -> ranks.allgatherv(data, into, intoCounts);
            case ALLTOALL -> ranks.alltoall(data, into);
            case ALLTOALLV -> ranks.alltoallv(data, counts, into, intoCounts);
            case REDUCE_SCATTER -> ranks.reduceScatter(data, counts, into, op);
            case SCAN -> ranks.scan(data, op);
            case EXSCAN -> ranks.exscan(data, op);
            case SHIFT -> ranks.shift(data, into, root);
            case SWAP -> ranks.swap(data, into, Math.floorMod(root - ranks.rank(), ranks.size()));
        }
    }

    private Request start(Communicator ranks, Span data, Span into, int[] counts, int[] intoCounts) {
        Op op = commutative ? Op.SUM : COMPOSE;
        return switch (kind) {
            case BARRIER -> ranks.ibarrier();
            case BCAST -> ranks.ibcast(data, root);
            case REDUCE -> ranks.ireduce(data, op, root);
            case ALLREDUCE -> ranks.iallreduce(data, op);
            case GATHER -> ranks.igather(data, into, root);
            case GATHERV -> ranks.igatherv(data, into, intoCounts, root);
            case SCATTER -> ranks.iscatter(data, into, root);
            case SCATTERV -> ranks.iscatterv(data, counts, into, root);
            case ALLGATHER -> ranks.iallgather(data, into);
            case ALLGATHERV -> ranks.iallgatherv(data, into, intoCounts);
            case ALLTOALL -> ranks.ialltoall(data, into);
            case ALLTOALLV -> ranks.ialltoallv(data, counts, into, intoCounts);
            case REDUCE_SCATTER -> ranks.ireduceScatter(data, counts, into, op);
            case SCAN -> ranks.iscan(data, op);
            case EXSCAN -> ranks.iexscan(data, op);
            case SHIFT -> ranks.ishift(data, into, root);
            case SWAP -> ranks.iswap(data, into, Math.floorMod(root - ranks.rank(), ranks.size()));
        };
    }
}
