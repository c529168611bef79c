package dev.weft.launch;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * A small process that ends an mpiexec should the launcher be killed, which it sees as the end of its input. It also
 * sends the signal that Java cannot: SIGUSR1, which mpiexec passes on to every rank without ending the job.
 */
final class MpiexecGuard {
    private static final String SCRIPT = """
            while read -r _; do kill -USR1 $1; done
            kill -USR1 $1 && sleep $2 && kill -TERM $1
            """;

    private final Process process;

    MpiexecGuard(Process mpiexec, Duration grace) throws IOException {
        List<String> words = new ArrayList<>(Mpiexec.ownSession());
        words.addAll(List.of(
                "sh",
                "-c",
                SCRIPT,
                "weft-guard",
                String.valueOf(mpiexec.pid()),
                String.valueOf(grace.plusMillis(100).toMillis() / 1e3)));
        process = new ProcessBuilder(words)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    /** Tells the ranks to run their abort hooks and exit. */
    void warnRanks() {
        try {
            process.getOutputStream().write('\n');
            process.getOutputStream().flush();
        } catch (IOException guardGone) {
            // The ranks are then ended without warning.
        }
    }

    void dismiss() throws InterruptedException {
        process.destroyForcibly().waitFor();
    }
}
