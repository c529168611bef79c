package dev.weft.job;

import org.jspecify.annotations.Nullable;

/**
 * How a rank talks to the launcher: marked lines on standard error, which pass through any {@code mpiexec}.
 *
 * <pre>
 * | MARK node MARK kind MARK text |
 * </pre>
 */
public record LauncherLine(int node, Kind kind, String text) {
    public static final String MARK = "\u001e";

    /** What a line's text is. */
    public enum Kind {
        /** A line of a failure's report. */
        CAUSE,
        /** The exit status that the report asks for, which ends it. */
        STATUS,
        /** A line on what the rank's threads were doing when it was told to end. */
        THREADS,
        /** A line that the program wrote to standard error after that. */
        OUTPUT,
        /** The exit status of the rank's process. */
        ENDED
    }

    /** Every line of the text, marked. */
    public static String format(int node, Kind kind, String text) {
        StringBuilder marked = new StringBuilder();
        text.lines().forEach(line -> marked.append(MARK + node + MARK + kind + MARK + line + "\n"));
        return marked.toString();
    }

    /** Null unless the line is a marked one. The text keeps its line end. */
    public static @Nullable LauncherLine parse(String line) {
        String[] parts = line.split(MARK, 4);
        if (parts.length == 4 && parts[0].isEmpty() && parts[1].matches("\\d{1,9}")) {
            for (Kind kind : Kind.values()) {
                boolean numeric = kind == Kind.STATUS || kind == Kind.ENDED;
                if (kind.name().equals(parts[2])
                        && (!numeric || parts[3].strip().matches("\\d{1,3}"))) {
                    return new LauncherLine(Integer.parseInt(parts[1]), kind, parts[3]);
                }
            }
        }
        return null;
    }
}
