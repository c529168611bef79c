package dev.weft.study.model.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.weft.BadInputException;
import dev.weft.common.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TopologyTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "line, 9, 2, 8, 1", "line, 65536, 2, 65535, 1", "ring, 7, 2, 3, 2", "ring, 65536, 2, 32768, 2",
                "mesh, 64, 2, 14, 8", "mesh, 25, 2, 8, 6", "mesh, 512, 3, 21, 64", "mesh, 27, 3, 6, 13",
        "torus, 64, 2, 8, 16", "torus, 25, 2, 4, 12", "torus, 4096, 3, 24, 512", "hypercube, 65536, 2, 16, 32768",
                "tree, 1023, 2, 18, 1", "fattree, 1024, 2, 20, 512", "butterfly, 256, 2, 16, 256",
                "crossbar, 9, 2, 2, 4"
    })
    void equalsTheClosedForms(String kind, int nodes, int dimensions, int diameter, int bisection) {
        TopologyFindings found =
                TopologyFindings.of(Family.named(kind).orElseThrow().of(nodes, dimensions));
        assertThat(List.of(
                        found.nodes(),
                        found.diameter(),
                        found.bisection(),
                        found.route().size()))
                .isEqualTo(List.of(nodes, diameter, bisection, diameter + 1));
        assertThat(found.bisectionExact()).isTrue();
    }

    @Test
    void meanDistanceCountsANodeToItself() {
        assertThat(Family.RING.of(64).distances().mean()).isEqualTo(16);
        assertThat(Family.HYPERCUBE.of(1024).distances().mean()).isEqualTo(5);
        assertThat(Family.TORUS.of(256).distances().mean()).isEqualTo(8);
    }

    static Stream<Topology> upTo(int most) {
        Stream<Topology> shaped = Stream.of(Family.MESH, Family.TORUS)
                .flatMap(family -> Stream.of("2x2x2", "3x5", "2x7", "3x4", "2x2x3", "2x2x4", "2x5", "3x3x3", "5x3x4")
                        .map(shape -> family.shaped(NetworkSpec.sides(shape))));
        return Stream.concat(
                        Arrays.stream(Family.values())
                                .flatMap(family -> family.sizes(2)
                                        .takeWhile(nodes -> nodes <= most)
                                        .mapToObj(family::of)),
                        shaped)
                .filter(topology -> topology.nodes() <= most);
    }

    @Test
    void routesAreShortestWalksAndGiveTheDistances() {
        upTo(64).forEach(topology -> {
            Graph graph = topology.graph();
            IntSummaryStatistics hops = new IntSummaryStatistics();
            for (int from = 0; from < topology.nodes(); from++) {
                int[] shortest = graph.search(from).hops();
                for (int to = 0; to < topology.nodes(); to++) {
                    int[] at = {from, 0};
                    topology.route(from, to, (first, links, forward) -> {
                        for (int index = 0; index < links; index++, at[1]++) {
                            int link = forward ? first + index : first + links - 1 - index;
                            at[0] = at[0] == (forward ? graph.from(link) : graph.to(link))
                                    ? graph.across(link, at[0])
                                    : -1;
                        }
                    });
                    assertThat(at).as("%s of %d", topology, topology.nodes()).isEqualTo(new int[] {to, shortest[to]});
                    hops.accept(at[1]);
                }
            }
            assertThat(topology.distances().diameter()).isEqualTo(hops.getMax());
            assertThat(topology.distances().mean()).isCloseTo(hops.getAverage(), within(1e-12));
            assertThat(topology.layout()).hasSize(graph.vertices()).doesNotHaveDuplicates();
        });
    }

    @Test
    void bisectionEqualsBruteForceUpToSixteenNodes() {
        upTo(16).forEach(topology -> assertThat(topology.bisection().capacity())
                .as("%s of %d", topology, topology.nodes())
                .isEqualTo(bruteForce(topology)));
    }

    /** Tries every half of the nodes. Where there are switches, a maximum flow finds their best sides. */
    private static double bruteForce(Topology topology) {
        int nodes = topology.nodes();
        return IntStream.range(0, 1 << nodes)
                .filter(half -> Integer.bitCount(half) == nodes / 2 && (nodes % 2 == 1 || half % 2 == 0))
                .mapToDouble(half -> topology.graph().vertices() == nodes
                        ? topology.graph().cut(node -> (half >> node & 1) == 1)
                        : maximumFlow(topology, half))
                .min()
                .orElseThrow();
    }

    private static int maximumFlow(Topology topology, int half) {
        int[] flow = new int[topology.graph().links()];
        int total = 0;
        for (int source = 0; source < topology.nodes(); source++) {
            while ((half >> source & 1) == 1
                    && augment(
                            topology,
                            half,
                            source,
                            flow,
                            new boolean[topology.graph().vertices()])) {
                total++;
            }
        }
        return total;
    }

    private static boolean augment(Topology topology, int half, int vertex, int[] flow, boolean[] seen) {
        if (vertex < topology.nodes() && (half >> vertex & 1) == 0) {
            return true;
        }
        seen[vertex] = true;
        Graph graph = topology.graph();
        for (int index = 0; index < graph.degree(vertex); index++) {
            int link = graph.link(vertex, index);
            int sign = graph.from(link) == vertex ? 1 : -1;
            if (sign * flow[link] < graph.capacity(link)
                    && !seen[graph.across(link, vertex)]
                    && augment(topology, half, graph.across(link, vertex), flow, seen)) {
                flow[link] += sign;
                return true;
            }
        }
        return false;
    }

    @Test
    void edgeListsEqualBruteForce() throws IOException {
        Random random = new Random(9);
        for (int trial = 0; trial < 40; trial++) {
            int nodes = 2 + random.nextInt(13);
            StringBuilder text = new StringBuilder();
            for (int a = 1; a < nodes; a++) {
                for (int b = 0; b < a; b++) {
                    text.append(
                            b == a / 2 || random.nextInt(4) == 0
                                    ? a + " " + b + " " + (1 + random.nextInt(8)) / 2.0 + "\n"
                                    : "");
                }
            }
            Topology topology = read(text.toString());
            assertThat(topology.bisection()).isEqualTo(new Bisection(bruteForce(topology), bruteForce(topology)));
        }
    }

    @ParameterizedTest
    @CsvSource({"hypercube, 64, true", "torus, 64, true", "ring, 100, true", "mesh, 144, false"})
    void aLargeEdgeListIsBoundedFromBothSides(String kind, int nodes, boolean proved) throws IOException {
        Topology regular = NetworkSpec.of(kind).build(nodes);
        Graph graph = regular.graph();
        Topology listed = read(IntStream.range(0, graph.links())
                .mapToObj(link -> graph.from(link) * 37 % nodes + " " + graph.to(link) * 37 % nodes + "\n")
                .collect(Collectors.joining()));
        assertThat(listed.distances().diameter()).isEqualTo(regular.distances().diameter());
        assertThat(listed.bisection().capacity()).isEqualTo(regular.bisection().capacity());
        assertThat(listed.bisection().isExact()).isEqualTo(proved);
    }

    @Test
    void grayCodesKeepNeighboursNeighbours() {
        assertThat(GrayCode.embed(8, 8)).containsExactly(0, 1, 3, 2, 6, 7, 5, 4);
        int[] code = GrayCode.embed(32, 4, 8);
        assertThat(code).doesNotHaveDuplicates();
        Graph torus = Family.TORUS.shaped(4, 8).graph();
        assertThat(IntStream.range(0, torus.links())
                        .map(link -> Integer.bitCount(code[torus.from(link)] ^ code[torus.to(link)])))
                .containsOnly(1);
        for (Topology grid : List.of(Family.HYPERCUBE.of(32), Family.MESH.shaped(3, 4, 5))) {
            assertThat(IntStream.range(1, grid.nodes())
                            .map(place -> grid.route(grid.along(place - 1), grid.along(place))
                                    .size()))
                    .containsOnly(2);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFFsource,target,capacity\r\na,b,1.5\r\n\r\nb,c,1\r\n,,\r\nc,a,2\r\n",
                "Links of the cluster\nFrom;To;Gb/s\na;b;1,5\nB;c;1\nc;A;2;\n",
                "# ours\ra\tb\t1.5\rb\tc\rc\ta\t2 # new\rb\ta\t1.5",
                "\"a\",\"b\",\"1,5\"\n\"b\", \"c\", 1\n  c , a , 2",
                "| from | to | capacity |\n|---|---|---|\n| a | b | 1.5 |\n| b | c | 1 |\n| c | a | 2 |"
            })
    void anEdgeListReadsTheSameHoweverItWasSaved(String text) throws IOException {
        String clean = Json.MAPPER.writeValueAsString(TopologyFindings.of(read("a b 1.5\nb c\nc a 2\n")));
        assertThat(clean).contains("\"bisection\" : 2.5");
        assertThat(Json.MAPPER.writeValueAsString(TopologyFindings.of(read(text))))
                .isEqualTo(clean);
        Path wide = Files.writeString(folder.resolve("links"), text, StandardCharsets.UTF_16);
        assertThat(Json.MAPPER.writeValueAsString(TopologyFindings.of(EdgeFile.read(wide))))
                .isEqualTo(clean);
    }

    @Test
    void headingsAreToldFromLinks() throws IOException {
        assertThat(read("My network\nu v\n0 1\n1 2\n2 3\n").nodes()).isEqualTo(4);
        assertThat(read("node1 node2\nnode2 node3\n").nodes()).isEqualTo(3);
    }

    @Test
    void badInputIsNamed() {
        assertThatThrownBy(() -> Family.HYPERCUBE.of(12)).hasMessageContaining("8 and 16");
        assertThatThrownBy(() -> Family.TREE.of(16)).hasMessageContaining("15 and 31");
        assertThatThrownBy(() -> Family.TORUS.of(100, 3)).hasMessageContaining("64 and 125");
        assertThatThrownBy(() -> Family.RING.of(Integer.MAX_VALUE)).hasMessageContaining("size is 65536");
        assertThatThrownBy(() -> NetworkSpec.of("tours").build(4)).hasMessageContaining("torus");
        assertThatThrownBy(() -> read("a b\nc d\n"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("disconnected")
                .hasMessageContaining("'c'");
        assertThatThrownBy(() -> read("0 1\n1\n1 2\n")).hasMessageContaining("line 2");
        assertThatThrownBy(() -> read("0 1 2\n1 0 3\n")).hasMessageContaining("listed before");
        assertThatThrownBy(() -> read("0 1 -2\n")).hasMessageContaining("positive");
        assertThatThrownBy(() -> read("")).hasMessageContaining("no links");
        assertThatThrownBy(() -> read(IntStream.range(0, 5000)
                        .mapToObj(node -> node + " " + (node + 1) + "\n")
                        .collect(Collectors.joining())))
                .hasMessageContaining("limits are 4096");
    }

    private Topology read(String text) throws IOException {
        return NetworkSpec.of(Files.writeString(folder.resolve("links"), text).toString())
                .build(null);
    }
}
