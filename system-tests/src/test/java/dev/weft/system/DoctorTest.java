package dev.weft.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.common.Json;
import org.junit.jupiter.api.Test;

class DoctorTest {
    @Test
    void itRunsAJobOnEachEngineAndNamesTheAbi() {
        assertThat(Run.weft("doctor", Run.engine("mpich")).output())
                .containsPattern("ok +JDK +2\\d")
                .containsPattern("ok +local engine +2 ranks ran")
                .containsPattern("ok +mpi engine +2 ranks ran on .*; MPICH \\d.*, MPICH ABI");
    }

    @Test
    void itSaysHowToMendAMissingMpi() {
        Run run = Run.weft("doctor", "--json", "--mpiexec", "no-such-mpiexec");
        assertThat(run.status()).isEqualTo(1);
        assertThat(Json.MAPPER.readTree(run.out()).at("/findings/4").toString())
                .contains("\"failed\"", "Install Open MPI or MPICH");
    }
}
