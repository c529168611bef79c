package dev.weft.message;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Ranks on a grid, in row-major order. A rank's neighbours are, for each dimension, the one below and then the one
 * above; past an edge that is not periodic lies {@link Communicator#NULL_RANK}.
 */
public final class Cartesian extends Topology {
    /** The two sides of a {@link Communicator#sendrecv} that moves data along a dimension. */
    public record Shift(int source, int destination) {}

    private final int[] dimensions;
    private final boolean[] periodic;
    private final boolean ownsCommunicator;

    private Cartesian(
            Communicator ranks, int[] dimensions, boolean[] periodic, int[] neighbors, boolean ownsCommunicator) {
        super(ranks, neighbors, neighbors);
        this.dimensions = dimensions;
        this.periodic = periodic;
        this.ownsCommunicator = ownsCommunicator;
    }

    static Cartesian of(Communicator ranks, int[] wanted, boolean[] periodic, boolean ownsCommunicator) {
        if (wanted.length != periodic.length) {
            throw new IllegalArgumentException(
                    wanted.length + " dimensions need as many periods, not " + periodic.length);
        }
        int[] dimensions = balance(ranks.size(), wanted);
        int[] neighbors = IntStream.range(0, 2 * dimensions.length)
                .map(i -> step(dimensions, periodic, ranks.rank(), i / 2, i % 2 == 0 ? -1 : 1))
                .toArray();
        return new Cartesian(ranks, dimensions, periodic.clone(), neighbors, ownsCommunicator);
    }

    /** Replaces the zeros by lengths as even as possible, largest first, so that the grid has so many ranks. */
    public static int[] balance(int ranks, int... wanted) {
        int rest = ranks;
        for (int length : wanted) {
            rest = length == 0 ? rest : length > 0 && rest % length == 0 ? rest / length : 0;
        }
        Deque<Integer> factors = new ArrayDeque<>();
        if (rest < 1
                || !factor(
                        rest,
                        Arrays.stream(wanted).filter(length -> length == 0).count(),
                        rest,
                        factors)) {
            throw new IllegalArgumentException(
                    "a grid of " + Arrays.toString(wanted) + " cannot have " + ranks + " ranks");
        }
        return Arrays.stream(wanted)
                .map(length -> length == 0 ? factors.pop() : length)
                .toArray();
    }

    /** Finds the factors whose largest is smallest, and so on down. */
    private static boolean factor(int product, long parts, int most, Deque<Integer> factors) {
        for (int first = 1; parts > 0 && first <= Math.min(most, product); first++) {
            if (product % first == 0 && factor(product / first, parts - 1, first, factors)) {
                factors.push(first);
                return true;
            }
        }
        return parts == 0 && product == 1;
    }

    private static int step(int[] dimensions, boolean[] periodic, int rank, int dimension, long distance) {
        int stride = Arrays.stream(dimensions, dimension + 1, dimensions.length).reduce(1, Math::multiplyExact);
        int here = rank / stride % dimensions[dimension];
        int there = Math.floorMod(here + distance, dimensions[dimension]);
        return there == here + distance || periodic[dimension]
                ? rank + (there - here) * stride
                : Communicator.NULL_RANK;
    }

    public int[] dimensions() {
        return dimensions.clone();
    }

    public boolean isPeriodic(int dimension) {
        return periodic[dimension];
    }

    public int[] coordinates() {
        return coordinates(communicator().rank());
    }

    public int[] coordinates(int rank) {
        Endpoint.checkRank(rank, communicator().size(), "rank");
        int[] coordinates = new int[dimensions.length];
        for (int i = dimensions.length - 1, rest = rank; i >= 0; rest /= dimensions[i--]) {
            coordinates[i] = rest % dimensions[i];
        }
        return coordinates;
    }

    /** Coordinates wrap round in periodic dimensions. Off the grid lies {@link Communicator#NULL_RANK}. */
    public int rankAt(int... coordinates) {
        requireEachDimension(coordinates.length);
        int rank = 0;
        for (int i = 0; i < dimensions.length && rank != Communicator.NULL_RANK; i++) {
            rank = step(dimensions, periodic, rank, i, coordinates[i]);
        }
        return rank;
    }

    public Shift shift(int dimension, int distance) {
        Objects.checkIndex(dimension, dimensions.length);
        int rank = communicator().rank();
        return new Shift(
                step(dimensions, periodic, rank, dimension, -(long) distance),
                step(dimensions, periodic, rank, dimension, distance));
    }

    /** Collective. The row, column or slab through this rank along the kept dimensions, on a new communicator that closes with it. */
    public Cartesian sub(boolean... kept) {
        requireEachDimension(kept.length);
        int[] corner = coordinates();
        int[] along = IntStream.range(0, kept.length).filter(i -> kept[i]).toArray();
        boolean[] periods = new boolean[along.length];
        for (int i = 0; i < along.length; i++) {
            corner[along[i]] = 0;
            periods[i] = periodic[along[i]];
        }
        return of(
                communicator().split(rankAt(corner), communicator().rank()),
                Arrays.stream(along).map(i -> dimensions[i]).toArray(),
                periods,
                true);
    }

    private void requireEachDimension(int given) {
        if (given != dimensions.length) {
            throw new IllegalArgumentException("this grid has " + dimensions.length + " dimensions, not " + given);
        }
    }

    /** What goes down arrives from above, also where both neighbours are one rank. */
    @Override
    int tagFrom(int source) {
        return source ^ 1;
    }

    @Override
    int tagTo(int destination) {
        return destination;
    }

    @Override
    public void close() {
        super.close();
        if (ownsCommunicator) {
            communicator().close();
        }
    }
}
