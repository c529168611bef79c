package dev.weft.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** A running job of {@link Victim} on two ranks, and what it leaves behind. */
final class VictimJob implements AutoCloseable {
    /** Within this, a fault must have ended the job. */
    static final Duration PROMPTLY = Duration.ofSeconds(2);

    private static final Duration START = Duration.ofSeconds(40);

    static {
        // The first command after a build runs a job of its own, which no test should kill.
        Run.weft("--version").output();
    }

    final Process launcher;
    private final Path folder;
    private final Path temporary;
    private final Set<ProcessHandle> seen = new HashSet<>();

    /** The engine is local, openmpi or mpich. The prefix is a command that runs the rest. */
    VictimJob(Path folder, List<?> prefix, String engine, String act, Object... options) throws IOException {
        this.folder = folder;
        temporary = Files.createDirectory(folder.resolve("tmp"));
        launcher = Run.start(
                prefix,
                "env",
                "--default-signal",
                "TMPDIR=" + temporary,
                "setsid",
                Run.WEFT,
                "run",
                "-n",
                2,
                "-t",
                1,
                Run.engine(engine),
                List.of(options),
                program(act, folder));
    }

    VictimJob(Path folder, String engine, String act, Object... options) throws IOException {
        this(folder, List.of(), engine, act, options);
    }

    static List<Object> program(String act, Path folder) {
        return List.of(
                "-cp",
                Victim.class.getProtectionDomain().getCodeSource().getLocation().getPath(),
                Victim.class.getName(),
                act,
                folder);
    }

    /** Gives the job a /dev/shm of its own, inside its temporary folder. */
    static List<?> withOwnSharedMemory(Path folder) {
        return OwnSharedMemory.in(folder.resolve("tmp"));
    }

    VictimJob running() throws InterruptedException {
        assertThat(eventually(START, () -> Files.exists(folder.resolve("running")) || !launcher.isAlive()))
                .as("the job has started")
                .isTrue();
        return remember();
    }

    VictimJob remember() {
        launcher.descendants().forEach(seen::add);
        return this;
    }

    long rankPid(int rank) throws IOException {
        return Long.parseLong(Files.readString(folder.resolve("pid-" + rank)));
    }

    /** The ranks' processes that have started so far. */
    List<ProcessHandle> ranks() {
        return launcher.descendants()
                .filter(process -> process.info().command().orElse("").endsWith("/java"))
                .sorted()
                .toList();
    }

    /** A negative id is a whole process group, as for Ctrl-C. */
    static void signal(String name, long id) {
        Run.of("bash", "-c", "kill -" + name + " -- " + id);
    }

    /** Checks that every process goes in time and that no file stays. */
    Run endsWithin(Duration limit) throws IOException, InterruptedException {
        CompletableFuture<Run> result = CompletableFuture.supplyAsync(
                () -> Run.finish(launcher), Thread.ofPlatform().daemon()::start);
        boolean gone = eventually(limit, () -> survivors().isEmpty());
        assertThat(gone)
                .as(
                        "all processes gone within %s, but found %s",
                        limit,
                        survivors().stream()
                                .map(process -> process.info().commandLine())
                                .toList())
                .isTrue();
        try (Stream<Path> files = Files.walk(temporary)) {
            assertThat(files.skip(1)).as("temporary files").isEmpty();
        }
        return result.join();
    }

    /** A process that has ended has no command line, even before it is reaped. */
    private List<ProcessHandle> survivors() {
        return ProcessHandle.allProcesses()
                .filter(process -> process.info()
                        .commandLine()
                        .filter(line -> seen.contains(process) || line.contains(folder.toString()))
                        .isPresent())
                .toList();
    }

    boolean hasSaved(int rank) {
        return Files.exists(folder.resolve("saved-" + rank));
    }

    private static boolean eventually(Duration limit, BooleanSupplier condition) throws InterruptedException {
        for (long start = System.nanoTime(); !condition.getAsBoolean(); Thread.sleep(25)) {
            if (System.nanoTime() - start > limit.toNanos()) {
                return condition.getAsBoolean();
            }
        }
        return true;
    }

    @Override
    public void close() {
        remember().survivors().forEach(ProcessHandle::destroyForcibly);
    }
}
