package dev.weft.apps.swm;

import dev.weft.message.Communicator;
import dev.weft.message.Op;
import dev.weft.message.Span;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One rank of the message-passing style. Rank 0 leads. */
final class MessageSolver implements Solver {
    private static final int TAG = 0;

    private final Communicator world;

    private final Share share;
    private final Stepper stepper;

    MessageSolver(ProcessGrid grid, Problem problem, Decomposition decomposition) {
        grid.check(problem, decomposition);
        world = grid.world;
        ShallowWater.checkMemory(problem, world.size());
        share = new Share(problem, decomposition, world.rank());

        Workspace space = new Workspace(share);
        stepper = new Stepper(
                space,
                fourier(space, grid.row.with(decomposition.fourierProtocol())),
                legendre(space, grid.column.with(decomposition.legendreProtocol())));
    }

    private static FourierStage fourier(Workspace space, Communicator row) {
        if (row.size() == 1) {
            return new LocalFourier(space);
        }
        return space.share.decomposition.fourier().isTranspose()
                ? new TransposedFourier(space, row)
                : new DistributedFourier(space, row);
    }

    private static LegendreStage legendre(Workspace space, Communicator column) {
        LegendreAlgorithm algorithm = space.share.decomposition.legendre();
        // A ring of one sends nothing, and copies nothing.
        if (column.size() == 1 || algorithm == LegendreAlgorithm.RINGPIPE) {
            return new RingLegendre(space, column);
        }
        return algorithm.isSum() ? new SummedLegendre(space, column) : new TransposedLegendre(space, column);
    }

    @Override
    public void load(@Nullable State state) {
        if (state == null) {
            double[] packed = new double[share.packedLength()];
            world.recv(Span.of(packed), 0, TAG);
            stepper.leapfrog.load(packed);
        } else {
            for (int rank = 1; rank < world.size(); rank++) {
                world.send(Span.of(shareOf(rank).pack(state)), rank, TAG);
            }
            stepper.leapfrog.load(share.pack(state));
        }
    }

    private Share shareOf(int rank) {
        return new Share(share.problem, share.decomposition, rank);
    }

    @Override
    public boolean advance(long from, long to) {
        // No rank's clock runs while the leader is still handing out a state or writing one.
        world.barrier();
        int[] unsound = {stepper.advance(from, to) ? 0 : 1};
        world.allreduce(Span.of(unsound), Op.MAX);
        return unsound[0] == 0;
    }

    @Override
    public void collect(@Nullable State blank) {
        if (blank != null) {
            share.unpack(stepper.leapfrog.save(), blank);
            for (int rank = 1; rank < world.size(); rank++) {
                Share theirs = shareOf(rank);
                if (theirs.isOriginal()) {
                    double[] saved = new double[theirs.savedLength()];
                    world.recv(Span.of(saved), rank, TAG);
                    theirs.unpack(saved, blank);
                }
            }
        } else if (share.isOriginal()) {
            world.send(Span.of(stepper.leapfrog.save()), 0, TAG);
        }
    }

    @Override
    public double[] seconds() {
        double[] sums = stepper.stopwatch.seconds();
        world.allreduce(Span.of(sums), Op.SUM);
        return Arrays.stream(sums).map(sum -> sum / world.size()).toArray();
    }
}
