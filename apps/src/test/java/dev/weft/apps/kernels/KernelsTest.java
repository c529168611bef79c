package dev.weft.apps.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.BadInputException;
import dev.weft.Weft;
import dev.weft.apps.kernels.ep.Ep;
import dev.weft.apps.kernels.laplace.Laplace;
import dev.weft.apps.kernels.lu.Lu;
import dev.weft.common.Style;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class KernelsTest {
    private static Result run(Kernel kernel, Style style, int nodes, int threads, Timing timing) {
        List<Result> results = new CopyOnWriteArrayList<>();
        Weft.local(nodes)
                .threads(threads)
                .spmd(world -> timing.run(world, kernel, style).ifPresent(results::add));
        assertThat(results).hasSize(1);
        return results.getFirst();
    }

    private static void assertVerifies(Kernel kernel, Style style, int nodes, int threads) {
        assertThat(run(kernel, style, nodes, threads, Timing.COLD).checks())
                .isNotEmpty()
                .allMatch(Check::passed);
    }

    /** Class S has ten rows, so the sixth worker has none. */
    @ParameterizedTest
    @CsvSource({
        "MEMORY,1,1",
        "MEMORY,2,1",
        "MEMORY,3,1",
        "MEMORY,4,1",
        "MEMORY,3,2",
        "MESSAGES,1,1",
        "MESSAGES,2,1",
        "MESSAGES,3,1",
        "MESSAGES,4,1",
        "MESSAGES,6,1"
    })
    void luMatchesNasReference(Style style, int nodes, int threads) {
        assertVerifies(new Lu(ProblemClass.S), style, nodes, threads);
    }

    @ParameterizedTest
    @CsvSource({"MEMORY,1,1", "MEMORY,3,2", "MESSAGES,3,1"})
    void epMatchesNasReference(Style style, int nodes, int threads) {
        assertVerifies(new Ep(ProblemClass.S), style, nodes, threads);
    }

    @ParameterizedTest
    @CsvSource({"3,1,2", "5,4,4", "10,3,1", "11,7,3", "67,20,4", "200,31,2"})
    void laplaceMatchesTheExactResult(int size, int steps, int nodes) {
        assertVerifies(new Laplace(size, steps), Style.MEMORY, nodes, 2);
        assertVerifies(new Laplace(size, steps), Style.MESSAGES, nodes, 1);
    }

    @ParameterizedTest
    @EnumSource
    void warmUpAndRepeatsLeaveNoTrace(Style style) {
        for (Kernel kernel : List.of(new Laplace(40, 5), new Ep(ProblemClass.S), new Lu(ProblemClass.S))) {
            assertThat(run(kernel, style, 2, 1, new Timing(0.01, 2)).checks()).allMatch(Check::passed);
        }
    }

    @Test
    void aRunThatIsTwoSweepsOffFailsItsCheck() {
        Laplace kernel = new Laplace(64, 200);
        Weft.local(1).spmd(world -> {
            try (Arena arena = Arena.ofConfined()) {
                Kernel.Work work = kernel.withMessages(world, arena);
                work.reset();
                work.rehearse();
                work.run();
                assertThat(kernel.check(work.figures())).noneMatch(Check::passed);
            }
        });
    }

    @Test
    void aWrongAnswerFailsTheJobAndNamesTheCheck() {
        List<Check> checks = List.of(Check.close("near", 1 + 1e-7, 1), Check.close("lost", Double.NaN, 1));
        Result result = new Result("lu", "class S", Style.MEMORY, 1, 1, false, 1, 1, checks);

        assertThat(checks).noneMatch(Check::passed);
        assertThat(result.text()).contains("NOT VERIFIED", "lost");
        assertThatThrownBy(result::requireVerified).hasMessageContainingAll("near", "lost");
    }

    @Test
    void refusesBadSizes() {
        assertThatThrownBy(() -> new Laplace(2, 1))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("not 2");
        assertThatThrownBy(() -> new Laplace(8, 0))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("not 0");
        assertThatThrownBy(() -> new Timing(-1, 1)).isInstanceOf(BadInputException.class);
        for (Style style : Style.values()) {
            assertThatThrownBy(() -> run(new Laplace(500_000, 1), style, 1, 1, Timing.COLD))
                    .hasCauseInstanceOf(BadInputException.class)
                    .hasMessageContaining("MiB");
        }
    }
}
