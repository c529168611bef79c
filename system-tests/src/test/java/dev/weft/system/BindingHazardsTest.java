package dev.weft.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.system.contract.Hazards;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What goes wrong for users of other MPI bindings, and must not here. */
class BindingHazardsTest {
    private static List<Object> hazard(String name) {
        return List.of(Mpi.program(Hazards.class), name);
    }

    @Test
    void theJvmKeepsItsSignalsUnderMpich() {
        assertThat(Run.weft("run", "-n", 2, Run.engine("mpich"), "-J-Xbatch", hazard("signals"))
                        .output())
                .isEqualTo("6 caught\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"local", "openmpi"})
    void aMessagePassesTwoGibibytes(String engine) {
        assertThat(Run.weft("run", "-n", 2, Run.engine(engine), hazard("huge")).output())
                .isEqualTo("2147484649 whole\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"local", "openmpi"})
    void aSenderThatOutrunsItsReceiverIsHeldBack(String engine) {
        assertThat(Run.weft("run", "-n", 2, Run.engine(engine), hazard("flood")).output())
                .isEqualTo("held back\n");
    }

    @ParameterizedTest
    @EnumSource(names = {"OPEN_MPI_4", "MPICH_4", "MPICH_5"})
    void aRankThatThrowsEndsTheJobAndLeavesNoProcess(Mpi mpi) throws Exception {
        // Under its own mpiexec, MPICH 5 leaves a segment after any failed job.
        List<?> prefix = mpi == Mpi.MPICH_5 ? OwnSharedMemory.ofSize("256m") : List.of();
        Run run = Run.of(prefix, mpi.launch(), "-n", 2, Run.WEFT, "run", hazard("throw"));
        assertThat(run.status()).isNotZero();
        assertThat(run.err()).contains("rank 1 gives up");
        List<String> pids =
                run.out().lines().filter(line -> line.matches("\\d+")).toList();
        assertThat(pids).isNotEmpty();
        for (String pid : pids) {
            // One that has ended and is not yet reaped has no command.
            assertThat(ProcessHandle.of(Long.parseLong(pid))
                            .flatMap(rank -> rank.info().command()))
                    .isEmpty();
        }
    }

    /** MPICH 5 may leave the others running if this socket outlasts a failed rank. */
    @Test
    void onlyTheRankHoldsItsSocketToMpiexec() {
        assertThat(Run.of(Mpi.MPICH_5.launch(), "-n", 1, Run.WEFT, "run", hazard("socket"))
                        .output())
                .isEqualTo("1\n");
    }

    @Test
    void aJobsMemoryIsPrivateAndLeavesNoFile() {
        assertThat(withOwnSharedMemory("64m", "\"$@\" && ls -A /dev/shm", hazard("board"))
                        .output())
                .isEqualTo("rw-------\n");
    }

    @Test
    void aFailedJobLeavesNoSegmentOfMpich5() {
        String script = String.join(" ", Mpi.MPICH_5.environment()) + " \"$@\" >/dev/null; ls -A /dev/shm";
        Run run = withOwnSharedMemory("256m", script, "--mpiexec", Mpi.MPICH_5.mpiexec(), hazard("throw"));
        assertThat(run.err()).contains("rank 1 gives up");
        assertThat(run.output()).isEmpty();
    }

    @Test
    void fullSharedMemoryGetsAMessage() {
        Run run = withOwnSharedMemory("64k", "\"$@\"", hazard("size"));
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("MiB in /dev/shm", "--shm-size");
    }

    private static Run withOwnSharedMemory(String size, String script, Object... arguments) {
        return Run.of(
                OwnSharedMemory.ofSize(size), "sh", "-c", script, "sh", Run.WEFT, "run", "-n", 2, List.of(arguments));
    }

    @ParameterizedTest
    @CsvSource({
        "libmissing.so, found no MPI library; tried libmissing.so",
        "libmpich.so.12, the two are from different MPIs"
    })
    void aWrongLibraryGetsAMessage(String library, String message) {
        Needs.program("mpiexec.mpich");
        Run run = Run.of(
                "env", "WEFT_MPI_LIBRARY=" + library, Run.WEFT, "run", "-n", 2, Run.engine("openmpi"), hazard("size"));
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains(message);
    }
}
