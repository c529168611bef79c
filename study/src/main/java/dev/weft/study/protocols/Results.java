package dev.weft.study.protocols;

import dev.weft.BadInputException;
import dev.weft.common.InputFile;
import dev.weft.common.Json;
import dev.weft.common.OutputFile;
import dev.weft.study.bench.Machine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;

/** A study's results file: a line of JSON with its trials, then a line for each round of a trial, added as it ends. */
public record Results(Path file, Header header, List<Round> rounds) {
    public static final int VERSION = 1;

    private static final String FORMAT = "weft-protocol-study";
    private static final int MOST_MEBIBYTES = 256;

    /** {@code launch} says how the jobs are started, so that a study is not resumed on another engine. */
    public record Header(String format, int version, String launch, List<Trial> trials) {}

    /** One run of a trial, by its index, under each protocol. */
    public record Round(int trial, int round, Machine machine, Map<String, Double> seconds) {}

    /** Starts a file, or resumes one that holds the same study. */
    public static Results open(Path file, String launch, List<Trial> trials) {
        Header wanted = new Header(FORMAT, VERSION, launch, trials);
        Results results = Files.exists(file) ? read(file) : new Results(file, wanted, List.of());
        if (!results.header.equals(wanted)) {
            throw results.belongsElsewhere(
                    launch.equals(results.header.launch()) ? "other grids or sizes" : results.header.launch());
        }
        // Writing it anew drops a line that an interruption has cut short.
        OutputFile.write(
                file,
                temporary -> Files.writeString(
                        temporary,
                        line(wanted)
                                + results.rounds.stream().map(Results::line).collect(Collectors.joining())));
        return results;
    }

    public static Results read(Path file) {
        List<String> lines = InputFile.text(file, MOST_MEBIBYTES)
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
        Results results = new Results(file, header(file, lines.isEmpty() ? "" : lines.getFirst()), new ArrayList<>());
        for (int index = 1; index < lines.size(); index++) {
            Round round = parse(lines.get(index), Round.class);
            if (round != null && results.isSound(round)) {
                results.rounds.add(round);
            } else if (index < lines.size() - 1) {
                throw new BadInputException(
                        file + " is damaged at result " + index + "; remove that line to measure it again");
            }
        }
        return results;
    }

    private static Header header(Path file, String line) {
        JsonNode fields = parse(line, JsonNode.class);
        if (fields == null || !fields.path("format").asString("").equals(FORMAT)) {
            throw new BadInputException(file + " does not hold results of weft study protocols");
        }
        if (fields.path("version").asInt(0) != VERSION) {
            throw new BadInputException(
                    file + " has version " + fields.path("version") + ", and this Weft reads " + VERSION);
        }
        Header header = parse(line, Header.class);
        if (header == null || header.trials().stream().anyMatch(Objects::isNull)) {
            throw new BadInputException("the first line of " + file + " is damaged");
        }
        return header;
    }

    private static <T> @Nullable T parse(String line, Class<T> type) {
        try {
            return Json.MAPPER
                    .readerFor(type)
                    .with(
                            DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES,
                            DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
                    .readValue(line);
        } catch (JacksonException malformed) {
            return null;
        }
    }

    private boolean isSound(Round round) {
        return round.trial() >= 0
                && round.trial() < header.trials().size()
                && round.round() >= 0
                && Panel.PROTOCOLS.stream()
                        .map(protocol -> round.seconds().get(protocol.toString()))
                        .allMatch(time -> time != null && time > 0 && Double.isFinite(time));
    }

    private static String line(Object value) {
        return Json.line(value) + "\n";
    }

    static void append(Path file, Round round) {
        try {
            Files.writeString(file, line(round), StandardOpenOption.APPEND);
        } catch (IOException cause) {
            throw new UncheckedIOException("cannot write " + file + ": " + cause.getMessage(), cause);
        }
    }

    BadInputException belongsElsewhere(String what) {
        return new BadInputException(file + " holds a study with " + what
                + ". Name another file with --out, or repeat that study's options to resume it.");
    }

    List<Round> roundsOf(int trial) {
        return rounds.stream().filter(round -> round.trial() == trial).toList();
    }
}
