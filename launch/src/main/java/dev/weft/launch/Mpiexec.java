package dev.weft.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.engine.mpi.MpiLibrary;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An installed {@code mpiexec}, and how to talk to it. */
public record Mpiexec(Path file, String version, boolean openMpi) {
    /** The environment variable that names the one to use. */
    public static final String OVERRIDE = "WEFT_MPIEXEC";

    /**
     * Runs a rank, and reports its end as a {@link dev.weft.job.LauncherLine}. It turns SIGUSR1 into the request to end.
     * After a failure it stays for a while, or mpiexec would kill the other ranks at once.
     */
    private static final String KEEPER = """
            node=${OMPI_COMM_WORLD_RANK:-$PMI_RANK} stay=$1;
            if [ "$2" = "$node" ]; then set -- "$4" "$3" "${@:5}"; else shift 3; fi;
            trap '' USR1; "$@" <&0 & rank=$!; trap 'kill $rank' USR1;
            while wait $rank; status=$?; kill -0 $rank; do :; done 2>/dev/null;
            trap '' USR1; printf '\\036%s\\036ENDED\\036%s\\n' "$node" $status >&2;
            [ $status = 0 ] || sleep $stay; exit $status
            """;

    /** By path, or by name on the search path. */
    public static Mpiexec find(@Nullable String wanted) throws IOException, InterruptedException {
        String name = wanted != null ? wanted : System.getenv().getOrDefault(OVERRIDE, "mpiexec");
        Path file = program(name)
                .orElseThrow(() -> new IOException("the mpi engine needs " + name + ", and there is none."
                        + " Install Open MPI or MPICH (Debian: openmpi-bin or mpich), or name one with --mpiexec."));
        Process process = new ProcessBuilder(file.toString(), "--version")
                .redirectErrorStream(true)
                .start();
        String version = new String(process.getInputStream().readAllBytes(), UTF_8);
        process.waitFor();
        return new Mpiexec(file, version.strip(), version.matches("(?s).*(Open MPI|OpenRTE|open-mpi).*"));
    }

    private static Optional<Path> program(String name) {
        String[] folders = name.contains("/")
                ? new String[] {""}
                : System.getenv().getOrDefault("PATH", "").split(File.pathSeparator);
        return Arrays.stream(folders)
                .map(folder -> Path.of(folder).resolve(name).toAbsolutePath())
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** Words that keep Ctrl-C from a command: mpiexec would kill the ranks before their abort hooks have run. */
    static List<String> ownSession() {
        return program("setsid").map(Path::toString).stream().toList();
    }

    /** The library installed beside it, which the system's loader may not know. */
    public Optional<Path> ownLibrary() {
        return Optional.of(file.resolveSibling("../lib/libmpi.so." + (openMpi ? 40 : 12))
                        .normalize())
                .filter(Files::exists);
    }

    ProcessBuilder command(JobSpec job, List<String> rank) {
        List<String> words = new ArrayList<>(ownSession());
        words.addAll(List.of(file.toString(), "-n", String.valueOf(job.nodeCount())));
        if (openMpi) {
            // Weft divides the cores itself: bound to one, a JVM would compile and collect on it too.
            words.addAll(List.of("--oversubscribe", "--bind-to", "none", "--map-by", "node", "--quiet"));
            if (System.getProperty("user.name").equals("root")) {
                words.add("--allow-run-as-root");
            }
        }
        if (!job.hosts().isEmpty()) {
            words.addAll(List.of(openMpi ? "--host" : "-hosts", String.join(",", job.hosts())));
        } else if (job.hostfile() != null) {
            words.addAll(List.of(openMpi ? "--hostfile" : "-f", job.hostfile().toString()));
        }
        Optional.ofNullable(System.getenv(MpiLibrary.OVERRIDE))
                .or(() -> ownLibrary().map(Path::toString))
                .ifPresent(library -> words.addAll(List.of("env", MpiLibrary.OVERRIDE + "=" + library)));
        Debugger debugger = Debugger.of(job);
        words.addAll(List.of(
                "bash",
                "--norc",
                "-c",
                KEEPER.replace('\n', ' '),
                "weft-rank",
                String.valueOf(job.settings().grace().toSeconds() + 3)));
        words.addAll(
                debugger == null ? List.of("-", "-") : List.of(String.valueOf(debugger.rank()), debugger.jvmOption()));
        words.addAll(rank);
        ProcessBuilder command = new ProcessBuilder(words);
        // By default Open MPI waits a second after each of the signals with which it ends a job.
        command.environment().putIfAbsent("OMPI_MCA_odls_base_sigkill_timeout", "0");
        return command;
    }
}
