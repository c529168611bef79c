package dev.weft.cli;

import dev.weft.study.model.topology.NetworkSpec;
import dev.weft.study.model.topology.TopologyFindings;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "topology",
        description = "Give a network's diameter, mean distance, bisection and routes. The report draws it.",
        footer =
                "%nExamples:%n  weft model topology torus --nodes 64 --route 0,27 --report torus.html%n  weft model topology links.csv")
final class ModelTopologyCommand implements Runnable {
    static final String KINDS =
            "line, ring, mesh, torus, hypercube, tree, fattree, butterfly, crossbar, or the file of an edge list";

    /** The options that say more about a mesh or a torus. */
    static final class GridOptions {
        @Option(
                names = "--dimensions",
                paramLabel = "2|3",
                description = "Of a mesh or a torus with equal sides (default: 2).")
        private @Nullable Integer dimensions;

        @Option(names = "--shape", paramLabel = "AxBxC", description = "The sides of a mesh or a torus, such as 4x8.")
        private @Nullable String shape;

        NetworkSpec of(String kind) {
            return new NetworkSpec(kind, dimensions, shape);
        }
    }

    @Parameters(paramLabel = "KIND", description = KINDS + ".")
    private String kind;

    @Option(
            names = {"-n", "--nodes"},
            paramLabel = "N",
            description = "Nodes, not counting switches.")
    private @Nullable Integer nodes;

    @Mixin
    private GridOptions grid;

    @Option(
            names = "--route",
            split = ",",
            paramLabel = "NODE",
            description = "The two ends of the route to show (default: the first node and one of the farthest).")
    private List<String> route = new ArrayList<>();

    @Option(
            names = "--embed",
            paramLabel = "AxB",
            description = "Embed a torus of this shape in the hypercube (default: a ring).")
    private @Nullable String embed;

    @Mixin
    private ResultOutput output;

    @Override
    public void run() {
        output.check();
        output.give(TopologyFindings.of(grid.of(kind).build(nodes), route, embed));
    }
}
