package dev.weft.study.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Text and tables as people save them: in any common encoding, with any line ending and any separator. */
public final class TextFile {
    private static final int MOST_BYTES = 8 << 20;
    private static final Pattern SPACED_NUMBERS = Pattern.compile("[\\d.]++(?:,\\d++)?(?: ++[\\d.]++(?:,\\d++)?)++");
    private static final Pattern DECIMAL = Pattern.compile("[-+]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d{1,2})?");

    /** The cells of one line, which is counted from 1. Empty cells at either end are left out. */
    public record Row(int line, boolean isComment, List<String> cells) {}

    private TextFile() {}

    public static String read(Path file) {
        byte[] bytes;
        try (InputStream in = Files.newInputStream(file)) {
            bytes = in.readNBytes(MOST_BYTES + 1);
        } catch (IOException cause) {
            throw new BadInputException(
                    "cannot read " + file + ": "
                            + (cause instanceof NoSuchFileException ? "no such file" : cause.getMessage()),
                    cause);
        }
        if (bytes.length > MOST_BYTES) {
            throw new BadInputException(file + " is over the limit of " + (MOST_BYTES >> 20) + " MiB");
        }
        String text = decode(bytes);
        if (text.indexOf(0) >= 0) {
            throw new BadInputException(file + " is not text; save it as plain text or CSV");
        }
        return text.replace("\uFEFF", "").replace('\u00A0', ' ');
    }

    private static String decode(byte[] bytes) {
        if (bytes.length >= 2 && ((bytes[0] == -1 && bytes[1] == -2) || (bytes[0] == -2 && bytes[1] == -1))) {
            return new String(bytes, StandardCharsets.UTF_16);
        }
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException notUnicode) {
            return new String(bytes, StandardCharsets.ISO_8859_1);
        }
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
