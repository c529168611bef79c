package dev.weft.study.model.fit;

import dev.weft.BadInputException;
import dev.weft.common.InputFile;
import dev.weft.common.Json;
import dev.weft.common.Unit;
import dev.weft.study.bench.Bench;
import dev.weft.study.bench.Benchmark;
import dev.weft.study.model.TextFile;
import dev.weft.study.model.TextFile.Row;
import dev.weft.study.model.predict.Platform;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Reads the output of {@code weft bench} in any of its forms or of the OSU latency test, or any table of sizes and one-way times. */
final class TimingFile {
    static final String PINGPONG = Benchmark.PINGPONG.toString();

    private static final Pattern SIZE = Pattern.compile("(?i).*(size|bytes|length).*");
    private static final Pattern TIME = Pattern.compile("(?i).*(latency|time|sec|micro|(?<![a-z/])[munµ]s\\b).*");
    private static final Pattern UNIT =
            Pattern.compile("(?i)(?<![a-z/µ])([munµ]|milli|micro|nano)?s(?:ec(?:onds)?)?(?![a-z])");

    private final Path file;
    private final Map<String, List<Point>> series = new HashMap<>();
    private List<String> headings = List.of();

    private TimingFile(Path file) {
        this.file = file;
    }

    /** The points of each benchmark, by its name. Rows that name none are ping-pong. */
    static Map<String, List<Point>> read(Path file) {
        TimingFile reader = new TimingFile(file);
        String text = TextFile.read(file).replace('\u03BC', 'µ');
        if (text.stripLeading().startsWith("{")) {
            reader.readJson(text);
        } else {
            TextFile.rows(text).forEach(reader::readRow);
        }
        if (!reader.series.containsKey(PINGPONG)) {
            throw new BadInputException(
                    file
                            + " has no ping-pong times; give the output of weft bench pingpong or of osu_latency, or rows of bytes and microseconds");
        }
        return reader.series;
    }

    private void readJson(String text) {
        try {
            JsonNode root = Json.MAPPER.readTree(text);
            if (root.path("version").asInt(0) != Bench.VERSION) {
                throw new BadInputException(file + " is not the JSON of weft bench in version " + Bench.VERSION);
            }
            for (JsonNode row : root.path("results")) {
                add(
                        row.path("benchmark").asString(""),
                        row.path("bytes").asDouble(-1),
                        row.path("microseconds").asDouble(-1),
                        "in " + row);
            }
        } catch (JacksonException malformed) {
            throw new BadInputException(file + " is not JSON: " + malformed.getOriginalMessage(), malformed);
        }
    }

    private void readRow(Row row) {
        List<String> cells = row.cells();
        String line = String.join(" ", cells);
        String where = "line " + row.line();
        int[] numbers = IntStream.range(0, cells.size())
                .filter(column -> !Double.isNaN(number(cells.get(column))))
                .toArray();
        if (line.matches("OSU .*Test.*") && !line.matches("OSU MPI\\S* Latency Test.*")) {
            throw error(where, "this is not the OSU latency test, osu_latency");
        }
        if (numbers.length == 0 && cells.size() > 1 && SIZE.matcher(line).matches()) {
            headings = cells;
        }
        Optional<String> named = cells.stream()
                .map(cell -> cell.toLowerCase(Locale.ROOT))
                .filter(cell ->
                        Benchmark.ALL.stream().anyMatch(each -> each.toString().equals(cell)))
                .findFirst();
        boolean isData =
                numbers.length > 0 && numbers.length >= cells.size() - 1 && (numbers.length > 1 || !series.isEmpty());
        if (row.isComment() || !isData) {
            if (!row.isComment() && !series.isEmpty() && Character.isDigit(line.charAt(0))) {
                throw error(where, "a row needs a size in bytes and a time, as plain numbers");
            }
            return;
        }
        if (String.join(" ", headings).contains(InputFile.UNREADABLE + "s")) {
            throw error(where, "the unit of its time cannot be read; save the file as UTF-8");
        }
        if (!headings.isEmpty() && !TIME.matcher(String.join(" ", headings)).matches()) {
            throw error(where, "none of the columns " + headings + " is a time");
        }
        // Headings with spaces in them do not line up with columns that are parted by spaces.
        boolean aligned = headings.size() == cells.size();
        int size = aligned ? column(SIZE) : numbers[0];
        int time = aligned ? column(TIME) : numbers[Math.min(1, numbers.length - 1)];
        if (size == time) {
            throw error(where, "a row needs a size in bytes and a time, as plain numbers");
        }
        String unitHeading = aligned ? headings.get(time) : String.join(" ", headings);

        String bytes = cells.get(size).matches("\\d{1,3}([,.]\\d{3})+")
                ? cells.get(size).replaceAll("[,.]", "")
                : cells.get(size);
        add(
                named.orElse(PINGPONG),
                number(bytes),
                timeValue(cells.get(time), where) * microsPerUnit(unitHeading),
                where);
    }

    private static double number(String cell) {
        return TextFile.number(cell.matches("\\d{1,3}([,.]\\d{3}){2,}") ? cell.replaceAll("[,.]", "") : cell);
    }

    /** In a table that has shown no decimal comma, 1,234 could be either a fraction or a thousand. */
    private double timeValue(String cell, String where) {
        List<Point> earlier = series.getOrDefault(PINGPONG, List.of());
        double value = number(cell);
        if (cell.matches("[1-9]\\d{0,2},\\d{3}")
                && !earlier.isEmpty()
                && earlier.getLast().micros() > 30 * value * microsPerUnit(String.join(" ", headings))) {
            throw error(
                    where,
                    "'" + cell + "' is far below the time before it; save the table without thousands separators");
        }
        return value;
    }

    private int column(Pattern heading) {
        return IntStream.range(0, headings.size())
                .filter(column -> heading.matcher(headings.get(column)).matches())
                .findFirst()
                .orElse(0);
    }

    private static double microsPerUnit(String heading) {
        Matcher unit = UNIT.matcher(heading);
        if (!unit.find()) {
            return 1;
        }
        String prefix = Objects.toString(unit.group(1), "").toLowerCase(Locale.ROOT);
        return Unit.SECONDS.parse(
                "a heading",
                "1e6" + (prefix.equals("micro") ? "u" : prefix.isEmpty() ? "" : prefix.substring(0, 1)) + "s");
    }

    private void add(String benchmark, double bytes, double micros, String where) {
        if (!(bytes >= 0 && bytes <= Platform.MOST_BYTES && bytes % 1 == 0 && micros >= 1e-6 && micros <= 1e12)) {
            throw error(where, "a size must be a whole number of bytes, and a time a positive number");
        }
        series.computeIfAbsent(benchmark, _ -> new ArrayList<>()).add(new Point((long) bytes, micros));
    }

    private BadInputException error(String where, String problem) {
        return new BadInputException(file + ", " + where + ": " + problem);
    }
}
