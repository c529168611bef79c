package dev.weft.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.weft.apps.plan.PlanCase;
import dev.weft.apps.plan.dose.Energy;
import dev.weft.apps.plan.file.PlanFile;
import dev.weft.apps.plan.goal.Statistic;
import dev.weft.apps.plan.patient.Patient;
import dev.weft.apps.plan.score.Assessment;
import dev.weft.apps.plan.score.StructureDose;
import dev.weft.apps.plan.search.BeamOptions;
import dev.weft.apps.plan.search.FoundPlan;
import dev.weft.apps.plan.search.SearchOptions;
import dev.weft.common.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class PlanTest {
    private static final List<Object> QUICK = List.of("plan", "--demo", "slice", "--generations", 5, "--couch", 0);

    @TempDir
    private Path folder;

    private static PlanCase read(String name) {
        return PlanCase.read(Needs.shared("data/planning/" + name), null, null);
    }

    @ParameterizedTest
    @ValueSource(strings = {"pt_100", "pt_275"})
    void metricsOfTheReferenceDoseEqualThePublishedTable(String name) throws IOException {
        Assessment assessment = read("openkbp/" + name)
                .evaluate(Needs.shared("data/planning/openkbp/" + name + "/dose.csv"), 1)
                .assessment();
        List<String[]> rows = Files.readAllLines(Needs.shared("data/planning/README.md")).stream()
                .dropWhile(line -> !line.startsWith("**" + name))
                .dropWhile(line -> !line.startsWith("|---"))
                .skip(1)
                .takeWhile(line -> line.startsWith("|"))
                .map(line -> line.split(" *\\| *"))
                .toList();
        assertThat(rows).hasSize(8);
        for (String[] row : rows) {
            StructureDose dose = assessment.structure(row[1]);
            assertThat(dose.voxelsWithAtLeast(0)).isEqualTo(Integer.parseInt(row[2]));
            assertThat(dose.cc()).isCloseTo(Double.parseDouble(row[3]), within(0.05));
            assertThat(Stream.of(Statistic.MEAN, Statistic.percent(99), Statistic.percent(95), Statistic.cc(0.1))
                            .mapToDouble(dose::get)
                            .toArray())
                    .as(row[1])
                    .containsExactly(
                            Arrays.stream(row, 4, 8)
                                    .mapToDouble(Double::parseDouble)
                                    .toArray(),
                            within(0.00501));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"pt_100", "pt_275"})
    void evenAShortSearchBeatsEvenlySpacedBeamsAndCoversTheTarget(String name) {
        PlanCase patient = read("openkbp/" + name);
        FoundPlan found = patient.planner(BeamOptions.DEFAULT, SearchOptions.DEFAULT.withGenerations(25))
                .plan()
                .best();
        for (Energy energy : List.of(Energy.MV6, Energy.MV18)) {
            FoundPlan even = patient.planner(
                            BeamOptions.evenlySpaced(SearchOptions.DEFAULT.beams(), energy), SearchOptions.DEFAULT)
                    .plan()
                    .best();
            assertThat(found.assessment().score()).isLessThan(even.assessment().score());
        }
        assertThat(found.assessment().structure("PTV70").get(Statistic.percent(95)))
                .isGreaterThanOrEqualTo(0.95 * 70);
    }

    @Test
    void theRightParotidIsOnTheRightAndTheBrainstemAboveTheLarynx() {
        Patient patient = read("openkbp/pt_275").patient();
        Function<String, Integer> some = name -> patient.structure(name).voxels()[0];
        assertThat(patient.grid().x(some.apply("RightParotid")))
                .isLessThan(patient.grid().x(some.apply("LeftParotid")));
        assertThat(patient.grid().z(some.apply("Brainstem")))
                .isGreaterThan(patient.grid().z(some.apply("Larynx")));
        assertThat(patient.grid().y(some.apply("SpinalCord")))
                .isGreaterThan(patient.grid().y(some.apply("Larynx")));
    }

    @Test
    void matRadsBoxHasItsVolumesAndPrescription() {
        PlanCase box = read("matrad/BOXPHANTOM.mat");
        assertThat(box.patient().structure("outertarget").voxels())
                .hasSize(9261)
                .startsWith(box.patient().grid().index(69, 69, 69));
        assertThat(box.patient().body().voxels()).hasSize(531_441);
        assertThat(box.goals().aims())
                .extracting(aim -> aim.gray() + " " + aim.weight())
                .containsExactly("5.0 0.125", "60.0 1.0");
    }

    @Test
    void theCommandEvaluatesMatRadsOwnResultInAnyUnit() {
        Path file = Needs.shared("data/planning/matrad/photons_testData.mat");
        Run run = Run.weft("plan", file, "--evaluate", file, "--dose-unit", "cGy", "--fractions", 5, "--json");
        JsonNode structures = Json.MAPPER.readTree(run.output()).get("structures");
        assertThat(run.err()).isEmpty();
        assertThat(structures.at("/Body/max").asDouble()).isCloseTo(0.829639 * 30 * 5 / 100, within(1e-5));
        assertThat(structures.at("/Body/cc").asDouble()).isEqualTo(1152);
        assertThat(structures.get("Target").propertyNames()).contains("cc", "mean", "d99", "d95");
    }

    @Test
    void processesInBothStylesWriteTheSamePlanAlsoAcrossHosts() throws IOException {
        Run.weft(QUICK, "-n", 2, "-o", folder.resolve("memory.json")).output();
        String printed = Run.onTwoHosts(
                        "openmpi", QUICK, "--style", "messages", "-o", folder.resolve("messages.json"), "--json")
                .output();
        assertThat(folder.resolve("messages.json")).hasSameBinaryContentAs(folder.resolve("memory.json"));
        assertThat(Json.MAPPER.readTree(printed).get("score").asDouble()).isPositive();
    }

    @Test
    void anUnknownStructureListsTheKnownOnes() throws IOException {
        Run run = Run.weft(
                QUICK,
                "-n",
                2,
                "--goals",
                Files.writeString(folder.resolve("goals.toml"), "structures.Heart.limit = '5 Gy'"));
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("no structure 'Heart'; it has Target, Cord, Gland, Body");
    }

    @Test
    void controlCKeepsTheBestPlanSoFar() throws IOException {
        Path plan = folder.resolve("plan.json");
        Process job = Run.start(
                "env",
                "--default-signal",
                "setsid",
                Run.WEFT,
                "plan",
                "--demo",
                "slice",
                "--patience",
                100_000,
                "--generations",
                100_000,
                "-n",
                2,
                "--grace",
                "20s",
                "-o",
                plan);
        BufferedReader progress = job.errorReader(UTF_8);
        boolean searching = progress.lines().anyMatch(line -> line.contains("generation"));
        VictimJob.signal("INT", -job.pid());
        Run run = Run.finish(job);
        assertThat(searching).isTrue();
        assertThat(run.err()).contains("the best plan so far is in " + plan);
        assertThat(PlanFile.read(plan).beams()).isNotEmpty();
        assertThat(Files.readString(plan)).contains("\"complete\" : false");
    }

    @Test
    void theStudyReportsEachStyle() {
        JsonNode runs = Json.MAPPER
                .readTree(Run.weft(
                                "study",
                                QUICK,
                                "--cold",
                                "--node-counts",
                                2,
                                "--json",
                                "--report",
                                folder.resolve("study.html"))
                        .output())
                .get("runs");
        assertThat(runs.valueStream().map(run -> run.get("style").asString())).containsExactly("memory", "messages");
        assertThat(runs.valueStream())
                .allMatch(run -> run.get("bytes").asDouble() > 1e5
                        && run.get("waitSeconds").asDouble() > 0);
        assertThat(folder.resolve("study.html")).isNotEmptyFile();
    }
}
