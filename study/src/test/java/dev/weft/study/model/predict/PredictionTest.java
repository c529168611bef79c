package dev.weft.study.model.predict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.weft.BadInputException;
import dev.weft.engine.Collective;
import dev.weft.message.algorithm.Algorithm;
import dev.weft.study.model.machine.Curve;
import dev.weft.study.model.machine.LogP;
import dev.weft.study.model.machine.MachineModel;
import dev.weft.study.model.topology.Family;
import dev.weft.study.model.topology.NetworkSpec;
import dev.weft.study.model.topology.Topology;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PredictionTest {
    /** α is 2 µs, and 1000 bytes take 1 µs more. */
    private static final MachineModel PLAIN = MachineModel.plain(2, 1);

    private static Platform platform(String kind, int ranks, Placement placement) {
        return new Site(PLAIN, PLAIN, NetworkSpec.of(kind), placement).platform(ranks, 1, null);
    }

    /** The textbook's counts of messages, and of vectors or blocks sent, by each of 64 ranks. */
    @ParameterizedTest
    @CsvSource({
        "ALLREDUCE, EXCHSUM, 6, 6",
        "ALLREDUCE, HALFSUM, 12, 1.96875",
        "ALLREDUCE, RINGSUM, 126, 1.96875",
        "BCAST, BINOMIAL, 6, 6",
        "ALLTOALL, SRTRANS, 63, 63",
        "ALLTOALL, SWTRANS, 63, 63",
        "ALLTOALL, LOGTRANS, 6, 192",
        "ALLGATHER, RING, 63, 63",
        "ALLGATHER, DOUBLING, 6, 63",
        "GATHER, DIRECT, 63, 63",
        "BARRIER, DISSEMINATION, 6, 0",
        "BARRIER, CENTRAL, 126, 0"
    })
    void withoutContentionEqualsTheClosedForms(Collective kind, Algorithm algorithm, int messages, double vectors) {
        assertThat(platform("crossbar", 64, Placement.BLOCK).micros(kind, algorithm, 64_000))
                .isCloseTo(2 * messages + 64 * vectors, within(1e-6));
    }

    @Test
    void sharedLinksSlowTheirMessages() {
        // On a line of 8, the three rounds put 1, 2 and 4 messages on the busiest link.
        assertThat(platform("line", 8, Placement.BLOCK).micros(Collective.ALLREDUCE, Algorithm.EXCHSUM, 8000))
                .isCloseTo(3 * 2 + 7 * 8, within(1e-6));
        for (String roomy : List.of("hypercube", "fattree")) {
            assertThat(platform(roomy, 8, Placement.BLOCK).micros(Collective.ALLREDUCE, Algorithm.EXCHSUM, 8000))
                    .isCloseTo(3 * 2 + 3 * 8, within(1e-6));
        }
    }

    @Test
    void placementDecidesHopsAndWhatStaysInsideANode() {
        MachineModel hops = MachineModel.plain(0, 1).withHop(1);
        Topology cube = Family.HYPERCUBE.of(16);
        assertThat(new Platform(hops, hops, cube, Placement.GRAY, 16, 1).micros(Collective.SHIFT, Algorithm.DIRECT, 0))
                .isEqualTo(1);
        assertThat(new Platform(hops, hops, cube, Placement.BLOCK, 16, 1).micros(Collective.SHIFT, Algorithm.DIRECT, 0))
                .isEqualTo(4);
        MachineModel inside = MachineModel.plain(0.1, 10);
        assertThat(new Platform(PLAIN, inside, cube, Placement.BLOCK, 8, 2)
                        .micros(Collective.SWAP, Algorithm.DIRECT, 8000))
                .isCloseTo(0.9, within(1e-9));
        // Both ranks of a node now use its one link.
        assertThat(new Platform(PLAIN, inside, cube, Placement.CYCLIC, 8, 2)
                        .micros(Collective.SWAP, Algorithm.DIRECT, 8000))
                .isCloseTo(18, within(1e-9));
    }

    @Test
    void shortMessagesFollowLogP() {
        LogP logP = new LogP(6, 2, 2, 4, 0);
        Curve flat = Curve.line(10, 0);
        MachineModel machine =
                new MachineModel(1, "Culler's example", flat, flat, flat, Curve.FREE, Curve.FREE, logP, 64, 0);
        Platform platform = new Platform(machine, machine, Family.CROSSBAR.of(8), Placement.BLOCK, 8, 1);
        assertThat(platform.micros(Collective.SCATTER, Algorithm.DIRECT, 8))
                .isEqualTo(logP.micros(7, 1))
                .isEqualTo(34);
        assertThat(platform.micros(Collective.SCATTER, Algorithm.DIRECT, 72)).isEqualTo(70);
    }

    @Test
    void eachStepFollowsItsOwnCurve() {
        MachineModel machine = new MachineModel(
                1,
                "",
                Curve.line(1, 0),
                Curve.line(10, 0),
                Curve.line(100, 0),
                Curve.line(1000, 0),
                Curve.line(10_000, 0),
                null,
                0,
                0);
        Platform pair = new Platform(machine, machine, Family.LINE.of(2), Placement.BLOCK, 2, 1);
        assertThat(pair.micros(Collective.ALLREDUCE, Algorithm.HALFSUM, 64)).isEqualTo(110);
        assertThat(pair.micros(Collective.REDUCE, Algorithm.BINOMIAL, 64)).isEqualTo(1001);
        assertThat(pair.micros(Collective.ALLGATHER, Algorithm.RING, 64)).isEqualTo(10_010);
    }

    @Test
    void everyAlgorithmEndsOnAnyNumberOfRanks() {
        for (int ranks : List.of(2, 3, 7, 12)) {
            for (Collective kind : Collective.values()) {
                Ranking ranking =
                        Ranking.of(platform("torus", ranks, Placement.RANDOM), kind, List.of(), List.of(8L, 1L << 20));
                assertThat(ranking.rows())
                        .allSatisfy(row -> assertThat(row.ranking())
                                .hasSameSizeAs(Algorithm.of(kind))
                                .allMatch(entry -> entry.micros() >= 2));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"ALLTOALL, LOGTRANS, 32", "BCAST, TWOLEVEL, 32", "BCAST, TWOLEVEL, 23"})
    void derivedListsEqualTheRuntimes(Collective kind, Algorithm algorithm, int ranks) {
        MachineModel machine = new MachineModel(
                1, "", PLAIN.oneWay(), PLAIN.oneWay(), PLAIN.oneWay(), Curve.FREE, Curve.line(1, 1), null, 0, 0);
        for (Placement placement : Placement.values()) {
            StepLists lists = new StepLists(kind, algorithm, 5, placement.nodes(Family.MESH.of(16), ranks, 3), machine);
            for (int rank = 0; rank < ranks; rank++) {
                assertThat(lists.itineraries().apply(rank))
                        .usingRecursiveComparison()
                        .isEqualTo(Itinerary.of(lists.steps(rank), machine));
            }
        }
    }

    @Test
    void ranksTheLogarithmicAlgorithmsAtTheLimit() {
        Ranking ranking = Ranking.of(
                platform("crossbar", 65_536, Placement.BLOCK), Collective.ALLREDUCE, List.of(), List.of(8L, 8L << 20));
        assertThat(ranking.rows()).extracting(Ranking.Row::best).containsExactly(Algorithm.EXCHSUM, Algorithm.HALFSUM);
        assertThat(ranking.rows().getFirst().micros(Algorithm.EXCHSUM)).isCloseTo(16 * 2.008, within(1e-9));
        assertThat(ranking.leftOut()).containsExactly(Algorithm.RINGSUM);
    }

    @Test
    void theSweepScalesUntilItsEdgesCostMoreThanItsWork() {
        Site site = new Site(PLAIN, MachineModel.plain(0, 1e9), NetworkSpec.of("crossbar"), Placement.BLOCK);
        ScalingForecast forecast = ScalingForecast.of(new Sweep(1026), site, 1024, 4, 1024.0);
        double edges = 2 * (2 + 1026 * 8e-3);
        assertThat(forecast.rows().getFirst().messages().micros()).isCloseTo(1024, within(1e-6));
        assertThat(forecast.rows().get(4).messages().micros()).isCloseTo(64 + edges, withinPercentage(0.01));
        assertThat(forecast.rows().getLast().messages()).isNull();
        assertThat(forecast.rows().getLast().threads().micros()).isCloseTo(1 + edges, withinPercentage(0.01));
    }

    @Test
    void aShallowWaterStepTakesItsBestGrid() {
        Site site = new Site(PLAIN, MachineModel.plain(0, 1e9), NetworkSpec.of("crossbar"), Placement.BLOCK);
        // With one level only the latitudes divide, and ringpipe sends half of 3 fields of 43 x 44 numbers each way.
        ScalingForecast.Prediction flat = ScalingForecast.of(ShallowWaterStep.of(42, 1), site, 2, 1, 1000.0)
                .rows()
                .getLast()
                .messages();
        assertThat(flat.grid()).isEqualTo("1x2");
        assertThat(flat.micros()).isCloseTo(500 + 2 * (2 + 3 * 43 * 22 * 8e-3), within(1e-6));
        List<ScalingForecast.Row> deep = ScalingForecast.of(ShallowWaterStep.of(42, 4), site, 1024, 1, 1000.0)
                .rows();
        assertThat(deep.getLast().messages().grid()).isEqualTo("4x32");
    }

    @Test
    void limitsAreNamed() {
        assertThatThrownBy(() -> platform("ring", 65_537, Placement.BLOCK))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("65536");
        assertThatThrownBy(() ->
                        Ranking.of(platform("ring", 1025, Placement.BLOCK), Collective.GATHER, List.of(), List.of(8L)))
                .hasMessageContaining("up to 1024");
        assertThatThrownBy(() -> new Platform(PLAIN, PLAIN, Family.RING.of(4), Placement.BLOCK, 9, 2))
                .hasMessageContaining("need 5 nodes");
        assertThatThrownBy(() -> Ranking.of(
                        platform("ring", 4, Placement.BLOCK),
                        Collective.BCAST,
                        List.of(Algorithm.RINGSUM),
                        List.of(8L)))
                .hasMessageContaining("binomial");
    }
}
