package dev.weft.apps.swm;

import static java.util.Objects.requireNonNull;

import dev.weft.memory.Layout;
import dev.weft.memory.SharedDoubles;
import dev.weft.team.Cluster;
import dev.weft.team.Team;
import dev.weft.team.TeamBody;
import dev.weft.team.ThreadPrivate;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The shared-memory style, as the serial part of the program sees it. Each call is one parallel region. */
final class MemorySolver implements Solver {
    private final Cluster cluster;
    private final Problem problem;
    private final List<Share> shares;
    private final SharedLegendre.Blocks shared;
    /** A row for each thread, through which states and results pass. */
    private final SharedDoubles trays;

    private final ThreadPrivate<Seat> seats;

    /** What a thread keeps from region to region. */
    private static final class Seat {
        private @Nullable Team team;
        private @Nullable Stepper stepper;

        Stepper in(Team region) {
            team = region;
            return requireNonNull(stepper);
        }

        void barrier() {
            requireNonNull(team).barrier();
        }
    }

    MemorySolver(Cluster cluster, Problem problem) {
        this.cluster = cluster;
        this.problem = problem;
        shares = IntStream.range(0, cluster.teamSize())
                .mapToObj(id -> shareOf(problem, id, cluster.teamSize()))
                .toList();
        shared = SharedLegendre.Blocks.allocate(cluster, shares.getFirst());
        trays = cluster.doubles(Layout.of(
                        shares.size(),
                        shares.stream().mapToInt(Share::packedLength).reduce(Phase.values().length, Math::max))
                .named("trays"));
        seats = cluster.threadPrivate(Seat::new);
    }

    private static Share shareOf(Problem problem, int id, int threads) {
        return new Share(problem, Decomposition.of(1, threads), id);
    }

    @Override
    public void load(@Nullable State state) {
        for (int id = 0; id < shares.size(); id++) {
            trays.copyFrom(shares.get(id).pack(requireNonNull(state)), trays.index(id, 0));
        }
        cluster.parallel(loading(problem, shared, trays, seats));
    }

    private static TeamBody loading(
            Problem problem, SharedLegendre.Blocks shared, SharedDoubles trays, ThreadPrivate<Seat> seats) {
        return team -> {
            Seat seat = seats.get();
            Workspace space = new Workspace(shareOf(problem, team.id(), team.size()));
            seat.stepper =
                    new Stepper(space, new LocalFourier(space), new SharedLegendre(space, shared, seat::barrier));
            seat.in(team).leapfrog.load(read(trays, team.id(), space.share.packedLength()));
        };
    }

    @Override
    public boolean advance(long from, long to) {
        cluster.parallel(advancing(from, to, trays, seats));
        return IntStream.range(0, shares.size()).allMatch(id -> trays.get(trays.index(id, 0)) == 0);
    }

    private static TeamBody advancing(long from, long to, SharedDoubles trays, ThreadPrivate<Seat> seats) {
        return team -> trays.set(trays.index(team.id(), 0), seats.get().in(team).advance(from, to) ? 0 : 1);
    }

    @Override
    public void collect(@Nullable State blank) {
        cluster.parallel(reporting(stepper -> stepper.leapfrog.save(), trays, seats));
        for (int id = 0; id < shares.size(); id++) {
            shares.get(id).unpack(read(trays, id, shares.get(id).savedLength()), requireNonNull(blank));
        }
    }

    @Override
    public double[] seconds() {
        cluster.parallel(reporting(stepper -> stepper.stopwatch.seconds(), trays, seats));
        return IntStream.range(0, Phase.values().length)
                .mapToDouble(phase -> IntStream.range(0, shares.size())
                        .mapToDouble(id -> trays.get(trays.index(id, phase)))
                        .average()
                        .orElseThrow())
                .toArray();
    }

    private interface Report extends Serializable {
        double[] of(Stepper stepper);
    }

    private static TeamBody reporting(Report report, SharedDoubles trays, ThreadPrivate<Seat> seats) {
        return team -> trays.copyFrom(report.of(seats.get().in(team)), trays.index(team.id(), 0));
    }

    private static double[] read(SharedDoubles trays, int id, int count) {
        double[] values = new double[count];
        trays.copyTo(values, trays.index(id, 0));
        return values;
    }

    void close() {
        cluster.parallel(leaving(seats));
        trays.close();
        shared.state().close();
        shared.sums().close();
    }

    private static TeamBody leaving(ThreadPrivate<Seat> seats) {
        return _ -> seats.set(new Seat());
    }
}
