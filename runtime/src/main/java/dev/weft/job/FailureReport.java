package dev.weft.job;

import dev.weft.BadInputException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Collectors;

/**
 * How a rank tells the launcher why the job must end: marked lines on standard error, which pass through any
 * {@code mpiexec}. The launcher shows the first node's report, and no other.
 *
 * <pre>
 * line | MARK node MARK text |      last line | MARK node MARK MARK exit status |
 * </pre>
 */
public record FailureReport(int node, int status, String text) {
    public static final String MARK = "\u001e";

    public static FailureReport of(int node, Throwable cause) {
        if (cause instanceof BadInputException) {
            return new FailureReport(node, 2, "weft: " + cause.getMessage());
        }
        StringWriter stack = new StringWriter();
        cause.printStackTrace(new PrintWriter(stack));
        return new FailureReport(
                node, 1, "weft: node " + node + " failed: " + stack.toString().stripTrailing());
    }

    String marked() {
        String prefix = MARK + node + MARK;
        return text.lines().map(line -> prefix + line + "\n").collect(Collectors.joining()) + prefix + MARK + status;
    }
}
