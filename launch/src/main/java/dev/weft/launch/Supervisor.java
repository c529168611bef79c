package dev.weft.launch;

import dev.weft.job.JobTimeout;
import dev.weft.job.Settings;
import dev.weft.trace.TraceFile;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Runs a job's processes, relays their output, and ends them all when one fails. */
final class Supervisor {
    private static final Duration LAST_OUTPUT = Duration.ofMillis(500);
    /** Beyond the abort hooks' own time, for a rank to notice and to go. */
    private static final Duration SLACK = Duration.ofMillis(400);

    private static final Duration OUTPUT_IN_TRANSIT = Duration.ofMillis(30);
    private static final Duration MPIEXEC_CLEANING = Duration.ofSeconds(1);

    private final JobSpec job;
    private final PrintStream out;
    private final CompletableFuture<Integer> outcome = new CompletableFuture<>();
    private final CountDownLatch ranksRunning;
    private final CountDownLatch finished = new CountDownLatch(1);
    private final ErrorStream errors;
    private final List<Process> processes = new ArrayList<>();
    private final List<Thread> relays = new ArrayList<>();
    private @Nullable MpiexecGuard guard;
    private volatile boolean muted;

    Supervisor(JobSpec job, PrintStream out, PrintStream err) {
        this.job = job;
        this.out = out;
        ranksRunning = new CountDownLatch(job.nodeCount());
        errors = new ErrorStream(err, job.usesMpi(), outcome, ranksRunning);
    }

    /** The commands are the ranks, or one mpiexec. The first gets standard input. */
    int run(List<ProcessBuilder> commands) throws IOException, InterruptedException {
        Thread onSignal = new Thread(this::onSignal);
        Runtime.getRuntime().addShutdownHook(onSignal);
        try {
            TraceFile trace = job.settings().traceFile();
            if (trace != null) {
                trace.clear();
            }
            try {
                return supervise(commands);
            } finally {
                if (trace != null) {
                    trace.merge(job.nodeCount());
                }
            }
        } finally {
            finished.countDown();
            try {
                Runtime.getRuntime().removeShutdownHook(onSignal);
            } catch (IllegalStateException exiting) {
                onSignal.join();
            }
        }
    }

    private void onSignal() {
        errors.fail("interrupted");
        try {
            // After a good run only a slow reader can be left to wait for.
            if (outcome.join() != 0) {
                finished.await();
            } else {
                var _ = finished.await(LAST_OUTPUT.toMillis(), TimeUnit.MILLISECONDS);
            }
        } catch (InterruptedException again) {
            Thread.currentThread().interrupt();
        }
        Runtime.getRuntime().halt(1);
    }

    private int supervise(List<ProcessBuilder> commands) throws IOException, InterruptedException {
        boolean timedOut = false;
        try {
            guard = job.usesMpi() ? new MpiexecGuard(job.settings().grace()) : null;
            AtomicInteger running = new AtomicInteger(commands.size());
            for (int index = 0; index < commands.size(); index++) {
                start(commands.get(index), index, running);
            }

            timedOut = timesOut();
            return outcome.join();
        } finally {
            outcome.complete(1);
            if (outcome.join() != 0) {
                endAll();
            }
            if (guard != null) {
                guard.dismiss();
            }
            // After a good run, a slow reader must still get all the output.
            long deadline = System.nanoTime() + LAST_OUTPUT.toNanos();
            for (Thread relay : relays) {
                relay.join(outcome.join() == 0 ? 0 : Math.max(1, (deadline - System.nanoTime()) / 1_000_000));
            }
            if (timedOut) {
                errors.showThreads(job.nodeCount());
            }
        }
    }

    private boolean timesOut() throws InterruptedException {
        Optional<Duration> limit = job.settings().duration(Settings.TIMEOUT);
        try {
            outcome.get(limit.isPresent() ? limit.get().toMillis() : Long.MAX_VALUE, TimeUnit.MILLISECONDS);
            return false;
        } catch (TimeoutException | ExecutionException late) {
            return errors.fail(JobTimeout.headline(limit.orElseThrow()));
        }
    }

    private void start(ProcessBuilder command, int index, AtomicInteger running) throws IOException {
        Process process = command.redirectInput(
                        index == 0
                                ? ProcessBuilder.Redirect.INHERIT
                                : ProcessBuilder.Redirect.from(new File("/dev/null")))
                .start();
        if (guard != null) {
            guard.watch(process);
        }
        processes.add(process);
        Thread errorRelay = Relay.start(
                process.getErrorStream(), job.usesMpi() ? new Slips(this::print, errors::accept) : errors::accept);
        relays.add(errorRelay);
        relays.add(Relay.start(process.getInputStream(), this::print));
        Thread.ofPlatform().daemon().start(() -> {
            try {
                int status = process.waitFor();
                for (long ranks = job.usesMpi() ? ranksRunning.getCount() : 1; ranks > 0; ranks--) {
                    ranksRunning.countDown();
                }
                errorRelay.join(LAST_OUTPUT); // its own report says more
                errors.ended(job.usesMpi() ? "mpiexec" : "node " + index, status);
                if (running.decrementAndGet() == 0) {
                    outcome.complete(0);
                }
            } catch (InterruptedException interrupted) {
                errors.fail("interrupted");
            }
        });
    }

    private void print(byte[] lines) {
        if (!muted) {
            out.writeBytes(lines);
        }
        if (out.checkError()) {
            errors.fail("standard output was closed");
        }
    }

    /** The ranks are asked, so that they run their abort hooks, and then killed with whatever they have started. */
    private void endAll() throws InterruptedException {
        List<ProcessHandle> tree = new ArrayList<>();
        for (Process process : processes) {
            tree.add(process.toHandle());
            process.descendants().forEach(tree::add);
        }
        try {
            if (guard != null && !processes.isEmpty()) {
                guard.warnRanks();
            } else {
                processes.forEach(process -> process.toHandle().destroy());
            }
            var _ = ranksRunning.await(job.settings().grace().plus(SLACK).toMillis(), TimeUnit.MILLISECONDS);
            if (job.usesMpi() && !processes.isEmpty()) {
                endMpiexec(processes.getFirst());
            }
        } finally {
            processes.forEach(process -> process.descendants().forEach(tree::add));
            tree.forEach(ProcessHandle::destroyForcibly);
        }
        for (Process process : processes) {
            process.waitFor(LAST_OUTPUT);
        }
    }

    /** Only it can end the ranks on other hosts and remove the library's files. MPICH's complains on standard output. */
    private void endMpiexec(Process mpiexec) throws InterruptedException {
        Thread.sleep(OUTPUT_IN_TRANSIT);
        muted = true;
        mpiexec.toHandle().destroy();
        mpiexec.waitFor(MPIEXEC_CLEANING);
    }
}
