package dev.weft.study.protocols;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.BadInputException;
import dev.weft.Weft;
import dev.weft.message.algorithm.Protocol;
import dev.weft.study.bench.Machine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StudyTest {
    private static final List<Trial> TRIALS = Design.fitted(2, Size.parse("T5L1@2x1"));
    private static final Protocol FAST = Protocol.parse("1,2");

    /** Nine rounds of every trial, with 10% noise, on a machine that drifts by a factor of three. */
    private static Results invented(String engine, double scale, double timeOfFast) {
        Random random = new Random(7);
        List<Results.Round> rounds = new ArrayList<>();
        for (int trial = 0; trial < TRIALS.size(); trial++) {
            int ranks = TRIALS.get(trial).ranks();
            for (int round = 0; round < 9; round++) {
                Map<String, Double> seconds = new HashMap<>();
                for (Protocol protocol : Protocol.all()) {
                    seconds.put(
                            protocol.toString(),
                            scale
                                    * (1 + round / 4.0)
                                    * random.nextDouble(0.95, 1.05)
                                    * (protocol.equals(FAST) ? timeOfFast : 1));
                }
                rounds.add(new Results.Round(
                        trial, round, new Machine(engine, ranks, 1, ranks, 2, ranks > 2, "25"), seconds));
            }
        }
        return new Results(Path.of(engine), new Results.Header("", 1, engine, TRIALS), rounds);
    }

    @Test
    void findsARealWinnerThroughDriftAndCallsNoneInNoise() {
        assertThat(new StudyReport(List.of(invented("local", 1, 0.8)))
                        .findings()
                        .findings())
                .hasSize(45)
                .extracting(StudyReport.Finding::winner)
                .containsOnly("1,2");
        assertThat(new StudyReport(List.of(invented("local", 1, 1))).findings().findings())
                .extracting(StudyReport.Finding::winner)
                .containsOnlyNulls();
    }

    @Test
    void comparesFilesAndMarksCrowdedRuns() {
        Summary local = new Summary("local", invented("local", 1, 1));
        assertThat(Summary.comparison(List.of(local, new Summary("mpi", invented("mpi", 4, 1))))
                        .rows())
                .hasSize(45)
                .allSatisfy(row -> {
                    assertThat(row.getLast()).isEqualTo("local");
                    assertThat(row.getFirst().endsWith("*"))
                            .isEqualTo(row.getFirst().contains("2x2"));
                });
        assertThat(Summary.comparison(List.of(local, new Summary("mpi", invented("mpi", 1.1, 1))))
                        .rows())
                .extracting(List::getLast)
                .containsOnly("no difference beyond the noise");
    }

    @Test
    void resumesAfterALineThatWasCutShort(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("results.jsonl");
        Selection selection = new Selection(List.of(Trial.Experiment.A), List.of("DFFT"), 2);
        assertThat(selection.unfinishedRanks(Results.open(file, "here", TRIALS)))
                .containsExactly(2);
        Weft.local(2).spmd(world -> Rounds.run(world, file, selection, 0));
        List<String> lines = Files.readAllLines(file);
        assertThat(lines).hasSize(3);

        Files.writeString(
                file,
                "\uFEFF" + lines.get(0) + "\r\n\r\n" + lines.get(1) + "\r\n"
                        + lines.get(2).substring(0, 300));
        assertThat(selection.unfinishedRanks(Results.open(file, "here", TRIALS)))
                .containsExactly(2);
        Weft.local(2).spmd(world -> Rounds.run(world, file, selection, 0));
        assertThat(Files.readAllLines(file)).hasSize(3).startsWith(lines.get(0), lines.get(1));
        assertThat(selection.unfinishedRanks(Results.read(file))).isEmpty();
    }

    @Test
    void leavesOtherFilesAlone(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("results.jsonl");
        Results.open(file, "mpiexec", TRIALS);
        String header = Files.readString(file);
        assertThatThrownBy(() -> Results.open(file, "the local engine", TRIALS))
                .hasMessageContaining("holds a study with mpiexec");
        assertThatThrownBy(() -> Results.open(file, "mpiexec", TRIALS.subList(0, 1)))
                .hasMessageContaining("other grids or sizes");
        Map.of(
                        "my notes",
                        "does not hold results",
                        "[".repeat(100_000),
                        "does not hold results",
                        header.replace("\"version\":1", "\"version\":2"),
                        "has version 2",
                        header + "{}\n{}\n",
                        "damaged at result 1")
                .forEach((text, message) -> {
                    assertThatThrownBy(() -> Results.open(Files.writeString(file, text), "mpiexec", TRIALS))
                            .isInstanceOf(BadInputException.class)
                            .hasMessageContaining(message);
                    assertThat(file).hasContent(text);
                });
    }
}
