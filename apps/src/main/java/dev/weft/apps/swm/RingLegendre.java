package dev.weft.apps.swm;

import dev.weft.message.Communicator;
import dev.weft.message.Request;
import dev.weft.message.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * ringpipe. Each segment's partial sums go round the column, growing, and end at its owner; for the inverse the owners'
 * coefficients go round. Under an overlapped protocol a segment goes in pieces, and each is added as it arrives.
 */
final class RingLegendre implements LegendreStage {
    private final Communicator column;
    private final Stopwatch stopwatch;
    private final boolean sendAhead;
    private final List<Segment> segments;
    private final double[] products;
    private final double[] incoming;
    /** One is sent while the other is filled. */
    private final double[][] buffers;

    private final int[] pieceStarts;
    private final List<Request> pending = new ArrayList<>();

    RingLegendre(Workspace space, Communicator column) {

        this.column = column;
        stopwatch = space.stopwatch;

        segments = space.segments();
        Segment any = segments.getFirst();
        products = any.newArray();
        incoming = any.newArray();
        buffers = new double[][] {any.newArray(), any.newArray()};
        Decomposition decomposition = space.share.decomposition;
        sendAhead = decomposition.sendAhead();
        int pieces = Decomposition.batches(decomposition.legendreProtocol());
        pieceStarts = IntStream.rangeClosed(0, pieces)
                .map(piece -> any.payloadStart() + piece * (any.payloadLength() / pieces))
                .toArray();
    }

    private Segment behind(int distance) {
        return segments.get(Math.floorMod(column.rank() - distance, column.size()));
    }

    @Override
    public void synthesize(double[] state) {
        double[] held = state;
        for (int k = 0; k < column.size() - 1; k++) {
            if (!sendAhead) {
                behind(k).synthesize(held);
            }
            shift(held, buffers[k % 2]);
            if (sendAhead) {
                behind(k).synthesize(held);
            }
            pending.forEach(Request::await);
            stopwatch.lap(Phase.LEGENDRE_EXCHANGE);
            held = buffers[k % 2];
        }
        behind(column.size() - 1).synthesize(held);
    }

    @Override
    public double[] analyse() {
        behind(1).analyse(products, buffers[0]);
        for (int k = 1; k < column.size(); k++) {
            double[] sums = buffers[k % 2];
            if (!sendAhead) {
                behind(k + 1).analyse(products, sums);
            }
            shift(buffers[1 - k % 2], incoming);
            if (sendAhead) {
                behind(k + 1).analyse(products, sums);
            }
            for (int piece = 0; piece < pieceStarts.length - 1; piece++) {
                if (!pending.isEmpty()) {
                    pending.get(piece).await();
                }
                Segment.add(incoming, sums, pieceStarts[piece], pieceLength(piece));
            }
            stopwatch.lap(Phase.LEGENDRE_EXCHANGE);
        }
        return buffers[(column.size() - 1) % 2];
    }

    private int pieceLength(int piece) {
        return pieceStarts[piece + 1] - pieceStarts[piece];
    }

    /** Leaves a request pending for each piece, or none if there is nothing to do meanwhile. */
    private void shift(double[] data, double[] into) {
        pending.clear();
        for (int piece = 0; piece < pieceStarts.length - 1; piece++) {
            Span sent = Span.of(data, pieceStarts[piece], pieceLength(piece));
            Span received = Span.of(into, pieceStarts[piece], pieceLength(piece));
            if (sendAhead || pieceStarts.length > 2) {
                pending.add(column.ishift(sent, received, 1));
            } else {
                column.shift(sent, received, 1);
            }
        }
        stopwatch.lap(Phase.LEGENDRE_EXCHANGE);
    }
}
