package dev.weft.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** A finished command. */
record Run(int status, String out, String err) {
    static final String WEFT = Needs.ROOT.resolve("weft").toString();

    private static final Duration LIMIT = Duration.ofSeconds(100);

    /** The weft command. Arguments may be paths, numbers, or lists of those. */
    static Run weft(Object... arguments) {
        return of(WEFT, List.of(arguments));
    }

    /** The options that choose "local", "openmpi" or "mpich". */
    static List<String> engine(String name) {
        return name.equals("local") ? List.of() : List.of("--mpiexec", Needs.program("mpiexec." + name));
    }

    /** The weft command as two ranks on two test hosts, under "openmpi" or "mpich". */
    static Run onTwoHosts(String mpi, Object... arguments) {
        Needs.program("mpiexec." + mpi);
        return of(twoHosts(), mpi, "-n", 2, WEFT, List.of(arguments));
    }

    static Path twoHosts() {
        Needs.root();
        Needs.program("ip");
        return Needs.shared("tools/two-hosts");
    }

    static Run of(Object... words) {
        return finish(start(words));
    }

    static Process start(Object... words) {
        try {
            return new ProcessBuilder(flatten(List.of(words)).toList())
                    .directory(Needs.ROOT.toFile())
                    .start();
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }

    static Run finish(Process process) {
        CompletableFuture<String> out = read(process.getInputStream());
        CompletableFuture<String> err = read(process.getErrorStream());
        try {
            process.getOutputStream().close();
            if (!process.waitFor(LIMIT)) {
                throw new AssertionError("still running after " + LIMIT + ": "
                        + process.info().commandLine().orElse(""));
            }
            return new Run(process.exitValue(), out.join(), err.join());
        } catch (IOException | InterruptedException cause) {
            throw new AssertionError(cause);
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.toHandle().destroyForcibly();
        }
    }

    private static Stream<String> flatten(Object word) {
        return word instanceof List<?> list ? list.stream().flatMap(Run::flatten) : Stream.of(word.toString());
    }

    private static CompletableFuture<String> read(InputStream stream) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try (stream) {
                        return new String(stream.readAllBytes(), UTF_8);
                    } catch (IOException cause) {
                        throw new UncheckedIOException(cause);
                    }
                },
                Thread.ofPlatform().daemon()::start);
    }

    /** Checks that it ended well, and returns its output. */
    String output() {
        assertThat(status).as("the status; standard error was:%n%s", err).isZero();
        return out;
    }
}
