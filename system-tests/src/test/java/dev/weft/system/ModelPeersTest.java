package dev.weft.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.weft.engine.Collective;
import dev.weft.message.algorithm.Algorithm;
import dev.weft.message.algorithm.Shape;
import dev.weft.message.algorithm.Step;
import dev.weft.study.model.coherence.CacheTable;
import dev.weft.study.model.coherence.CoherenceModel;
import dev.weft.study.model.coherence.Primitive;
import dev.weft.study.model.machine.MachineModel;
import dev.weft.study.model.predict.Placement;
import dev.weft.study.model.predict.Platform;
import dev.weft.study.model.topology.Graph;
import dev.weft.study.model.topology.NetworkSpec;
import dev.weft.study.model.topology.Topology;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The models against independent tools: SimGrid's SMPI and spin. */
class ModelPeersTest {
    private static final Path SOURCES = Needs.ROOT.resolve("system-tests/src/test/resources/models");
    private static final List<Collective> KINDS = List.of(
            Collective.BARRIER,
            Collective.BCAST,
            Collective.REDUCE,
            Collective.ALLREDUCE,
            Collective.ALLGATHER,
            Collective.ALLTOALL);

    @TempDir
    Path folder;

    /** The simulator's own allreduce is recursive doubling, which is exchsum. */
    private record Case(Collective kind, Algorithm algorithm, long bytes, boolean simulatorsOwn) {}

    static Stream<String> networks() {
        return Stream.of(System.getProperty("weft.networks", "crossbar:16,crossbar:64,torus:16,torus:64")
                .split(","));
    }

    /** Every link has 1 µs and 1 GB/s each way, times its capacity. */
    @ParameterizedTest
    @MethodSource("networks")
    void predictionsAreWithinFifteenPercentOfSmpi(String network) throws IOException {
        int ranks = Integer.parseInt(network.split(":")[1]);
        Topology topology = NetworkSpec.of(network.split(":")[0]).build(ranks);
        List<Case> cases = new ArrayList<>(List.of(
                new Case(Collective.ALLREDUCE, Algorithm.EXCHSUM, 8, true),
                new Case(Collective.ALLREDUCE, Algorithm.EXCHSUM, 16 << 10, true)));
        for (Collective kind : KINDS) {
            for (long bytes : kind == Collective.BARRIER ? List.of(0L) : List.of(8L, 8L << 10, 512L << 10)) {
                Algorithm.of(kind).forEach(algorithm -> cases.add(new Case(kind, algorithm, bytes, false)));
            }
        }
        double[] simulated = simulate(topology, cases);
        MachineModel machine = MachineModel.plain(0, 1).withHop(1);
        Platform platform = new Platform(machine, machine, topology, Placement.BLOCK, ranks, 1);
        Map<Case, Double> errors = new LinkedHashMap<>();
        cases.forEach(each -> errors.put(
                each, Math.abs(platform.micros(each.kind, each.algorithm, each.bytes) / simulated[errors.size()] - 1)));
        double[] sorted = errors.values().stream()
                .mapToDouble(Double::doubleValue)
                .sorted()
                .toArray();
        System.out.printf(
                "%s against SMPI: %d cases, median error %.1f%%, worst %.1f%%%n",
                network, sorted.length, 100 * sorted[sorted.length / 2], 100 * sorted[sorted.length - 1]);
        assertThat(errors.entrySet().stream().filter(error -> !(error.getValue() <= 0.15)))
                .isEmpty();
    }

    private double[] simulate(Topology topology, List<Case> cases) throws IOException {
        int ranks = topology.nodes();
        for (int rank = 0; rank < ranks; rank++) {
            StringBuilder text = new StringBuilder();
            for (Case each : cases) {
                // Each rank is on a host of its own.
                Shape shape = new Shape(
                        rank,
                        ranks,
                        each.bytes / 8,
                        0,
                        1,
                        true,
                        new int[0],
                        new int[0],
                        IntStream.range(0, ranks).toArray());
                List<String> steps = each.algorithm.steps(each.kind, shape).stream()
                        .filter(Step.Exchange.class::isInstance)
                        .map(Step.Exchange.class::cast)
                        .map(step -> step.to() + " " + 8 * step.sent().count() + " " + step.from() + " "
                                + 8 * step.received().count() + "\n")
                        .toList();
                text.append(each.simulatorsOwn ? -each.bytes + "\n" : steps.size() + "\n" + String.join("", steps));
            }
            Files.writeString(folder.resolve("cases." + rank), text);
        }
        Path hosts = Files.write(
                folder.resolve("hosts"),
                IntStream.range(0, ranks).mapToObj(node -> "n" + node).toList());
        Run.of(Needs.program("smpicc"), "-O1", "-o", folder.resolve("replay"), SOURCES.resolve("replay.c"))
                .output();
        // No corrections for TCP or for a particular MPI library, and every send waits for its receiver.
        List<String> plain = Stream.of(
                        "network/model:CM02",
                        "network/crosstraffic:0",
                        "network/TCP-gamma:0",
                        "smpi/simulate-computation:no",
                        "smpi/send-is-detached-thresh:0",
                        "smpi/wtime:0",
                        "smpi/allreduce:rdb")
                .map("--cfg="::concat)
                .toList();
        String output = Run.of(
                        "env",
                        "-C",
                        folder,
                        Needs.program("smpirun"),
                        "-np",
                        ranks,
                        "-platform",
                        Files.writeString(folder.resolve("platform.xml"), platform(topology)),
                        "-hostfile",
                        hosts,
                        plain,
                        folder.resolve("replay"),
                        folder.resolve("cases"))
                .output();
        assertThat(output.lines()).hasSize(ranks * cases.size());
        double[] slowest = new double[cases.size()];
        output.lines()
                .map(line -> line.split(" "))
                .forEach(words -> slowest[Integer.parseInt(words[0])] =
                        Math.max(slowest[Integer.parseInt(words[0])], Double.parseDouble(words[1])));
        return slowest;
    }

    private static String platform(Topology topology) {
        Graph graph = topology.graph();
        StringBuilder xml = new StringBuilder(
                "<?xml version='1.0'?>\n<!DOCTYPE platform SYSTEM \"https://simgrid.org/simgrid.dtd\">\n<platform version='4.1'><zone id='all' routing='Full'>\n");
        IntStream.range(0, topology.nodes()).forEach(node -> xml.append("<host id='n" + node + "' speed='1Gf'/>\n"));
        IntStream.range(0, graph.links())
                .forEach(link -> xml.append("<link id='l" + link + "' bandwidth='" + graph.capacity(link)
                        + "GBps' latency='1us' sharing_policy='SPLITDUPLEX'/>\n"));
        for (int from = 0; from < topology.nodes(); from++) {
            for (int to = 0; to < topology.nodes(); to++) {
                if (from != to) {
                    xml.append("<route src='n" + from + "' dst='n" + to + "' symmetrical='NO'>");
                    topology.route(
                            from,
                            to,
                            (first, links, forward) -> IntStream.range(first, first + links)
                                    .forEach(link -> xml.append("<link_ctn id='l" + link + "' direction='"
                                            + (forward ? "UP" : "DOWN") + "'/>")));
                    xml.append("</route>\n");
                }
            }
        }
        return xml + "</zone></platform>\n";
    }

    @ParameterizedTest
    @CsvSource({
        "0, wait, wait, 'errors: 0', ",
        "1, 'load l != 0 or swap l, 1 != 0', 'swap l, 1 == 2', 'assertion violated (inside', does not exclude",
        "2, 'store l, 0', '', 'pan:1: invalid end state', deadlock"
    })
    void spinAgreesOnTheLock(int lock, String right, String wrong, String spinSays, String weftSays)
            throws IOException {
        Path model = Files.copy(SOURCES.resolve("lists.pml"), folder.resolve("lists.pml"));
        assertThat(Spin.build(model, List.of("-DLOCK=" + lock))
                        .run("./pan", "-w16", "-m100000")
                        .out())
                .contains(spinSays)
                .doesNotContain("too small");
        Throwable found = catchThrowable(() -> new CoherenceModel(
                Primitive.parse("SR1", Primitive.text("SR1").replace(right, wrong)), CacheTable.find("B"), 2));
        if (weftSays == null) {
            assertThat(found).isNull();
        } else {
            assertThat(found).hasMessageContaining(weftSays);
        }
    }
}
