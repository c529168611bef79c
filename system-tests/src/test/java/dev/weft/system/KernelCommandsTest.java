package dev.weft.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.common.Json;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class KernelCommandsTest {
    private static final List<String> COLD_JSON = List.of("--warm-up", "0s", "--json");

    private static void assertVerified(Run run, String style) {
        JsonNode result = Json.MAPPER.readTree(run.output());
        assertThat(result.get("verified").asBoolean()).isTrue();
        assertThat(result.get("style").asString()).isEqualTo(style);
        assertThat(result.get("nodes").asInt()).isEqualTo(2);
        assertThat(result.get("seconds").asDouble()).isPositive();
        assertThat(result.get("mops").asDouble()).isPositive();
    }

    @ParameterizedTest
    @ValueSource(strings = {"memory", "messages"})
    void luVerifiesOnTwoHosts(String style) {
        assertVerified(
                Run.onTwoHosts("openmpi", "kernel", "lu", "--class", "S", "--style", style, "-t", 1, COLD_JSON), style);
    }

    @ParameterizedTest
    @CsvSource({"lu --class s", "laplace --size 50"})
    void verifiesWithVectorsOfTwoLanes(String kernel) {
        assertVerified(
                Run.weft("kernel", List.of(kernel.split(" ")), "-n", 2, "-J-XX:MaxVectorSize=16", COLD_JSON), "memory");
    }

    @Test
    void refusesAGridWithoutAnInside() {
        Run run = Run.weft("kernel", "laplace", "--size", 2);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("from 3 to", "not 2");
    }

    @Test
    void refreshingConsumersSendMoreRequestsThanObservers(@TempDir Path folder) {
        Path page = folder.resolve("flush.html");
        Run run = Run.weft(
                "study", "flush", "--size", 1024, "--sweeps", 100, "--consumers", 1, "--report", page, "--json");

        JsonNode ways = Json.MAPPER.readTree(run.output()).get("ways");
        assertThat(ways.get(0).get("requests").asLong()).isZero();
        assertThat(ways.get(1).get("requests").asLong()).isGreaterThan(2);
        assertThat(ways.get(2).get("requests").asLong()).isEqualTo(2);
        assertThat(page).content().contains("diff and refresh");
    }
}
