package dev.weft.apps.swm;

import dev.weft.message.Communicator;
import dev.weft.message.Op;
import dev.weft.message.Span;
import dev.weft.message.algorithm.Algorithm;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** An all-to-all exchange that is repeated, with its buffers. */
final class Transpose {
    final double[] sent;
    final double[] received;

    private final Communicator ranks;
    private final boolean even;
    private final int[] sentCounts;
    private final int[] receivedCounts;

    /** Collective. The functions give the length of the block for each rank, and from each. */
    Transpose(Communicator ranks, Algorithm algorithm, IntUnaryOperator to, IntUnaryOperator from) {
        this.ranks = ranks.with(algorithm);
        sentCounts = IntStream.range(0, ranks.size()).map(to).toArray();
        receivedCounts = IntStream.range(0, ranks.size()).map(from).toArray();
        even = algorithm == Algorithm.LOGTRANS;
        if (even) {
            // It forwards others' blocks, so all are padded to the longest.
            int[] longest = {Arrays.stream(sentCounts).max().orElseThrow()};
            ranks.allreduce(Span.of(longest), Op.MAX);
            Arrays.fill(sentCounts, longest[0]);
            Arrays.fill(receivedCounts, longest[0]);
        }
        sent = new double[Arrays.stream(sentCounts).sum()];
        received = new double[Arrays.stream(receivedCounts).sum()];
    }

    /** Where each rank's block starts in {@link #sent}. The caller may advance them. */
    int[] sentStarts() {
        return starts(sentCounts);
    }

    int[] receivedStarts() {
        return starts(receivedCounts);
    }

    private static int[] starts(int[] counts) {
        int[] starts = new int[counts.length];
        for (int i = 1; i < counts.length; i++) {
            starts[i] = starts[i - 1] + counts[i - 1];
        }
        return starts;
    }

    void run() {
        if (even) {
            ranks.alltoall(Span.of(sent), Span.of(received));
        } else {
            ranks.alltoallv(Span.of(sent), sentCounts, Span.of(received), receivedCounts);
        }
    }
}
