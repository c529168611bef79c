package dev.weft.study.model.predict;

import dev.weft.BadInputException;
import dev.weft.study.model.topology.Topology;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;

/** How ranks are dealt to nodes. */
public enum Placement {
    /** Fill node 0, then node 1. */
    BLOCK,
    /** One rank to each node in turn. */
    CYCLIC,
    /** As blocks, along the Gray code of a hypercube, a mesh or a torus. */
    GRAY,
    /** As blocks, on nodes picked from the whole network with a fixed seed. */
    RANDOM;

    /** Each rank's node. */
    int[] nodes(Topology topology, int ranks, int ranksPerNode) {
        int used = Math.ceilDiv(ranks, ranksPerNode);
        if (used > topology.nodes()) {
            throw new BadInputException(ranks + " ranks at " + ranksPerNode + " to a node need " + used
                    + " nodes, but the " + topology + " has " + topology.nodes());
        }
        List<Integer> shuffled = new ArrayList<>(IntStream.range(0, this == RANDOM ? topology.nodes() : 0)
                .boxed()
                .toList());
        Collections.shuffle(shuffled, new Random(1));
        return IntStream.range(0, ranks)
                .map(rank -> switch (this) {
                    case BLOCK -> rank / ranksPerNode;
                    case CYCLIC -> rank % used;
                    case GRAY -> topology.along(rank / ranksPerNode);
                    case RANDOM -> shuffled.get(rank / ranksPerNode);
                })
                .toArray();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
