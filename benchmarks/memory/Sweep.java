import dev.weft.Weft;
import dev.weft.memory.DoubleView;
import dev.weft.memory.Layout;
import dev.weft.memory.SharedDoubles;
import dev.weft.message.Communicator;
import dev.weft.message.Request;
import dev.weft.message.Span;
import dev.weft.team.Cluster;
import dev.weft.team.Team;
import dev.weft.team.ThreadPrivate;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.DoubleSupplier;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** The 5-point sweep, on one thread a node. Each argument is a size and styles to interleave: 2048:views,messages. */
public class Sweep {
    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;

    private record Contestant(Runnable batch, DoubleSupplier checksum) {}

    public static void main(String[] arguments) {
        Weft.run(cluster -> {
            // Large grids pass too few barriers for the compiler to get to them.
            for (String style : arguments[0].split(":")[1].split(",")) {
                contestant(cluster, style, 128, 12_000).batch().run();
            }
        });
        for (String argument : arguments) {
            int n = Integer.parseInt(argument.split(":")[0]);
            int steps = 2 * (1 + 20_000_000 / n / n);
            Weft.run(cluster -> {
                Map<String, Runnable> batches = new LinkedHashMap<>();
                Map<String, DoubleSupplier> checksums = new LinkedHashMap<>();
                for (String style : argument.split(":")[1].split(",")) {
                    Contestant contestant = contestant(cluster, style, n, steps);
                    batches.put(style + n, contestant.batch());
                    checksums.put(style + n + ".sum", contestant.checksum());
                }
                // The checksums are taken after as many steps as C makes.
                Batches.interleave(batches, false, steps);
                checksums.forEach((key, checksum) -> Batches.print(key, checksum.getAsDouble()));
                Batches.warmUp(batches.values());
                Batches.interleave(batches, true, steps);
            });
        }
    }

    private static Contestant contestant(Cluster cluster, String style, int n, int steps) {
        return style.equals("messages") ? messages(cluster, n, steps) : memory(cluster, style, n, steps);
    }

    private static double initial(long index) {
        return index * 7919 % 1009;
    }

    private static Contestant memory(Cluster cluster, String style, int n, int steps) {
        Layout layout = style.equals("misplaced") ? Layout.of(n, n).homedOn(0) : Layout.of(n, n);
        SharedDoubles a = cluster.doubles(layout);
        SharedDoubles b = cluster.doubles(layout);
        cluster.parallelFor(0, a.length(), i -> {
            a.set(i, initial(i));
            b.set(i, initial(i));
        });
        Runnable regions = () -> {
            for (int step = 0; step < steps; step += 2) {
                cluster.parallelFor(1, n - 1, row -> relax(a, b, row, n));
                cluster.parallelFor(1, n - 1, row -> relax(b, a, row, n));
            }
        };
        Runnable oneRegion = () -> cluster.parallel(team -> {
            for (int step = 0; step < steps; step += 2) {
                step(team, style, a, b, n);
                step(team, style, b, a, n);
            }
        });
        return new Contestant(
                style.equals("regions") ? regions : oneRegion,
                () -> cluster.sum(n, a.length() - n, i -> a.get(i) * a.get(i)));
    }

    private static void step(Team team, String style, SharedDoubles from, SharedDoubles to, int n) {
        switch (style) {
            case "elements" -> team.forEach(1, n - 1, row -> relaxElements(from, to, row, n));
            case "vectors" ->
                team.forRange(1, n - 1, (first, end) -> relaxBlock(from, to, first, (int) (end - first), n));
            default -> team.forEach(1, n - 1, row -> relax(from, to, row, n));
        }
    }

    private static void relax(SharedDoubles from, SharedDoubles to, long row, int n) {
        DoubleView above = from.read((row - 1) * n, n);
        DoubleView here = from.read(row * n, n);
        DoubleView below = from.read((row + 1) * n, n);
        DoubleView next = to.write(row * n, n);
        for (int j = 1; j < n - 1; j++) {
            next.set(j, 0.25 * (above.get(j) + below.get(j) + here.get(j - 1) + here.get(j + 1)));
        }
    }

    private static void relaxElements(SharedDoubles from, SharedDoubles to, long row, int n) {
        for (int j = 1; j < n - 1; j++) {
            long i = row * n + j;
            to.set(i, 0.25 * (from.get(i - n) + from.get(i + n) + from.get(i - 1) + from.get(i + 1)));
        }
    }

    /** One view of each grid serves all of a thread's rows. */
    private static void relaxBlock(SharedDoubles from, SharedDoubles to, long first, int rows, int n) {
        MemorySegment source = from.read((first - 1) * n, (rows + 2) * n).segment();
        MemorySegment target = to.write(first * n, rows * n).segment();
        for (long row = 0; row < rows; row++) {
            relaxVectors(source.asSlice(8 * row * n, 24L * n), target.asSlice(8 * row * n, 8L * n), n);
        }
    }

    /** The first and the last vector overlap their neighbours, so that those between are aligned. */
    private static void relaxVectors(MemorySegment rows, MemorySegment next, int n) {
        int last = n - 1 - SPECIES.length();
        relaxVector(rows, next, 8, 8L * n);
        for (int j = SPECIES.length(); j < last; j += SPECIES.length()) {
            relaxVector(rows, next, 8L * j, 8L * n);
        }
        relaxVector(rows, next, 8L * last, 8L * n);
    }

    private static void relaxVector(MemorySegment rows, MemorySegment next, long at, long row) {
        ByteOrder order = ByteOrder.nativeOrder();
        DoubleVector.fromMemorySegment(SPECIES, rows, at, order)
                .add(DoubleVector.fromMemorySegment(SPECIES, rows, at + 2 * row, order))
                .add(DoubleVector.fromMemorySegment(SPECIES, rows, at + row - 8, order))
                .add(DoubleVector.fromMemorySegment(SPECIES, rows, at + row + 8, order))
                .mul(0.25)
                .intoMemorySegment(next, at, order);
    }

    /** Plain arrays and halo messages. A region only starts each batch. */
    private static Contestant messages(Cluster cluster, int n, int steps) {
        ThreadPrivate<double[][][]> strips = cluster.threadPrivate(() -> new double[0][][]);
        SharedDoubles total = cluster.doubles(1);
        cluster.parallel(team -> strips.set(strip(team.world(), n)));
        return new Contestant(
                () -> cluster.parallel(team -> exchangeAndRelax(team.world(), strips.get(), n, steps)), () -> {
                    cluster.parallel(team -> {
                        double[][] rows = strips.get()[0];
                        total.getAndAdd(
                                0,
                                Arrays.stream(rows, 1, rows.length - 1)
                                        .flatMapToDouble(Arrays::stream)
                                        .map(value -> value * value)
                                        .sum());
                    });
                    return total.get(0);
                });
    }

    private static double[][][] strip(Communicator world, int n) {
        int first = 1 + (n - 2) * world.rank() / world.size();
        int rows = 1 + (n - 2) * (world.rank() + 1) / world.size() - first;
        double[][][] grids = new double[2][rows + 2][n];
        for (int i = 0; i < rows + 2; i++) {
            for (int j = 0; j < n; j++) {
                grids[0][i][j] = initial((long) (first - 1 + i) * n + j);
                grids[1][i][j] = grids[0][i][j];
            }
        }
        return grids;
    }

    private static void exchangeAndRelax(Communicator world, double[][][] grids, int n, int steps) {
        int rows = grids[0].length - 2;
        int up = world.rank() > 0 ? world.rank() - 1 : Communicator.NULL_RANK;
        int down = world.rank() < world.size() - 1 ? world.rank() + 1 : Communicator.NULL_RANK;
        for (int step = 0; step < steps; step++) {
            double[][] from = grids[step % 2];
            Request.awaitAll(
                    world.irecv(Span.of(from[0]), up, 0),
                    world.irecv(Span.of(from[rows + 1]), down, 0),
                    world.isend(Span.of(from[1]), up, 0),
                    world.isend(Span.of(from[rows]), down, 0));
            for (int i = 1; i <= rows; i++) {
                relax(from[i - 1], from[i], from[i + 1], grids[1 - step % 2][i], n);
            }
        }
    }

    private static void relax(double[] above, double[] here, double[] below, double[] next, int n) {
        for (int j = 1; j < n - 1; j++) {
            next[j] = 0.25 * (above[j] + below[j] + here[j - 1] + here[j + 1]);
        }
    }
}
