package dev.weft.study.bench;

import dev.weft.engine.Collective;
import dev.weft.message.Communicator;
import dev.weft.message.Op;
import dev.weft.message.Span;
import java.util.Arrays;
import java.util.stream.IntStream;

/** One collective on doubles. The root moves on with each call, or it would run ahead and the time would be that of a pipeline. */
final class CollectiveWorkload implements Workload {
    private static final int LINE = Payload.LINE_BYTES / Double.BYTES;
    /** Each root has its own schedule, and a communicator keeps only so many. */
    private static final int MOST_ROOTS = 8;

    private final Collective kind;
    private final Communicator ranks;
    private final Payload payload;
    private final int count;
    private final int[] counts;
    private final int roots;
    private final int partner;
    private final double[] data;
    private final double[] into;
    private final Span dataSpan;
    private final Span intoSpan;
    private int turn;
    /** Carries what was read into what is written next, so that the reading cannot be compiled away. */
    private double seen;

    CollectiveWorkload(Collective kind, Communicator ranks, int count, Payload payload) {
        this(
                kind,
                ranks,
                count,
                payload,
                new double
                        [count
                                * switch (kind) {
                                    case SCATTER, SCATTERV, ALLTOALL, ALLTOALLV, REDUCE_SCATTER -> ranks.size();
                                    default -> 1;
                                }],
                new double
                        [count
                                * switch (kind) {
                                    case GATHER, GATHERV, ALLGATHER, ALLGATHERV, ALLTOALL, ALLTOALLV -> ranks.size();
                                    case SCATTER, SCATTERV, REDUCE_SCATTER, SHIFT, SWAP -> 1;
                                    default -> 0;
                                }]);
    }

    private CollectiveWorkload(
            Collective kind, Communicator ranks, int count, Payload payload, double[] data, double[] into) {
        this.kind = kind;
        this.ranks = ranks;
        this.payload = payload;
        this.count = count;
        this.data = data;
        this.into = into;
        dataSpan = Span.of(data);
        intoSpan = Span.of(into);
        counts = IntStream.generate(() -> count).limit(ranks.size()).toArray();
        roots = Math.min(ranks.size(), MOST_ROOTS);
        partner = Math.min(ranks.rank() ^ 1, ranks.size() - 1);
    }

    /** The same arrays on another communicator. Where an array lies in memory changes its speed, so rivals share theirs. */
    CollectiveWorkload on(Communicator other) {
        return new CollectiveWorkload(kind, other, count, payload, data, into);
    }

    @Override
    public void run(int times) {
        for (int i = 0; i < times; i++) {
            int root = nextRoot();
            if (payload == Payload.TOUCHED && gives(root)) {
                for (int at = 0; at < data.length; at += LINE) {
                    data[at] = i + seen;
                }
            }
            call(root);
            if (payload == Payload.TOUCHED && gets(root)) {
                read(result());
            }
        }
    }

    private void read(double[] result) {
        long bits = 0;
        for (int at = 0; at < result.length; at += LINE) {
            bits ^= Double.doubleToRawLongBits(result[at]);
        }
        seen = (double) (bits & 1);
    }

    private int nextRoot() {
        turn = turn + 1 == roots ? 0 : turn + 1;
        return turn;
    }

    private boolean gives(int root) {
        return ranks.rank() == root || !kind.hasRoot() || !spreads();
    }

    private boolean gets(int root) {
        return ranks.rank() == root || !kind.hasRoot() || spreads();
    }

    private boolean spreads() {
        return kind == Collective.BCAST || kind == Collective.SCATTER || kind == Collective.SCATTERV;
    }

    private double[] result() {
        return into.length > 0 ? into : data;
    }

    private void call(int root) {
        switch (kind) {
            case BCAST -> ranks.bcast(dataSpan, root);
            case REDUCE -> ranks.reduce(dataSpan, Op.SUM, root);
            case ALLREDUCE -> ranks.allreduce(dataSpan, Op.SUM);
            case GATHER -> ranks.gather(dataSpan, intoSpan, root);
            case GATHERV -> ranks.gatherv(dataSpan, intoSpan, counts, root);
            case SCATTER -> ranks.scatter(dataSpan, intoSpan, root);
            case SCATTERV -> ranks.scatterv(dataSpan, counts, intoSpan, root);
            case ALLGATHER -> ranks.allgather(dataSpan, intoSpan);
            case ALLGATHERV -> ranks.allgatherv(dataSpan, intoSpan, counts);
            case ALLTOALL -> ranks.alltoall(dataSpan, intoSpan);
            case ALLTOALLV -> ranks.alltoallv(dataSpan, counts, intoSpan, counts);
            case REDUCE_SCATTER -> ranks.reduceScatter(dataSpan, counts, intoSpan, Op.SUM);
            case SCAN -> ranks.scan(dataSpan, Op.SUM);
            case EXSCAN -> ranks.exscan(dataSpan, Op.SUM);
            case SHIFT -> ranks.shift(dataSpan, intoSpan, 1);
            case SWAP -> ranks.swap(dataSpan, intoSpan, partner);
            default -> throw new IllegalArgumentException(kind + " moves no data");
        }
    }

    @Override
    public void check() {
        int root = nextRoot();
        Arrays.setAll(data, i -> value(ranks.rank(), i));
        Arrays.fill(into, Double.NaN);
        call(root);
        double[] result = result();
        for (int i = 0; i < result.length && gets(root); i++) {
            if (result[i] != expected(i, root)) {
                throw new IllegalStateException(kind + " of " + count + " doubles gave rank " + ranks.rank() + " "
                        + result[i] + " at " + i + ", not " + expected(i, root));
            }
        }
    }

    private double expected(int i, int root) {
        int rank = ranks.rank();
        return switch (kind) {
            case BCAST -> value(root, i);
            case REDUCE, ALLREDUCE -> sum(ranks.size(), i);
            case GATHER, GATHERV, ALLGATHER, ALLGATHERV -> value(i / count, i % count);
            case SCATTER, SCATTERV -> value(root, rank * count + i);
            case ALLTOALL, ALLTOALLV -> value(i / count, rank * count + i % count);
            case REDUCE_SCATTER -> sum(ranks.size(), rank * count + i);
            case SCAN -> sum(rank + 1, i);
            case EXSCAN -> sum(Math.max(rank, 1), i);
            case SHIFT -> value(Math.floorMod(rank - 1, ranks.size()), i);
            default -> value(partner, i);
        };
    }

    /** Whole numbers, so that sums are exact in any order, and no two alike. */
    private double value(int rank, int index) {
        return (index + 1.0) * ranks.size() + rank;
    }

    private double sum(int lowestRanks, int index) {
        return lowestRanks * (value(0, index) + (lowestRanks - 1) / 2.0);
    }
}
