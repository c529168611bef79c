package dev.weft.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks coherence.pml with spin. {@code -Dweft.model.nodes} and {@code -Dweft.model.steps} choose a longer search. */
class CoherenceModelTest {
    /** Its shortest failure has four steps, which only two nodes can search quickly. */
    private static final String DEEP_RULE = "LATER_DIFFS_WIN";

    private static Spin threeNodes;
    private static Spin twoNodes;

    @BeforeAll
    static void buildVerifiers(@TempDir Path folder) throws IOException {
        threeNodes = build(
                folder.resolve("three"),
                Integer.getInteger("weft.model.nodes", 3),
                Integer.getInteger("weft.model.steps", 3));
        twoNodes = build(folder.resolve("two"), 2, 4);
    }

    private static String model() throws IOException {
        try (InputStream stream = requireNonNull(CoherenceModelTest.class.getResourceAsStream("/coherence.pml"))) {
            return new String(stream.readAllBytes(), UTF_8);
        }
    }

    private static Spin build(Path folder, int nodes, int steps) throws IOException {
        Path model = Files.writeString(Files.createDirectory(folder).resolve("coherence.pml"), model());
        return Spin.build(model, List.of("-DNODES=" + nodes, "-DSTEPS=" + steps), "-O1", "-DNOREDUCE");
    }

    private static String search(Spin verifier, int without) {
        return verifier.run("WITHOUT=" + without, "./pan", "-n").output();
    }

    static Stream<Arguments> rules() throws IOException {
        return Pattern.compile("#define RULE_(\\w+) (\\d+)")
                .matcher(model())
                .results()
                .map(rule -> Arguments.of(rule.group(1), Integer.parseInt(rule.group(2))));
    }

    @Test
    void holdsOnThreeNodes() {
        assertHolds(threeNodes);
    }

    @Test
    void holdsOnTwoNodesWhereDiffsRideOnArrivals() {
        assertHolds(twoNodes);
    }

    private static void assertHolds(Spin verifier) {
        assertThat(search(verifier, 0)).contains("errors: 0").doesNotContain("Search not completed", "too small");
    }

    @ParameterizedTest
    @MethodSource("rules")
    void failsWithout(String rule, int number) {
        assertThat(search(rule.equals(DEEP_RULE) ? twoNodes : threeNodes, number))
                .contains("assertion violated", "errors: 1");
    }
}
