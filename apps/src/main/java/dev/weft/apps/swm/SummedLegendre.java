package dev.weft.apps.swm;

import dev.weft.message.Communicator;
import dev.weft.message.Op;
import dev.weft.message.Span;
import dev.weft.message.algorithm.Algorithm;

/** Partial sums over this worker's latitudes, then a sum over the column. The inverse needs no messages. */
final class SummedLegendre implements LegendreStage {
    private final Segment segment;
    private final Communicator column;
    private final Stopwatch stopwatch;
    private final double[] products;
    private final double[] tendencies;

    SummedLegendre(Workspace space, Communicator column) {
        Decomposition decomposition = space.share.decomposition;
        this.column = column.with(Algorithm.named(decomposition.legendre().name()));
        segment = space.segment(space.share.own);
        stopwatch = space.stopwatch;
        products = segment.newArray();
        tendencies = segment.newArray();
    }

    @Override
    public void synthesize(double[] state) {
        segment.synthesize(state);
    }

    @Override
    public double[] analyse() {
        segment.analyse(products, tendencies);
        column.allreduce(Span.of(tendencies, segment.payloadStart(), segment.payloadLength()), Op.SUM);
        stopwatch.lap(Phase.LEGENDRE_EXCHANGE);
        return tendencies;
    }
}
