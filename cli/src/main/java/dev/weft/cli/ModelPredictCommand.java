package dev.weft.cli;

import dev.weft.BadInputException;
import dev.weft.common.Unit;
import dev.weft.message.algorithm.Algorithm;
import dev.weft.study.model.machine.MachineModel;
import dev.weft.study.model.predict.Application;
import dev.weft.study.model.predict.Placement;
import dev.weft.study.model.predict.Ranking;
import dev.weft.study.model.predict.ScalingForecast;
import dev.weft.study.model.predict.Site;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "predict",
        description = "Rank a collective's algorithms on a network, or predict how an application scales on it.",
        footer =
                "%nExamples:%n  weft model predict allreduce --machine cluster.json --ranks 4096 --topology torus%n  weft model predict sweep --latency 2us --bandwidth 12.5 --cores 16")
final class ModelPredictCommand implements Runnable {
    @Parameters(
            arity = "0..1",
            paramLabel = "WHAT",
            description = "A collective such as barrier, bcast or alltoall; or sweep or swm (default: allreduce).")
    private String subject = "allreduce";

    @Option(
            names = "--machine",
            paramLabel = "FILE",
            description = "A machine file from weft model fit, for messages between nodes.")
    private @Nullable Path machine;

    @Option(
            names = "--node-machine",
            paramLabel = "FILE",
            description = "Another, for messages within a node (default: the same).")
    private @Nullable Path nodeMachine;

    @Option(
            names = "--latency",
            paramLabel = "TIME",
            description = "Without a machine file: a message's latency (default: 1us).")
    private @Nullable String latency;

    @Option(
            names = "--bandwidth",
            paramLabel = "GB/S",
            description = "Without a machine file: a link's gigabytes per second, each way (default: 10).")
    private @Nullable Double bandwidth;

    @Option(
            names = "--hop-latency",
            paramLabel = "TIME",
            description = "Added for each link crossed (default: the machine file's, or none).")
    private @Nullable String hopLatency;

    @Option(
            names = "--topology",
            paramLabel = "KIND",
            description = ModelTopologyCommand.KINDS + " (default: crossbar).")
    private String topology = "crossbar";

    @Mixin
    private ModelTopologyCommand.GridOptions grid;

    @Option(
            names = {"-n", "--nodes"},
            paramLabel = "N",
            description =
                    "The network's nodes (default: the fewest that hold the ranks). For an application, the most nodes.")
    private @Nullable Integer nodes;

    @Option(
            names = "--ranks",
            paramLabel = "N",
            description = "Of a collective (default: as many as the nodes hold, or 64).")
    private @Nullable Integer ranks;

    @Option(
            names = {"--ranks-per-node", "--cores"},
            paramLabel = "N",
            description = "A node's ranks (default: 1), or for an application its cores (default: this machine's).")
    private @Nullable Integer perNode;

    @Option(names = "--placement", paramLabel = "NAME", description = "block, cyclic, gray or random (default: block).")
    private Placement placement = Placement.BLOCK;

    @Option(
            names = "--sizes",
            split = ",",
            paramLabel = "SIZE",
            description = "A collective's bytes, such as 8,1k,4m. FROM..TO doubles (default: five from 8 to 8m).")
    private List<String> sizes = new ArrayList<>();

    @Option(names = "--algorithm", split = ",", paramLabel = "NAME", description = "Only these algorithms.")
    private List<Algorithm> algorithms = new ArrayList<>();

    @Option(
            names = "--size",
            paramLabel = "N",
            description = "The sweep's side (default: 2048), or the shallow-water truncation (default: 85).")
    private @Nullable Integer size;

    @Option(names = "--levels", paramLabel = "N", description = "Shallow-water levels (default: ${DEFAULT-VALUE}).")
    private int levels = 16;

    @Option(
            names = "--one-node",
            paramLabel = "TIME",
            description = "One step on all cores of one node (default: measure it here).")
    private @Nullable String oneNode;

    @Mixin
    private ResultOutput output;

    @Override
    public void run() {
        output.check();
        Site site = site();
        Optional<Application> application = Application.named(subject, size, levels);
        if (application.isPresent()) {
            if (ranks != null || !sizes.isEmpty() || !algorithms.isEmpty()) {
                throw new BadInputException(
                        "--ranks, --sizes and --algorithm are for a collective; an application takes --nodes, --cores and --size");
            }
            output.give(ScalingForecast.of(
                    application.get(), site, nodes, perNode, oneNode == null ? null : micros("--one-node", oneNode)));
            return;
        }
        if (size != null || oneNode != null) {
            throw new BadInputException("--size and --one-node are for an application; a collective takes --sizes");
        }
        output.give(Ranking.of(
                site.platform(ranks, perNode == null ? 1 : perNode, nodes),
                Ranking.collective(subject),
                algorithms,
                sizes.isEmpty() ? Ranking.USUAL_SIZES : Sizes.parse(sizes)));
    }

    private Site site() {
        if (machine != null && (latency != null || bandwidth != null)) {
            throw new BadInputException("give either --machine, or --latency and --bandwidth");
        }
        MachineModel between = machine != null
                ? MachineModel.read(machine)
                : MachineModel.plain(
                        latency == null ? 1 : micros("--latency", latency), bandwidth == null ? 10 : bandwidth);
        if (hopLatency != null) {
            between = between.withHop(micros("--hop-latency", hopLatency));
        }
        return new Site(
                between, nodeMachine == null ? between : MachineModel.read(nodeMachine), grid.of(topology), placement);
    }

    private static double micros(String option, String time) {
        return 1e6 * Unit.SECONDS.parse(option, time);
    }
}
