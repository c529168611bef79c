package dev.weft.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.common.Json;
import dev.weft.study.model.coherence.Primitive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class ModelCommandTest {
    @TempDir
    Path folder;

    private static JsonNode json(Object... arguments) {
        return Json.MAPPER.readTree(
                Run.weft("model", List.of(arguments), "--json").output());
    }

    @Test
    void topologyGivesItsFiguresOrTheNearestSizes() {
        JsonNode torus = json("topology", "torus", "--nodes", 64);
        assertThat(Stream.of("diameter", "meanDistance", "bisection")
                        .map(key -> torus.get(key).asDouble()))
                .containsExactly(8.0, 4.0, 16.0);
        assertThat(torus.get("bisectionExact").asBoolean()).isTrue();
        Run refused = Run.weft("model", "topology", "mesh", "--nodes", 50);
        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains("49 and 64");
    }

    @Test
    void coherenceGivesTwelveRowsOrATrace() throws IOException {
        JsonNode rows = json("coherence").get("rows");
        assertThat(rows).hasSize(12);
        assertThat(rows.get(0).propertyNames())
                .contains("primitive", "protocol", "distance", "latencyMicros", "misses");
        Path broken = Files.writeString(
                folder.resolve("broken.prim"), Primitive.text("SR1").replace("store l, 0", ""));
        Run caught = Run.weft("model", "coherence", "--primitive", broken);
        assertThat(caught.status()).isEqualTo(1);
        assertThat(caught.err()).contains("deadlock", "shortest trace");
    }

    @Test
    void aFittedMachineFeedsAPrediction() {
        Path machine = folder.resolve("machine.json");
        assertThat(json("fit", "--largest", "4k", "--rounds", 1, "--out", machine)
                        .get("heldOut"))
                .isNotEmpty();
        JsonNode ranking = json(
                "predict",
                "bcast",
                "--machine",
                machine,
                "--topology",
                "mesh",
                "--shape",
                "3x4",
                "--sizes",
                "1k",
                "--report",
                folder.resolve("page.html"));
        assertThat(ranking.get("ranks").asInt()).isEqualTo(12);
        assertThat(ranking.at("/rows/0/ranking/0/micros").asDouble()).isPositive();
        assertThat(folder.resolve("page.html")).content().contains("twolevel");
    }
}
