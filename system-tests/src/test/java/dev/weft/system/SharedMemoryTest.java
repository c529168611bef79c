package dev.weft.system;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SharedMemoryTest {
    private static final String PROGRAMS = "system-tests/src/test/resources/memory/";

    @Test
    void anArrayOfThreeAllowancesStaysWithinEachOfFourNodes() {
        int allowance = 256; // large beside the compiler's own memory, which the measurement includes
        String out = Run.weft(
                        "run",
                        "-n",
                        4,
                        "-t",
                        1,
                        "--memory",
                        allowance + "m",
                        "-J-Xms32m",
                        "-J-Xmx32m",
                        "-J-XX:+AlwaysPreTouch",
                        PROGRAMS + "LargeArray.java",
                        3 * allowance)
                .output();
        System.out.println(
                "MiB that each node grew by at its peak: " + out.lines().toList());
        assertThat(out.lines().map(Double::parseDouble))
                .hasSize(4)
                .allSatisfy(grown -> assertThat(grown).isBetween(0.75 * allowance, 1.1 * allowance));
    }

    @Test
    void aStaticFieldThatDiffersBetweenNodesIsAnError() {
        assertThat(Run.weft("run", "-n", 2, PROGRAMS + "Statics.java", "before").output())
                .isEqualTo("30.0\n");
        Run run = Run.weft("run", "-n", 2, PROGRAMS + "Statics.java", "inside");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("Statics.java:", "Statics.scale (int)", "another value on node 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"openmpi", "mpich"})
    void evictionLocksAtomicsAndTasksWorkAcrossHosts(String mpi) {
        assertThat(Run.onTwoHosts(mpi, "run", "-t", 2, "--memory", "2m", PROGRAMS + "Mixture.java")
                        .output())
                .isEqualTo("399999.0 200 200 12\n");
    }
}
