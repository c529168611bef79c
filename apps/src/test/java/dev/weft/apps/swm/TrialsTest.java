package dev.weft.apps.swm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.Weft;
import dev.weft.message.algorithm.Protocol;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrialsTest {
    @ParameterizedTest
    @CsvSource({"DFFT, RINGPIPE", "LOGTRANS, SWTRANS", "SRTRANS, EXCHSUM"})
    void everyProtocolRepeatsTheSameRun(FourierAlgorithm fourier, LegendreAlgorithm legendre) {
        Decomposition grid =
                Decomposition.of(2, 2).withFourier(fourier, Protocol.DEFAULT).withLegendre(legendre, Protocol.DEFAULT);
        Weft.local(4).spmd(world -> {
            try (Trials trials =
                    new Trials(world, Problem.of(TestCase.MOUNTAIN, 10).withLevels(4), grid)) {
                trials.advance(2);
                double first = trials.departure();
                assertThat(first).isBetween(1e-5, 1e-2);
                for (Protocol protocol : Protocol.all()) {
                    trials.reset(grid.withFourier(fourier, protocol).withLegendre(legendre, protocol));
                    trials.advance(2);
                    assertThat(trials.departure()).as("%s", protocol).isEqualTo(first);
                }
                assertThatThrownBy(() -> trials.reset(grid.withOrder(Order.COLUMN)))
                        .hasMessageContaining("only the protocols");
            }
        });
    }
}
