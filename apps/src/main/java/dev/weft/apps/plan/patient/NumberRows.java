package dev.weft.apps.plan.patient;

import dev.weft.BadInputException;
import dev.weft.common.InputFile;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Rows of numbers in a CSV file, also as a spreadsheet saves it: with a title, quotes, semicolons or decimal commas. */
final class NumberRows {
    /** Takes one row. A cell that is empty or absent is NaN. */
    @FunctionalInterface
    interface RowReader {
        void accept(double first, double second);
    }

    private static final int MOST_MEBIBYTES = 256;
    private static final int LONGEST_LINE = 1000;
    private static final int MOST_HEADINGS = 10;
    private static final Pattern STARTS_WITH_NUMBER = Pattern.compile("[\\s\"]*[-+]?\\.?\\d");
    private static final Pattern NOTHING = Pattern.compile("[\\s\",;]*");

    private static final Pattern THOUSANDS_OR_DECIMALS = Pattern.compile("\"\\d{1,3},\\d{3}\"");
    private static final String OUTSIDE_QUOTES = "(?![^\",;\t]+\")";

    private NumberRows() {}

    /** In a file of one column, a comma can only be a decimal mark. */
    static void read(Path file, boolean oneColumn, RowReader reader) {
        int number = 0;
        int headings = 0;
        String separator = null;
        for (String line :
                (Iterable<String>) InputFile.text(file, MOST_MEBIBYTES).lines()::iterator) {
            number++;
            if (line.isEmpty()
                    || (!Character.isDigit(line.charAt(0))
                            && NOTHING.matcher(line).matches())) {
                continue;
            }
            try {
                if (line.length() > LONGEST_LINE) {
                    throw new BadInputException("a line has at most " + LONGEST_LINE + " characters");
                }
                if (separator == null && !STARTS_WITH_NUMBER.matcher(line).lookingAt()) {
                    if (++headings > MOST_HEADINGS) {
                        throw new BadInputException("expected numbers, in a CSV file saved as UTF-8");
                    }
                    continue;
                }
                if (separator == null || (separator.equals(",") && line.indexOf(',') < 0)) {
                    separator = line.contains("\t") ? "\t" : oneColumn || line.contains(";") ? ";" : ",";
                }
                readRow(oneColumn ? line.replaceFirst(",+$", "") : line, separator, oneColumn ? 1 : 2, reader);
            } catch (BadInputException cause) {
                throw new BadInputException(file + ", line " + number + ": " + cause.getMessage(), cause);
            }
        }
    }

    private static void readRow(String line, String separator, int columns, RowReader reader) {
        boolean quoted = line.indexOf('"') >= 0;
        if (quoted
                && separator.equals(",")
                && THOUSANDS_OR_DECIMALS.matcher(line).find()) {
            throw new BadInputException(
                    "a comma in '" + line
                            + "' may mark thousands or decimals. Save the numbers with a decimal point and no thousands separator");
        }
        String[] cells = line.split(quoted ? separator + OUTSIDE_QUOTES : separator);
        for (int extra = columns; extra < cells.length; extra++) {
            if (!NOTHING.matcher(cells[extra]).matches()) {
                throw new BadInputException("expected at most " + columns + " numbers, not '" + line + "'");
            }
        }
        reader.accept(number(cells[0], line), cells.length < 2 ? Double.NaN : number(cells[1], line));
    }

    private static double number(String cell, String line) {
        String text = cell.strip();
        if (text.length() >= 2 && text.startsWith("\"") && text.endsWith("\"")) {
            text = text.substring(1, text.length() - 1).strip();
        }
        if (text.isEmpty()) {
            return Double.NaN;
        }
        try {
            double value = Double.parseDouble(text.replace(',', '.'));
            if (Float.isFinite((float) value)) {
                return value;
            }
            throw new BadInputException("'" + text + "' is not a finite number");
        } catch (NumberFormatException cause) {
            throw new BadInputException(
                    "cannot read '" + line + "' as numbers. Save them without units or thousands separators", cause);
        }
    }
}
