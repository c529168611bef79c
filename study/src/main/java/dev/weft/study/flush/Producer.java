package dev.weft.study.flush;

import dev.weft.Weft;
import dev.weft.apps.kernels.Rows;
import dev.weft.apps.kernels.Share;
import dev.weft.apps.kernels.laplace.Laplace;
import dev.weft.apps.kernels.laplace.Stencil;
import dev.weft.memory.Layout;
import dev.weft.memory.SharedDoubles;
import dev.weft.memory.SharedLongs;
import dev.weft.study.scaling.Sample;
import dev.weft.team.Cluster;
import dev.weft.team.Team;
import dev.weft.trace.Counter;
import dev.weft.trace.NodeStats;
import java.io.Serializable;
import java.util.List;

/** One job of {@link FlushStudy}: node 0 sweeps a grid and then raises a flag, on which the other nodes spin. */
public record Producer(Consumers consumers, int size, int sweeps) implements Serializable {
    private static final double TOP_EDGE = 100;
    /** Enough for the JIT to compile the sweep. */
    private static final int WARM_UP_CELLS = 1 << 24;

    /** The arguments are the components, in order. */
    public static void main(String[] arguments) {
        Producer producer = new Producer(
                Consumers.valueOf(arguments[0]), Integer.parseInt(arguments[1]), Integer.parseInt(arguments[2]));
        Weft.run(cluster -> producer.run(cluster).print());
    }

    List<String> arguments() {
        return List.of(consumers.name(), String.valueOf(size), String.valueOf(sweeps));
    }

    Sample run(Cluster cluster) {
        Layout layout = Layout.of(size, size).homedOn(0);
        SharedDoubles[] grids = {
            Laplace.allocate(cluster, layout.named("even")), Laplace.allocate(cluster, layout.named("odd"))
        };
        SharedLongs flag = cluster.longs(Layout.of(1).homedOn(0).named("flag"));
        SharedDoubles seconds = cluster.doubles(Layout.of(1).homedOn(0).named("seconds"));
        for (SharedDoubles grid : grids) {
            grid.fill(0, size, TOP_EDGE);
        }
        // This also touches every page, and spreads the heat to the cell that the consumers read.
        cluster.parallel(team ->
                team.master(() -> sweep(team, grids, Math.clamp(WARM_UP_CELLS / size / size, 2, 1000))));

        List<NodeStats> before = cluster.stats();
        cluster.parallel(team -> {
            if (team.id() == 0) {
                long start = System.nanoTime();
                sweep(team, grids, sweeps);
                team.flush();
                flag.set(0, 1);
                team.flush();
                seconds.set(0, (System.nanoTime() - start) / 1e9);
            } else if (consumers != Consumers.NONE) {
                consume(team, flag, grids[0]);
            }
        });
        List<NodeStats> after = cluster.stats();
        return Sample.of(seconds.get(0), before, after)
                .with(
                        FlushStudy.REQUESTS,
                        atProducer(after, Counter.FETCHES_SERVED) - atProducer(before, Counter.FETCHES_SERVED))
                .with(
                        FlushStudy.MESSAGES,
                        atProducer(after, Counter.MESSAGES_RECEIVED) - atProducer(before, Counter.MESSAGES_RECEIVED));
    }

    private static double atProducer(List<NodeStats> stats, Counter counter) {
        return (double) stats.getFirst().total().get(counter);
    }

    private void sweep(Team team, SharedDoubles[] grids, int count) {
        for (int step = 0; step < count; step++) {
            Stencil.sweep(
                    new Rows.Shared(team, grids[step % 2], size),
                    new Rows.Shared(team, grids[1 - step % 2], size),
                    new Share(1, size - 1),
                    size);
            team.flush(grids); // ends the sweep's views
        }
    }

    private void consume(Team team, SharedLongs flag, SharedDoubles grid) {
        do {
            team.flush();
            if (consumers == Consumers.REFRESH) {
                flag.drop(0, 1);
            }
        } while (flag.get(0) == 0);
        team.flush();
        double belowEdge = grid.get(grid.index(1, size / 2));
        if (!(belowEdge >= TOP_EDGE / 4)) {
            throw new IllegalStateException("a consumer read " + belowEdge + " next to the hot edge");
        }
    }
}
