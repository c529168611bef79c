package dev.weft.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExamplesTest {
    private static final int SIDE = 300;
    private static final int STEPS = 40;

    @ParameterizedTest
    @CsvSource({"1, 1", "3, 2"})
    void onOneHost(int nodes, int threads) {
        check(nodes, nodes * threads, words -> Run.weft("run", "-n", nodes, "-t", threads, words));
    }

    @ParameterizedTest
    @ValueSource(strings = {"openmpi", "mpich"})
    void onTwoHosts(String mpi) {
        check(2, 4, words -> Run.onTwoHosts(mpi, "run", "-t", 2, words));
    }

    private static void check(int nodes, int threads, Function<List<Object>, Run> run) {
        assertThat(run.apply(List.of("examples/Ring.java")))
                .isEqualTo(new Run(0, nodes + " ranks, total " + nodes * (nodes + 1) / 2 + "\n", ""));
        assertThat(run.apply(List.of("examples/Handoff.java")))
                .isEqualTo(new Run(0, threads + " threads, total " + 42 * threads + "\n", ""));
        assertThat(run.apply(List.of("examples/Heat.java", SIDE, STEPS)))
                .isEqualTo(new Run(0, "mean temperature %.6f%n".formatted(serialHeat()), ""));
    }

    private static double serialHeat() {
        double[][][] plates = new double[2][SIDE][SIDE];
        Arrays.fill(plates[0][0], 100);
        Arrays.fill(plates[1][0], 100);
        for (int step = 0; step < STEPS; step++) {
            double[][] from = plates[step % 2];
            for (int i = 1; i < SIDE - 1; i++) {
                for (int j = 1; j < SIDE - 1; j++) {
                    plates[1 - step % 2][i][j] =
                            (from[i - 1][j] + from[i + 1][j] + from[i][j - 1] + from[i][j + 1]) / 4;
                }
            }
        }
        return Arrays.stream(plates[STEPS % 2])
                .flatMapToDouble(Arrays::stream)
                .average()
                .orElseThrow();
    }
}
