package dev.weft.study.model.predict;

import dev.weft.BadInputException;
import dev.weft.engine.Collective;
import dev.weft.message.algorithm.Algorithm;
import dev.weft.message.algorithm.Step;
import dev.weft.study.model.machine.MachineModel;
import dev.weft.study.model.topology.Topology;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Ranks placed on a network, on which step lists can be costed. Thread-safe.
 *
 * {@snippet :
 * MachineModel machine = MachineModel.read(Path.of("machine.json"));
 * new Platform(machine, machine, Family.TORUS.of(4096), Placement.BLOCK, 4096, 1).micros(Collective.ALLREDUCE, Algorithm.HALFSUM, 1 << 20);
 * }
 */
public final class Platform {
    public static final int MOST_RANKS = 65_536;
    public static final int MOST_RANKS_IF_LINEAR = 1024;
    public static final long MOST_BYTES = 1L << 40;

    final MachineModel betweenNodes;
    final MachineModel withinNode;
    final int[] nodes;
    final Traffic traffic;
    private final String description;

    public Platform(
            MachineModel betweenNodes,
            MachineModel withinNode,
            Topology topology,
            Placement placement,
            int ranks,
            int ranksPerNode) {
        requireSize(ranks, ranksPerNode);
        this.betweenNodes = betweenNodes;
        this.withinNode = withinNode;
        nodes = placement.nodes(topology, ranks, ranksPerNode);
        traffic = new Traffic(topology);
        description = ranks + " ranks, " + ranksPerNode + " to a node in " + placement + " placement, on the "
                + topology + " of " + topology.nodes() + " nodes. Machine: " + betweenNodes.source()
                + (withinNode.equals(betweenNodes) ? "" : "; within a node: " + withinNode.source());
    }

    static void requireSize(int ranks, int ranksPerNode) {
        if (ranks < 1 || ranks > MOST_RANKS || ranksPerNode < 1) {
            throw new BadInputException("a prediction takes 1 to " + MOST_RANKS
                    + " ranks and at least 1 to a node, not " + ranks + " and " + ranksPerNode);
        }
    }

    public int ranks() {
        return nodes.length;
    }

    /** The most ranks for which an algorithm is costed here. */
    public int limit(Algorithm algorithm) {
        return switch (algorithm) {
            case DISSEMINATION, TREE, BINOMIAL, TWOLEVEL, EXCHSUM, HALFSUM, DOUBLING -> MOST_RANKS;
            case LOGTRANS -> Integer.bitCount(ranks()) == 1 ? MOST_RANKS : MOST_RANKS_IF_LINEAR;
            default -> MOST_RANKS_IF_LINEAR;
        };
    }

    /** The time of one collective on doubles, rooted at rank 0. {@code bytes} is the vector, or one rank's block. */
    public double micros(Collective kind, Algorithm algorithm, long bytes) {
        if (ranks() > limit(algorithm)) {
            throw new BadInputException(
                    algorithm + " is predicted for up to " + limit(algorithm) + " ranks, not " + ranks());
        }
        if (bytes < 0 || bytes > MOST_BYTES) {
            throw new BadInputException("a prediction takes sizes up to " + MOST_BYTES + " bytes, not " + bytes);
        }
        return play(new StepLists(kind, algorithm, Math.ceilDiv(bytes, Double.BYTES), nodes, withinNode).itineraries());
    }

    /** The time of any steps on doubles, given for each rank. */
    public double micros(IntFunction<List<Step>> steps) {
        return play(rank -> Itinerary.of(steps.apply(rank), withinNode));
    }

    private double play(IntFunction<Itinerary> itineraries) {
        return Playback.micros(
                this, IntStream.range(0, ranks()).mapToObj(itineraries).toArray(Itinerary[]::new));
    }

    @Override
    public String toString() {
        return description;
    }
}
