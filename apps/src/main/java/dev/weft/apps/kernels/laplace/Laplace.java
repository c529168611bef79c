package dev.weft.apps.kernels.laplace;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.weft.BadInputException;
import dev.weft.apps.kernels.Check;
import dev.weft.apps.kernels.Crew;
import dev.weft.apps.kernels.Kernel;
import dev.weft.apps.kernels.Rows;
import dev.weft.apps.kernels.Share;
import dev.weft.memory.Layout;
import dev.weft.memory.Policy;
import dev.weft.memory.SharedDoubles;
import dev.weft.message.Communicator;
import dev.weft.team.Cluster;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * Jacobi sweeps for Laplace's equation on a square grid whose edge is fixed.
 *
 * <p>The grid starts as 1 + xy, which a sweep leaves as it is, plus a sine wave, which a sweep scales by a known
 * factor. So the result is known exactly. The wave is chosen to lose about half of its height over the run: one stale
 * row in one step then shows.
 */
public record Laplace(int size, int steps) implements Kernel {
    private static final int LARGEST = 1 << 20;
    /** Rounding stays below 1e-14 a step. */
    private static final double TOLERANCE = 1e-11;

    public Laplace {
        if (size < 3 || size > LARGEST) {
            throw new BadInputException("the grid's size must be from 3 to " + LARGEST + ", not " + size);
        }
        if (steps < 1) {
            throw new BadInputException("the number of steps must be at least 1, not " + steps);
        }
    }

    @Override
    public String name() {
        return "laplace";
    }

    @Override
    public String problem() {
        return size + " x " + size + " for " + steps + (steps == 1 ? " step" : " steps");
    }

    @Override
    public double operations() {
        return Stencil.OPERATIONS * Math.pow(size - 2, 2) * steps;
    }

    @Override
    public TeamWork withMemory(Cluster cluster) {
        Layout layout = Layout.of(size, size).policy(Policy.UPDATE);
        SharedDoubles even = allocate(cluster, layout.named("even"));
        SharedDoubles odd = allocate(cluster, layout.named("odd"));
        return (team, _) -> new Sweeps(
                Crew.of(team), _ -> new Rows[] {new Rows.Shared(team, even, size), new Rows.Shared(team, odd, size)});
    }

    /** Refuses a grid that is too large for the job as bad input, since the user chose its size. */
    public static SharedDoubles allocate(Cluster cluster, Layout layout) {
        try {
            return cluster.doubles(layout);
        } catch (IllegalArgumentException tooLarge) {
            throw new BadInputException(String.valueOf(tooLarge.getMessage()), tooLarge);
        }
    }

    @Override
    public Work withMessages(Communicator world, Arena arena) {
        long bytes = 2L * Double.BYTES * size * (Math.ceilDiv(size, world.size()) + 2);
        if (bytes > Runtime.getRuntime().maxMemory()) {
            throw new BadInputException("two grids of " + size + " x " + size + " need " + (bytes >> 20)
                    + " MiB on each rank, which has room for "
                    + (Runtime.getRuntime().maxMemory() >> 20)
                    + " MiB. Use more hosts, or raise the limit with -J-Xmx.");
        }
        return new Sweeps(Crew.of(world), band -> new Rows[] {
            new Rows.Private(world, arena, size, size, band, 1), new Rows.Private(world, arena, size, size, band, 1)
        });
    }

    @Override
    public List<Check> check(double[] figures) {
        double error = Math.sqrt(figures[0]) / (size - 2);
        return List.of(new Check("root mean square error", error, 0, error <= TOLERANCE));
    }

    private final class Sweeps implements Work {
        private final Crew crew;
        private final Share band;
        private final Rows[] grids;
        private final double[] wave = new double[size];
        private final double decay;

        Sweeps(Crew crew, Function<Share, Rows[]> allocate) {
            this.crew = crew;
            band = Share.ofAtLeast(1, 1, size - 1, crew.id(), crew.size());
            grids = allocate.apply(band);
            long halfWaves = Math.clamp(Math.round(size / (Math.PI * Math.sqrt(steps))), 1, size - 2);
            double angle = Math.PI * (double) halfWaves / (size - 1);
            Arrays.setAll(wave, i -> Math.sin(angle * i));
            decay = Math.cos(angle);
        }

        private double exact(int i, int j, double height) {
            return 1 + (double) i * j / size / size + height * wave[i] * wave[j];
        }

        @Override
        public void reset() {
            crew.barrier();
            int from = band.from() == 1 ? 0 : band.from();
            int to = band.to() == size - 1 && band.count() > 0 ? size : band.to();
            double[] row = new double[size];
            for (int i = from; i < to; i++) {
                for (int j = 0; j < size; j++) {
                    row[j] = exact(i, j, 1);
                }
                for (Rows grid : grids) {
                    grid.write(i, i + 1).copyFrom(MemorySegment.ofArray(row));
                }
            }
            grids[0].publish();
        }

        @Override
        public void rehearse() {
            sweep(2);
        }

        @Override
        public void run() {
            sweep(steps);
        }

        private void sweep(int count) {
            for (int step = 0; step < count; step++) {
                Rows target = grids[1 - step % 2];
                Stencil.sweep(grids[step % 2], target, band, size);
                target.publish();
            }
        }

        @Override
        public double[] figures() {
            double height = Math.pow(decay, steps);
            double[] squares = {0};
            for (int i = band.from(); i < band.to(); i++) {
                double[] row = grids[steps % 2].read(i, i + 1).toArray(JAVA_DOUBLE);
                for (int j = 1; j < size - 1; j++) {
                    squares[0] += Math.pow(row[j] - exact(i, j, height), 2);
                }
            }
            crew.sum(squares);
            return squares;
        }
    }
}
