package dev.weft.study.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.Weft;
import dev.weft.message.Op;
import dev.weft.message.Span;
import dev.weft.message.algorithm.Algorithm;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BenchTest {
    private static Bench bench(List<Benchmark> benchmarks, List<Algorithm> algorithms) {
        return new Bench(benchmarks, List.of(0L, 12L, 40_000L), algorithms, null, Payload.TOUCHED, 1e-6, 2);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void runsAndChecksEveryBenchmark(int ranks) {
        Weft.local(ranks).spmd(world -> {
            Bench.Report report = bench(Benchmark.ALL, List.of()).run(world);
            assertThat(report.results())
                    .hasSize(3 * Benchmark.ALL.size() - 2)
                    .allSatisfy(
                            row -> assertThat(row.microseconds()).isPositive().isBetween(row.low(), row.high()));
            assertThat(report.table().csv()).contains("\npingpong,12,", "\nallreduce,16,", "\nbarrier,0,");
            assertThat(world.allgatherObject(report.table().csv(), String.class))
                    .containsOnly(report.table().csv());
        });
    }

    @Test
    void noticesAWrongResult() {
        Weft.local(2).spmd(world -> {
            if (world.rank() == 0) {
                assertThatThrownBy(Benchmark.named("allreduce").workload(world, 16, Payload.TOUCHED)::check)
                        .hasMessageContaining("allreduce of 2 doubles gave rank 0");
                assertThatThrownBy(Benchmark.PINGPONG.workload(world, 16, Payload.TOUCHED)::check)
                        .hasMessageContaining("a wrong byte at 9");
            } else {
                world.allreduce(Span.of(new double[2]), Op.SUM);
                byte[] message = new byte[16];
                world.recv(Span.of(message), 0, 0);
                message[9]++;
                world.send(Span.of(message), 0, 0);
            }
        });
    }

    @Test
    void refusesWhatCannotRun() {
        assertThat(Benchmark.named("Reduce-Scatter")).hasToString("reduce_scatter");
        assertThatThrownBy(() -> Benchmark.named("pong")).hasMessageContaining("pingpong, bandwidth");
        assertThatThrownBy(() -> bench(List.of(Benchmark.PINGPONG), List.of()).require(1))
                .hasMessageContaining("at least 2 ranks");
        assertThatThrownBy(() -> Benchmark.named("alltoall").require(64, 1 << 30))
                .hasMessageContaining("up to 16777216 bytes");
        assertThatThrownBy(() -> bench(List.of(Benchmark.named("bcast")), List.of(Algorithm.RINGSUM)))
                .hasMessageContaining("it serves [allreduce]");
    }
}
