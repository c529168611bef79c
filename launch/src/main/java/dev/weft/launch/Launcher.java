package dev.weft.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.job.Settings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Starts a job, and returns its exit status: 0, 1 for a failed job, or 2 for bad input. */
public final class Launcher {
    /** A job's exit status, and all that it printed. */
    public record Outcome(int status, String out, String err) {}

    private Launcher() {}

    public static int run(JobSpec job, Program program) {
        return run(job, program, System.out, System.err);
    }

    /** Runs a job with its output kept. */
    public static Outcome capture(JobSpec job, Program program) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = run(job, program, new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8));
        return new Outcome(
                status, out.toString(UTF_8).strip(), err.toString(UTF_8).strip());
    }

    /** Returns when every process has ended and its output has been written. */
    public static int run(JobSpec job, Program program, PrintStream out, PrintStream err) {
        try {
            Supervisor supervisor = new Supervisor(job, out, err);
            JobSpec launched =
                    job.with(Settings.LAUNCHER, ProcessHandle.current().pid());
            if (job.usesMpi()) {
                return supervisor.run(
                        List.of(Mpiexec.find(job.mpiexec()).command(job, RankCommand.of(launched, program))));
            }
            Debugger debugger = Debugger.of(job);
            try (BoardFile board = new BoardFile(job.nodeCount())) {
                JobSpec mapped = launched.with(Settings.BOARD, board.path()).with(Settings.NODES, job.nodeCount());
                List<ProcessBuilder> ranks = new ArrayList<>();
                for (int node = 0; node < job.nodeCount(); node++) {
                    List<String> words = RankCommand.of(mapped.with(Settings.RANK, node), program);
                    if (debugger != null && debugger.rank() == node) {
                        words.add(1, debugger.jvmOption());
                    }
                    ranks.add(new ProcessBuilder(words));
                }
                return supervisor.run(ranks);
            }
        } catch (IOException | UncheckedIOException failure) {
            err.println("weft: " + failure.getMessage());
            return 1;
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            return 1;
        }
    }
}
