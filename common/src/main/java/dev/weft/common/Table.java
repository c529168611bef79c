package dev.weft.common;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows under headings, for a terminal, a spreadsheet or a report page. */
public final class Table {
    private final List<String> headings;
    private final List<List<String>> rows = new ArrayList<>();
    private final List<List<String>> csvRows = new ArrayList<>();

    public Table(String... headings) {
        this.headings = List.of(headings);
    }

    /** Floating-point cells show four significant digits, and all of them in CSV. */
    public Table add(Object... cells) {
        if (cells.length != headings.size()) {
            throw new IllegalArgumentException(cells.length + " cells under " + headings);
        }
        rows.add(Arrays.stream(cells).map(Table::show).toList());
        csvRows.add(Arrays.stream(cells).map(Table::quote).toList());
        return this;
    }

    /** A relative change as a cell, such as +4.2%. */
    public static String percent(double change) {
        return String.format(Locale.ROOT, "%+.1f%%", 100 * change);
    }

    private static String show(Object cell) {
        if (!(cell instanceof Double || cell instanceof Float)) {
            return cell.toString();
        }
        double value = ((Number) cell).doubleValue();
        return String.format(Locale.ROOT, Math.abs(value) >= 1e4 && Math.abs(value) < 1e9 ? "%.0f" : "%.4g", value);
    }

    /** A leading apostrophe keeps a spreadsheet from running text as a formula. */
    private static String quote(Object cell) {
        String text = cell instanceof Number ? cell.toString() : cell.toString().replaceFirst("^(?=[=+@\\t\\r-])", "'");
        return text.matches("[^\",\\r\\n]*") ? text : '"' + text.replace("\"", "\"\"") + '"';
    }

    public List<String> headings() {
        return headings;
    }

    public List<List<String>> rows() {
        return List.copyOf(rows);
    }

    public String csv() {
        return Stream.concat(Stream.of(headings.stream().map(Table::quote).toList()), csvRows.stream())
                .map(row -> String.join(",", row) + "\n")
                .collect(Collectors.joining());
    }

    /** Aligned columns: the first to the left, the others to the right. */
    @Override
    public String toString() {
        List<List<String>> all =
                Stream.concat(Stream.of(headings), rows.stream()).toList();
        String format = IntStream.range(0, headings.size())
                .mapToObj(column -> (column == 0 ? "%-" : "%")
                        + all.stream().mapToInt(row -> row.get(column).length()).reduce(1, Math::max) + "s")
                .collect(Collectors.joining("  ", "", "\n"));
        return all.stream().map(row -> format.formatted(row.toArray())).collect(Collectors.joining());
    }
}
