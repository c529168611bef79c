package dev.weft.apps.swm;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.message.algorithm.Protocol;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ParallelTest {
    /** The mountain gives every wavenumber a part, and each level is given its own flow, so that a mix-up shows. */
    private static Forecast forecast(int truncation, int levels) {
        Problem problem = Problem.of(TestCase.MOUNTAIN, truncation).withLevels(levels);
        State initial = State.initial(problem);
        State varied = initial.blank(0);
        for (int level = 0; level < levels; level++) {
            double scale = 1 - 0.5 * level / levels;
            Arrays.setAll(varied.level(level), i -> scale * initial.level(0)[i]);
        }
        return Forecast.from(varied, 3);
    }

    private static void assertEqualToRounding(State found, State serial, Object what) {
        for (int level = 0; level < serial.problem().levels(); level++) {
            double[] expected = serial.level(level);
            int field = expected.length / (2 * Slots.PROGNOSTIC);
            for (int from = 0; from < expected.length; from += field) {
                double size = 0;
                double error = 0;
                for (int i = from; i < from + field; i++) {
                    size = Math.max(size, Math.abs(expected[i]));
                    error = Math.max(error, Math.abs(found.level(level)[i] - expected[i]));
                }
                assertThat(error / size)
                        .as("%s, level %d, field %d", what, level, from / field)
                        .isLessThan(1e-11);
            }
        }
    }

    private static void assertAllEqualSerial(List<Decomposition> decompositions, Forecast forecast) {
        State serial = Runs.serial(forecast);
        List<State> states = Runs.onEach(decompositions, forecast);
        assertThat(states).hasSameSizeAs(decompositions);
        for (int i = 0; i < states.size(); i++) {
            assertEqualToRounding(states.get(i), serial, decompositions.get(i));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "2x1, ROW, 10, 1",
        "1x2, ROW, 1, 2",
        "2x2, COLUMN, 21, 3",
        "3x1, ROW, 11, 4",
        "1x5, ROW, 12, 1",
        "4x3, ROW, 13, 5",
        "3x3, COLUMN, 10, 2",
        "8x1, ROW, 5, 9"
    })
    void everyPairOfAlgorithmsEqualsTheSerialRun(String grid, Order order, int truncation, int levels) {
        Forecast forecast = forecast(truncation, levels);
        List<Decomposition> pairs = new ArrayList<>();
        for (FourierAlgorithm fourier : FourierAlgorithm.values()) {
            for (LegendreAlgorithm legendre : LegendreAlgorithm.values()) {
                pairs.add(Decomposition.parse(grid)
                        .withOrder(order)
                        .withFourier(fourier, Protocol.DEFAULT)
                        .withLegendre(legendre, Protocol.DEFAULT));
            }
        }
        pairs.removeIf(pair -> !pair.suits(forecast.problem()));
        assertThat(pairs).hasSize(grid.startsWith("3") ? 21 : 28);
        assertAllEqualSerial(pairs, forecast);
    }

    @ParameterizedTest
    @EnumSource
    void everyProtocolOfAFourierAlgorithmEqualsTheSerialRun(FourierAlgorithm algorithm) {
        assertAllEqualSerial(
                Protocol.all().stream()
                        .map(protocol -> Decomposition.of(4, 1).withFourier(algorithm, protocol))
                        .toList(),
                forecast(10, 5));
    }

    @ParameterizedTest
    @CsvSource({
        "EXCHSUM, false",
        "HALFSUM, false",
        "RINGSUM, false",
        "RINGPIPE, false",
        "RINGPIPE, true",
        "SRTRANS, false",
        "SWTRANS, false",
        "LOGTRANS, false"
    })
    void everyProtocolOfALegendreAlgorithmEqualsTheSerialRun(LegendreAlgorithm algorithm, boolean sendAhead) {
        assertAllEqualSerial(
                Protocol.all().stream()
                        .map(protocol -> Decomposition.of(1, 3)
                                .withLegendre(algorithm, protocol)
                                .withSendAhead(sendAhead))
                        .toList(),
                forecast(10, 2));
    }

    @Test
    void eightByEightEqualsTheSerialRun() {
        Decomposition grid = Decomposition.of(8, 8);
        assertAllEqualSerial(
                List.of(
                        grid,
                        grid.withFourier(FourierAlgorithm.DFFT, Protocol.parse("1,6"))
                                .withLegendre(LegendreAlgorithm.LOGTRANS, Protocol.parse("0,4"))),
                forecast(42, 16));
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 21", "1, 3, 21", "2, 1, 42", "3, 2, 21", "2, 3, 3"})
    void sharedMemoryEqualsTheSerialRun(int nodes, int threads, int truncation) {
        Forecast forecast = forecast(truncation, 2);
        assertEqualToRounding(Runs.shared(nodes, threads, forecast), Runs.serial(forecast), "shared memory");
    }

    @ParameterizedTest
    @EnumSource
    void aTiltedFlowStaysSteadyAcrossARow(FourierAlgorithm algorithm) {
        Problem problem = Problem.of(TestCase.STEADY, 10).withLevels(3).withTilt(1);
        State state =
                Runs.on(Decomposition.of(4, 1).withFourier(algorithm, Protocol.DEFAULT), Forecast.of(problem, 12));
        assertThat(requireNonNull(Diagnostics.of(state).windError()).linf()).isLessThan(1e-12);
    }

    @Test
    void refusalsNameTheNearestThatWorks() {
        Problem problem = Problem.of(TestCase.STEADY, 10);
        Decomposition dfft = Decomposition.of(3, 2).withFourier(FourierAlgorithm.DFFT, Protocol.DEFAULT);
        assertThatThrownBy(() -> dfft.check(problem, 6))
                .hasMessageContaining("power of two")
                .hasMessageEndingWith("--grid 2x3, or --fourier swtrans");
        assertThatThrownBy(() -> Decomposition.of(1, 12).check(problem, 12))
                .hasMessageContaining("8 pairs")
                .hasMessageEndingWith("--grid 2x6");
        assertThatThrownBy(() -> Decomposition.of(1, 37).check(problem, 37))
                .hasMessageEndingWith("--grid 6x6 with -n 36");
        assertThatThrownBy(() -> Decomposition.of(2, 2).check(problem, 2)).hasMessageEndingWith("--grid 2x1, or -n 4");
        assertThatThrownBy(() -> dfft.withLegendre(LegendreAlgorithm.HALFSUM, Protocol.DEFAULT)
                        .withSendAhead(true)
                        .check(problem, 6))
                .hasMessageEndingWith("--legendre ringpipe");
    }
}
