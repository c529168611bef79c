package dev.weft.study.model.predict;

import dev.weft.study.model.machine.MachineModel;
import dev.weft.study.model.topology.NetworkSpec;
import dev.weft.study.model.topology.Topology;
import org.jspecify.annotations.Nullable;

/** A machine of any size: its costs, its kind of network, and how ranks are placed. */
public record Site(MachineModel betweenNodes, MachineModel withinNode, NetworkSpec network, Placement placement) {
    private static final int USUAL_RANKS = 64;

    /**
     * Places ranks.
     *
     * @param ranks by default as many as a network of a given size holds, or else 64
     * @param nodes by default the fewest that hold the ranks
     */
    public Platform platform(@Nullable Integer ranks, int ranksPerNode, @Nullable Integer nodes) {
        int wanted = ranks == null ? USUAL_RANKS : ranks;
        Platform.requireSize(wanted, ranksPerNode);
        Topology topology = nodes == null ? network.holding(Math.ceilDiv(wanted, ranksPerNode)) : network.build(nodes);
        boolean fills = ranks == null && (nodes != null || network.hasFixedSize());
        return new Platform(
                betweenNodes,
                withinNode,
                topology,
                placement,
                fills ? Math.clamp((long) topology.nodes() * ranksPerNode, 1, Integer.MAX_VALUE) : wanted,
                ranksPerNode);
    }
}
