package dev.weft.launch;

import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Runs a job's processes, relays their output, and ends them all when one fails. */
final class Supervisor {
    private static final Duration LAST_OUTPUT = Duration.ofMillis(500);

    private final PrintStream out;
    private final CompletableFuture<Integer> outcome = new CompletableFuture<>();
    private final ErrorStream errors;
    private final List<Process> processes = new CopyOnWriteArrayList<>();
    private final List<Thread> relays = new ArrayList<>();

    Supervisor(PrintStream out, PrintStream err) {
        this.out = out;
        errors = new ErrorStream(err, outcome);
    }

    /** The first command gets standard input. {@code names} says what to call each in a message. */
    int run(List<ProcessBuilder> commands, IntFunction<String> names) throws IOException, InterruptedException {
        Thread onSignal = new Thread(() -> {
            errors.fail("interrupted");
            endAll();
            Runtime.getRuntime().halt(1);
        });
        Runtime.getRuntime().addShutdownHook(onSignal);
        try {
            AtomicInteger running = new AtomicInteger(commands.size());
            for (int index = 0; index < commands.size() && !outcome.isDone(); index++) {
                start(commands.get(index), index == 0, names.apply(index), running);
            }
            return outcome.join();
        } finally {
            endAll();
            for (Thread relay : relays) {
                // After a good run, a slow reader must still get all the output.
                relay.join(outcome.getNow(1) == 0 ? 0 : LAST_OUTPUT.toMillis());
            }
            try {
                Runtime.getRuntime().removeShutdownHook(onSignal);
            } catch (IllegalStateException exiting) {
                onSignal.join();
            }
        }
    }

    private void start(ProcessBuilder command, boolean readsInput, String name, AtomicInteger running)
            throws IOException {
        Process process = command.redirectInput(
                        readsInput
                                ? ProcessBuilder.Redirect.INHERIT
                                : ProcessBuilder.Redirect.from(new File("/dev/null")))
                .start();
        processes.add(process);
        Thread errorRelay = Relay.start(process.getErrorStream(), errors::accept);
        relays.add(errorRelay);
        relays.add(Relay.start(process.getInputStream(), this::print));
        Thread.ofPlatform().daemon().start(() -> {
            int status = process.onExit().join().exitValue();
            if (status != 0) {
                awaitBriefly(errorRelay); // its own report says more
                errors.fail(name
                        + (status > 128 && status < 160
                                ? " was killed by signal " + (status - 128)
                                : " exited with status " + status));
            } else if (running.decrementAndGet() == 0) {
                awaitBriefly(errorRelay);
                outcome.complete(0);
            }
        });
    }

    private static void awaitBriefly(Thread thread) {
        try {
            thread.join(LAST_OUTPUT);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void print(byte[] lines) {
        out.writeBytes(lines);
        if (out.checkError()) {
            errors.fail("standard output was closed");
        }
    }

    /** Ranks are killed. An mpiexec is asked first, as only it can end the ranks on other hosts and remove its files. */
    private void endAll() {
        List<ProcessHandle> tree = processes.stream()
                .filter(Process::isAlive)
                .flatMap(process -> Stream.concat(Stream.of(process.toHandle()), process.descendants()))
                .toList();
        List<ProcessHandle> launchers = tree.stream()
                .filter(process -> !process.info().command().orElse("").endsWith("/java"))
                .toList();
        tree.stream().filter(process -> !launchers.contains(process)).forEach(ProcessHandle::destroyForcibly);
        processes.forEach(process -> process.toHandle().destroy());
        for (Process process : processes) {
            process.onExit().completeOnTimeout(process, 1, TimeUnit.SECONDS).join();
        }
        launchers.forEach(ProcessHandle::destroyForcibly);
    }
}
