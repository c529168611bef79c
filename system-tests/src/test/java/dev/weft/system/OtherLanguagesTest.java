package dev.weft.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.Weft;
import dev.weft.message.Communicator;
import dev.weft.message.Op;
import dev.weft.message.Span;
import dev.weft.message.Status;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** One mpiexec job with a rank each in Weft, C and Python. */
class OtherLanguagesTest {
    private static final Path PARTNERS = Needs.ROOT.resolve("system-tests/src/test/resources/dev/weft/system");

    /** Rank 0. */
    static final class Leader {
        public static void main(String[] arguments) {
            Weft.spmd(world -> {
                double[] ring = IntStream.range(0, 50_000).asDoubleStream().toArray();
                world.send(Span.of(ring), 1, 7);
                Status status = world.recv(Span.of(ring), Communicator.ANY_SOURCE, Communicator.ANY_TAG);
                long[] sum = {1};
                int[] ranks = new int[world.size()];
                float[] shares = new float[world.size()];
                world.allreduce(Span.of(sum), Op.SUM);
                world.bcast(Span.of(new int[] {42}), 0);
                world.allgather(Span.of(new int[1]), Span.of(ranks));
                try (Communicator reversed = world.split(0, 0)) {
                    reversed.gather(Span.of(new float[] {0.5f}), Span.of(shares), reversed.rank());
                    reversed.ibarrier().await();
                }
                System.out.println(List.of(
                        status.source(), ring[49_999], sum[0], Arrays.toString(ranks), Arrays.toString(shares)));
            });
        }
    }

    @Test
    void withCAndPython(@TempDir Path folder) {
        Path c = compile(Mpi.OPEN_MPI_5, Needs.peer("openmpi5/bin/mpicc"), folder);
        assertThat(job(
                        Mpi.OPEN_MPI_5,
                        List.of(c, ":", "-n", 1, Needs.peer("openmpi5/bin/python"), PARTNERS.resolve("partner.py"))))
                .isEqualTo("[2, 50002.0, 6, [0, 1, 2], [2.5, 1.5, 0.5]]\n");
    }

    @ParameterizedTest
    @EnumSource(names = {"MPICH_4", "STANDARD_ABI"})
    void withC(Mpi mpi, @TempDir Path folder) {
        Object compiler = mpi == Mpi.MPICH_4 ? Needs.program("mpicc.mpich") : Needs.peer("mpich5/bin/mpicc_abi");
        assertThat(job(mpi, List.of(compile(mpi, compiler, folder))))
                .isEqualTo("[1, 50000.0, 3, [0, 1], [1.5, 0.5]]\n");
    }

    private static Path compile(Mpi mpi, Object compiler, Path folder) {
        Path program = folder.resolve("partner-" + mpi);
        Run.of(
                        "env",
                        "OMPI_CC=gcc",
                        "MPICH_CC=gcc",
                        compiler,
                        "-o",
                        program,
                        "-Wl,-rpath," + Path.of(compiler.toString()).resolveSibling("../lib"),
                        PARTNERS.resolve("partner.c"))
                .output();
        return program;
    }

    private static String job(Mpi mpi, List<Object> partners) {
        return Run.of(mpi.launch(), "-n", 1, Run.WEFT, "run", Mpi.program(Leader.class), ":", "-n", 1, partners)
                .output();
    }
}
