package dev.weft.study.model.topology;

import dev.weft.BadInputException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The regular networks. */
public enum Family {
    LINE,
    RING,
    MESH,
    TORUS,
    HYPERCUBE,
    TREE,
    FATTREE,
    BUTTERFLY,
    CROSSBAR;

    /** Ignores letter case, and what parts the words of "fat tree". */
    static Optional<Family> named(String name) {
        return Arrays.stream(values())
                .filter(family -> family.name().equalsIgnoreCase(name.replaceAll("[-_ ]", "")))
                .findFirst();
    }

    boolean isGrid() {
        return this == MESH || this == TORUS;
    }

    /** The numbers of nodes that it can have, ascending. Only a mesh and a torus heed the dimensions. */
    IntStream sizes(int dimensions) {
        IntStream powers = IntStream.rangeClosed(1, Integer.numberOfTrailingZeros(Topology.MOST_NODES))
                .map(bits -> 1 << bits);
        return switch (this) {
            case LINE, RING, CROSSBAR -> IntStream.rangeClosed(2, Topology.MOST_NODES);
            case MESH, TORUS ->
                IntStream.iterate(2, side -> side + 1)
                        .map(side -> Math.powExact(side, dimensions))
                        .takeWhile(nodes -> nodes <= Topology.MOST_NODES);
            case HYPERCUBE, FATTREE, BUTTERFLY -> powers;
            case TREE -> powers.skip(1).map(nodes -> nodes - 1);
        };
    }

    /** A mesh or a torus is square. */
    public Topology of(int nodes) {
        return of(nodes, 2);
    }

    Topology of(int nodes, int dimensions) {
        if (sizes(dimensions).noneMatch(size -> size == nodes)) {
            List<String> nearest = IntStream.concat(
                            sizes(dimensions).filter(size -> size < nodes).max().stream(),
                            sizes(dimensions).filter(size -> size > nodes).limit(1))
                    .mapToObj(String::valueOf)
                    .toList();
            throw new BadInputException("a " + (!isGrid() ? "" : dimensions == 2 ? "square " : "cubic ") + this
                    + " cannot have " + nodes + " nodes; the nearest "
                    + (nearest.size() == 1 ? "size is " : "sizes are ") + String.join(" and ", nearest));
        }
        int bits = Integer.SIZE - Integer.numberOfLeadingZeros(nodes);
        return switch (this) {
            case LINE, RING -> new Grid(toString(), new int[] {nodes}, this == RING);
            case MESH, TORUS -> shaped(repeat((int) Math.round(Math.pow(nodes, 1.0 / dimensions)), dimensions));
            case HYPERCUBE -> new Grid(toString(), repeat(2, bits - 1), false);
            case TREE, FATTREE -> new BinaryTree(bits, this == FATTREE);
            case BUTTERFLY -> new Butterfly(nodes);
            case CROSSBAR -> new Crossbar(nodes);
        };
    }

    /** A mesh or a torus with these sides. */
    public Topology shaped(int... sides) {
        if (!isGrid()) {
            throw new BadInputException("only a mesh or a torus has a shape, not a " + this);
        }
        if (sides.length == 0
                || Arrays.stream(sides).anyMatch(side -> side < 2)
                || Arrays.stream(sides).asDoubleStream().reduce(1, (a, b) -> a * b) > Topology.MOST_NODES) {
            throw new BadInputException(
                    "a " + this + " needs sides of at least 2, and at most " + Topology.MOST_NODES + " nodes");
        }
        int[] ascending = Arrays.stream(sides).sorted().toArray();
        return new Grid(
                Arrays.stream(ascending).mapToObj(String::valueOf).collect(Collectors.joining("x", "", " " + this)),
                ascending,
                this == TORUS);
    }

    private static int[] repeat(int side, int times) {
        return IntStream.range(0, times).map(_ -> side).toArray();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
