package dev.weft.apps.swm;

import dev.weft.memory.Layout;
import dev.weft.memory.SharedDoubles;
import dev.weft.team.Cluster;
import java.io.Serializable;
import java.util.List;

/**
 * The Legendre stage on shared arrays. Each thread has some latitudes and owns one segment of the wavenumbers. All read
 * every segment's coefficients; each writes its partial sums for every segment, and adds up those for its own.
 */
final class SharedLegendre implements LegendreStage {
    /** Blocks that start on a page have one writer to a page. */
    private static final int PAGE = 512;

    private final int id;
    private final Stopwatch stopwatch;
    private final List<Segment> segments;
    private final Blocks shared;
    private final Runnable barrier;
    private final int start;
    private final int count;
    private final double[] products;
    private final double[] other;
    private final double[] tendencies;

    /**
     * @param state as [owner][coefficient]
     * @param sums as [writer][how far ahead the owner is, less one][coefficient]
     */
    record Blocks(SharedDoubles state, SharedDoubles sums) implements Serializable {
        static Blocks allocate(Cluster cluster, Share any) {
            int threads = cluster.teamSize();
            long block = Math.ceilDiv(Slots.PROGNOSTIC * 2L * any.levels * any.own.rowLength(), PAGE) * PAGE;
            return new Blocks(
                    cluster.doubles(Layout.of(threads, block).named("state")),
                    cluster.doubles(
                            Layout.of(threads, Math.max(1, threads - 1), block).named("partial sums")));
        }
    }

    SharedLegendre(Workspace space, Blocks shared, Runnable barrier) {
        id = space.share.y;
        stopwatch = space.stopwatch;
        segments = space.segments();
        this.shared = shared;
        this.barrier = barrier;
        Segment own = segments.get(id);
        start = own.payloadStart();
        count = own.payloadLength();
        products = own.newArray();
        other = own.newArray();
        tendencies = own.newArray();
    }

    private int ahead(int distance) {
        return Math.floorMod(id + distance, segments.size());
    }

    @Override
    public void synthesize(double[] state) {
        if (segments.size() > 1) {
            shared.state.copyFrom(state, start, count, shared.state.index(id, 0));
            stopwatch.lap(Phase.LEGENDRE_EXCHANGE);
        }
        segments.get(id).synthesize(state);
        barrier.run();
        for (int k = 1; k < segments.size(); k++) {
            shared.state.copyTo(other, start, count, shared.state.index(ahead(k), 0));
            stopwatch.lap(Phase.LEGENDRE_EXCHANGE);
            segments.get(ahead(k)).synthesize(other);
        }
    }

    @Override
    public double[] analyse() {
        for (int k = 1; k < segments.size(); k++) {
            segments.get(ahead(k)).analyse(products, other);
            shared.sums.copyFrom(other, start, count, shared.sums.index(id, k - 1, 0));
            stopwatch.lap(Phase.LEGENDRE_EXCHANGE);
        }
        segments.get(id).analyse(products, tendencies);
        barrier.run();
        for (int k = 1; k < segments.size(); k++) {
            shared.sums.copyTo(other, start, count, shared.sums.index(ahead(-k), k - 1, 0));
            Segment.add(other, tendencies, start, count);
        }
        stopwatch.lap(Phase.LEGENDRE_EXCHANGE);
        return tendencies;
    }
}
