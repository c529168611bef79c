package dev.weft.launch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.weft.job.FailureReport;
import java.io.PrintStream;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The job's standard error. It shows the first failure once, and nothing that only follows from it. */
final class ErrorStream {
    /** No flag of the JDK turns this line off. */
    private static final String INCUBATOR_WARNING = "WARNING: Using incubator modules";

    private final PrintStream target;
    private final CompletableFuture<Integer> outcome;
    private @Nullable String reporter;

    ErrorStream(PrintStream target, CompletableFuture<Integer> outcome) {
        this.target = target;
        this.outcome = outcome;
    }

    synchronized void accept(byte[] bytes) {
        // This charset keeps every byte as it is.
        for (String line : new String(bytes, ISO_8859_1).split("(?<=\n)")) {
            String[] parts = line.split(FailureReport.MARK, -1);
            if (parts.length >= 3 && parts[1].matches("\\d+")) {
                report(parts);
            } else if (reporter == null && !line.startsWith(INCUBATOR_WARNING)) {
                target.writeBytes(line.getBytes(ISO_8859_1));
            }
        }
        target.flush();
    }

    private void report(String[] parts) {
        reporter = reporter == null ? parts[1] : reporter;
        if (!reporter.equals(parts[1])) {
            return;
        }
        if (parts.length == 4 && parts[3].strip().matches("\\d")) {
            outcome.complete(Integer.parseInt(parts[3].strip()));
        } else {
            target.writeBytes(((parts[0].isEmpty() ? "" : parts[0] + "\n") + parts[2]).getBytes(ISO_8859_1));
        }
    }

    /** Ends the job for a cause that the launcher itself found, unless a rank has already given one. */
    synchronized void fail(String cause) {
        if (reporter == null && !outcome.isDone()) {
            reporter = "launcher";
            target.println("weft: " + cause);
        }
        outcome.complete(1);
    }
}
