package dev.weft.launch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.weft.job.LauncherLine;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;

/** The job's standard error. It shows the first failure once, and nothing that only follows from it. */
final class ErrorStream {
    /** No flag of the JDK turns this line off. */
    private static final String INCUBATOR_WARNING = "WARNING: Using incubator modules";

    private final PrintStream target;
    private final boolean throughMpiexec;
    private final CompletableFuture<Integer> outcome;
    private final CountDownLatch ranksRunning;
    private final Map<Integer, StringBuilder> causes = new HashMap<>();
    private final Map<Integer, StringBuilder> threads = new TreeMap<>();

    ErrorStream(
            PrintStream target,
            boolean throughMpiexec,
            CompletableFuture<Integer> outcome,
            CountDownLatch ranksRunning) {
        this.target = target;
        this.throughMpiexec = throughMpiexec;
        this.outcome = outcome;
        this.ranksRunning = ranksRunning;
    }

    synchronized void accept(byte[] bytes) {
        // This charset keeps every byte as it is.
        String text = new String(bytes, ISO_8859_1);
        for (int from = 0, to; from < text.length(); from = to) {
            to = text.indexOf('\n', from) + 1;
            to = to == 0 ? text.length() : to;
            accept(text.substring(from, to));
        }
        target.flush();
    }

    private void accept(String line) {
        int mark = line.indexOf(LauncherLine.MARK);
        LauncherLine marked = mark < 0 ? null : LauncherLine.parse(line.substring(mark));
        if (marked != null) {
            show(mark == 0 ? "" : line.substring(0, mark) + "\n");
            handle(marked);
        } else if (!line.startsWith(INCUBATOR_WARNING) && !(throughMpiexec && hasFailed())) {
            // What MPI has to say of a job that is being ended would bury the cause.
            show(line);
        }
    }

    private void handle(LauncherLine line) {
        switch (line.kind()) {
            case CAUSE ->
                causes.computeIfAbsent(line.node(), _ -> new StringBuilder()).append(line.text());
            case THREADS ->
                threads.computeIfAbsent(line.node(), _ -> new StringBuilder()).append(line.text());
            case OUTPUT -> show(line.text());
            case STATUS -> {
                if (!outcome.isDone()) {
                    show(causes.getOrDefault(line.node(), new StringBuilder()).toString());
                    outcome.complete(Integer.parseInt(line.text().strip()));
                }
            }
            case ENDED -> {
                ended("node " + line.node(), Integer.parseInt(line.text().strip()));
                ranksRunning.countDown();
            }
        }
    }

    private void show(String text) {
        target.writeBytes(text.getBytes(ISO_8859_1));
    }

    private boolean hasFailed() {
        return outcome.getNow(0) != 0;
    }

    /** A process has ended, and whatever it had to say has been read. */
    void ended(String name, int status) {
        if (status == 128 + 9) {
            fail(name + " was killed by signal 9. If nobody did that, its host ran out of memory.");
        } else if (status > 128 && status < 160) {
            fail(name + " was killed by signal " + (status - 128));
        } else if (status != 0) {
            fail(name + " exited with status " + status);
        }
    }

    /** Ends the job for a cause that the launcher itself found. Returns false if it had already ended. */
    synchronized boolean fail(String cause) {
        if (!outcome.isDone()) {
            target.println("weft: " + cause);
        }
        return outcome.complete(1);
    }

    /** What the ranks' threads were doing when they were told to end. */
    synchronized void showThreads(int nodes) {
        for (int node = 0; node < nodes; node++) {
            show(
                    threads.containsKey(node)
                            ? threads.get(node).toString()
                            : "  node " + node + " did not say: it had finished, had not started, or is stopped\n");
        }
        target.flush();
    }
}
