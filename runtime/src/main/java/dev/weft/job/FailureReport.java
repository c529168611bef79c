package dev.weft.job;

import dev.weft.BadInputException;
import dev.weft.DeadlockException;
import dev.weft.trace.UserCode;
import java.io.PrintWriter;
import java.io.StringWriter;

/** Why a job must end, in words, and with which exit status. */
public record FailureReport(int node, int status, String text) {
    public static FailureReport of(int node, Throwable cause) {
        if (cause instanceof BadInputException) {
            return new FailureReport(node, 2, "weft: " + cause.getMessage());
        }
        return new FailureReport(
                node, 1, "weft: " + headline(node, cause) + (speaksForItself(cause) ? "" : stack(cause)));
    }

    /** It leads with the node and the user's own line. */
    public static String headline(int node, Throwable cause) {
        if (speaksForItself(cause)) {
            return String.valueOf(cause.getMessage());
        }
        String line = UserCode.line(cause.getStackTrace());
        boolean outOfHeap = cause instanceof OutOfMemoryError
                && String.valueOf(cause.getMessage()).matches(".*(heap space|GC overhead).*");
        return "node " + node + " failed" + (line == null ? "" : " at " + line) + ": " + cause
                + (outOfHeap ? heapLimit() : "");
    }

    /** For a heap too full to describe the exception. */
    static FailureReport ofFullHeap(int node) {
        return bare(node, "java.lang.OutOfMemoryError" + heapLimit());
    }

    /** For a cause whose line and stack cannot be had. */
    static FailureReport bare(int node, String cause) {
        return new FailureReport(node, 1, "weft: node " + node + " failed: " + cause);
    }

    private static String heapLimit() {
        return ". Its heap is limited to " + (Runtime.getRuntime().maxMemory() >> 20) + " MiB; -J-Xmx sets that.";
    }

    private static boolean speaksForItself(Throwable cause) {
        return cause instanceof DeadlockException || cause instanceof JobTimeout;
    }

    /** What follows the exception's own text, without the frames that only led to the program's main method. */
    private static String stack(Throwable cause) {
        StringWriter whole = new StringWriter();
        cause.printStackTrace(new PrintWriter(whole));
        String text = whole.toString();
        return text.substring(
                        text.startsWith(cause.toString()) ? cause.toString().length() : 0)
                .replaceFirst(
                        "(\\R\tat \\S*reflect\\..*)*\\R\tat \\S*dev\\.weft\\.launch\\.RankMain.*(\\R\tat .*)*+", "")
                .stripTrailing();
    }
}
