package dev.weft.study.model.topology;

import dev.weft.BadInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A network as a user names it.
 *
 * @param kind a {@link Family}, or the path of an edge list
 * @param dimensions of a mesh or a torus with equal sides, or null for 2
 * @param shape of a mesh or a torus, such as {@code 4x8}
 */
public record NetworkSpec(
        String kind, @Nullable Integer dimensions, @Nullable String shape) {
    public NetworkSpec {
        if (dimensions != null && dimensions != 2 && dimensions != 3) {
            throw new BadInputException(
                    "a mesh or a torus has 2 or 3 dimensions, not " + dimensions + "; for others give its shape");
        }
        if ((dimensions != null || shape != null)
                && Family.named(kind).filter(Family::isGrid).isEmpty()) {
            throw new BadInputException("only a mesh or a torus has dimensions or a shape, not '" + kind + "'");
        }
    }

    public static NetworkSpec of(String kind) {
        return new NetworkSpec(kind, null, null);
    }

    /** The network of exactly that size, which a shape or an edge list does not need. */
    public Topology build(@Nullable Integer nodes) {
        Optional<Family> family = Family.named(kind);
        if (family.isPresent() && shape == null) {
            if (nodes == null) {
                throw new BadInputException("say how many nodes the " + family.get() + " has, with --nodes");
            }
            return family.get().of(nodes, dimensions == null ? 2 : dimensions);
        }
        if (family.isEmpty() && !Files.exists(Path.of(kind))) {
            throw new BadInputException(
                    "'" + kind + "' is neither a file nor one of " + Arrays.toString(Family.values()));
        }
        Topology topology = shape == null
                ? EdgeFile.read(Path.of(kind))
                : family.orElseThrow().shaped(sides(shape));
        if (nodes != null && nodes != topology.nodes()) {
            throw new BadInputException("the " + topology + " has " + topology.nodes() + " nodes, not " + nodes);
        }
        return topology;
    }

    public boolean hasFixedSize() {
        return shape != null || Family.named(kind).isEmpty();
    }

    /** The smallest network with at least so many nodes, or failing that the largest. */
    public Topology holding(int nodes) {
        return build(Family.named(kind)
                .filter(_ -> shape == null)
                .map(family -> family.sizes(dimensions == null ? 2 : dimensions)
                        .reduce((chosen, size) -> chosen >= nodes ? chosen : size)
                        .orElseThrow())
                .orElse(null));
    }

    /** Reads a shape such as {@code 4x4x8}. */
    public static int[] sides(String shape) {
        if (!shape.strip().matches("\\d{1,6}( ?[xX×] ?\\d{1,6}){0,15}")) {
            throw new BadInputException("'" + shape + "' is no shape; write its sides like 4x8");
        }
        return Arrays.stream(shape.strip().split(" ?[xX×] ?"))
                .mapToInt(Integer::parseInt)
                .toArray();
    }
}
