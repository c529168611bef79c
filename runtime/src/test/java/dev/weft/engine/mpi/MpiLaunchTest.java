package dev.weft.engine.mpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class MpiLaunchTest {
    @Test
    void aSlurmStepIsARank() {
        assertThat(MpiLaunch.detect(Map.of(
                        "SLURM_PROCID", "5", "SLURM_STEP_NUM_TASKS", "11", "SLURM_STEP_TASKS_PER_NODE", "4(x2),3")))
                .contains(new MpiLaunch("srun", 5, 11, 4, MpiLaunch.ANY_LIBRARY));
    }

    @Test
    void aBatchScriptIsNot() {
        assertThat(MpiLaunch.detect(Map.of("SLURM_PROCID", "0", "SLURM_NTASKS", "11")))
                .isEmpty();
    }
}
