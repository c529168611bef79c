package dev.weft.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SharedMemoryTest {
    private static final String PROGRAMS = "system-tests/src/test/resources/memory/";

    /** In MiB, and large beside the compiler's own memory, which the measurement includes. */
    private static final int ALLOWANCE = 256;

    @Test
    void anArrayOfThreeAllowancesStaysWithinEachOfFourNodes() {
        assertStaysWithinAllowance(4, 3 * ALLOWANCE);
    }

    @Test
    void pagesTakeThePlaceOfFreedTwins() {
        assertStaysWithinAllowance(2, ALLOWANCE * 9 / 10, "alone");
    }

    private static void assertStaysWithinAllowance(int nodes, Object... arguments) {
        List<String> heap = List.of("-J-Xms32m", "-J-Xmx32m", "-J-XX:+AlwaysPreTouch");
        String program = PROGRAMS + "LargeArray.java";
        String out = Run.weft(
                        "run", "-n", nodes, "-t", 1, "--memory", ALLOWANCE + "m", heap, program, List.of(arguments))
                .output();
        System.out.println(
                "MiB that each node grew by at its peak: " + out.lines().toList());
        assertThat(out.lines().map(Double::parseDouble))
                .hasSize(nodes)
                .allSatisfy(grown -> assertThat(grown).isBetween(0.75 * ALLOWANCE, 1.1 * ALLOWANCE));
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
