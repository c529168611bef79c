package dev.weft.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.common.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class TuningTest {
    @Test
    void benchPrintsCheckedTimesOnBothEngines() {
        List<Object> brief =
                List.of("bench", "pingpong", "alltoallv", "--sizes", "0,1k..4k", "--rounds", 2, "--batch", "20us");
        assertThat(Run.weft(brief, "--csv").output().lines())
                .hasSize(9)
                .startsWith("benchmark,bytes,microseconds,low,high,MB/s,per second");
        JsonNode report = Json.MAPPER.readTree(
                Run.weft(brief, "--json", Run.engine("openmpi")).output());
        assertThat(report.at("/machine/engine").asString()).containsIgnoringCase("mpi");
        assertThat(report.get("results").findValuesAsString("bytes"))
                .containsExactly("0", "1024", "2048", "4096", "0", "1024", "2048", "4096");
    }

    @Test
    void aJobNoticesAProfileFromAnotherShape(@TempDir Path folder) {
        Path profile = folder.resolve("two.profile");
        List<String> mpi = Run.engine("openmpi");
        Run.weft("tune", "barrier", "-n", 2, "--effort", 0.02, "-o", profile, mpi)
                .output();
        Run same = Run.weft("run", "-n", 2, "--profile", profile, mpi, "examples/Ring.java");
        Run other = Run.weft("run", "-n", 3, "--profile", profile, "examples/Ring.java");
        assertThat(List.of(same.status(), other.status())).containsOnly(0);
        assertThat(same.err()).doesNotContain("profile");
        assertThat(other.err())
                .containsOnlyOnce("the profile was measured with 2 ranks")
                .contains("this job has 3 ranks on the local engine");
    }

    @Test
    void refusesBadInputBeforeAnyJobStarts(@TempDir Path folder) {
        Map.of(
                        List.of("bench", "--sizes", "4k..1k"), "run backwards",
                        List.of("tune", "pingpong"), "is no collective",
                        List.of("study", "protocols", "--size", "T42", "-o", folder.resolve("out")),
                                "such as T42L16@8x8")
                .forEach((words, message) -> {
                    Run run = Run.weft(words);
                    assertThat(run.status()).isEqualTo(2);
                    assertThat(run.err()).contains(message);
                });
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void theStudyWritesAReportThatABrowserDraws(@TempDir Path folder) {
        JsonNode findings = Json.MAPPER
                .readTree(Run.weft(
                                "study",
                                "protocols",
                                "-n",
                                2,
                                "--size",
                                "T5L1@2x1",
                                "--experiments",
                                "a",
                                "--algorithms",
                                "ringsum",
                                "--warm-up",
                                "0s",
                                "--repeat",
                                1,
                                "-o",
                                folder.resolve("small.jsonl"),
                                "--json")
                        .output())
                .get("findings");
        assertThat(findings).hasSize(1);
        assertThat(findings.at("/0/winner").isNull())
                .as("no winner from one round")
                .isTrue();
        assertThat(Browser.dom(folder.resolve("small.html")))
                .contains(
                        "Legendre ringsum after swtrans",
                        "protocol option</text>",
                        "ordered, OVERLAP</text>",
                        "1 of 45 trials");
    }
}
