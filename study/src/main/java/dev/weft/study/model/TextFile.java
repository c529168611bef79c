package dev.weft.study.model;

import dev.weft.common.InputFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Text and tables as people save them: with any line ending and any separator. */
public final class TextFile {
    private static final int MOST_MEBIBYTES = 8;
    private static final Pattern SPACED_NUMBERS = Pattern.compile("[\\d.]++(?:,\\d++)?(?: ++[\\d.]++(?:,\\d++)?)++");
    private static final Pattern DECIMAL = Pattern.compile("[-+]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d{1,2})?");

    /** The cells of one line, which is counted from 1. Empty cells at either end are left out. */
    public record Row(int line, boolean isComment, List<String> cells) {}

    private TextFile() {}

    public static String read(Path file) {
        return InputFile.text(file, MOST_MEBIBYTES).replace('\u00A0', ' ');
    }

    /** The rows that hold something. A line that starts with # is a comment, and a later # ends its line. */
    public static List<Row> rows(String text) {
        List<Row> rows = new ArrayList<>();
        int number = 0;
        for (String raw : text.lines().toList()) {
            number++;
            String line = raw.strip();
            boolean isComment = line.startsWith("#") || line.startsWith("\"#");
            List<String> cells =
                    cells((isComment ? line.replaceFirst("#+", "") : line.replaceFirst("\\s#.*", "")).strip());
            if (!cells.isEmpty() && !line.matches("[-=+|: ]+")) {
                rows.add(new Row(number, isComment, cells));
            }
        }
        return rows;
    }

    private static List<String> cells(String line) {
        char separator = separator(line.replaceAll("\"[^\"]*+\"", "x"));
        List<String> cells = new ArrayList<>();
        StringBuilder cell = new StringBuilder();
        boolean quoted = false;
        for (int at = 0; at <= line.length(); at++) {
            if (at < line.length() && line.charAt(at) == '"') {
                quoted = !quoted;
            } else if (at < line.length() && (quoted || line.charAt(at) != separator)) {
                cell.append(line.charAt(at));
            } else {
                String content = cell.toString().strip();
                if (!content.isEmpty() || (separator != ' ' && separator != '\t' && !cells.isEmpty())) {
                    cells.add(content);
                }
                cell.setLength(0);
            }
        }
        while (!cells.isEmpty() && cells.getLast().isEmpty()) {
            cells.removeLast();
        }
        return cells;
    }

    private static char separator(String line) {
        for (char candidate : new char[] {';', '\t', '|'}) {
            if (line.indexOf(candidate) >= 0) {
                return candidate;
            }
        }
        return line.indexOf(',') >= 0 && !SPACED_NUMBERS.matcher(line).matches() ? ',' : ' ';
    }

    /** A cell's value, or NaN. Of a point and a comma the later one is the decimal mark, and so is either one alone. */
    public static double number(String cell) {
        String plain = cell.lastIndexOf(',') > cell.lastIndexOf('.')
                ? cell.replace(".", "").replace(',', '.')
                : cell.replace(",", "");
        Matcher decimal = DECIMAL.matcher(plain);
        return decimal.matches() ? Double.parseDouble(plain) : Double.NaN;
    }
}
