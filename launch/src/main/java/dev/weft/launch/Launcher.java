package dev.weft.launch;

import dev.weft.job.Settings;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Starts a job, and returns its exit status: 0, 1 for a failed job, or 2 for bad input. */
public final class Launcher {
    /** Of a host's memory, the heaps may take this much, and shared arrays as much again. */
    private static final double HEAP_PERCENT = 45;

    private static final double LARGEST_COMPRESSED_HEAP = 28e9;
    private static final String VECTORS = "--add-modules=jdk.incubator.vector";

    /**
     * Loops over vectors are some fifty times slower until fully compiled, and every rank pays for all the slow
     * turns, however the work is divided. The script cli/src/main/bin/start has the same for a rank of a bare mpiexec.
     */
    private static final List<String> COMPILE_LOOPS_SOONER = List.of(
            "-XX:Tier3BackEdgeThreshold=2000",
            "-XX:Tier3MinInvocationThreshold=10",
            "-XX:Tier3BackedgeNotifyFreqLog=10",
            "-XX:Tier4BackEdgeThreshold=3000",
            "-XX:Tier4MinInvocationThreshold=20",
            "-XX:Tier4CompileThreshold=6000");

    private Launcher() {}

    public static int run(JobSpec job, Program program) {
        return run(job, program, System.out, System.err);
    }

    /** Returns when every process has ended and its output has been written. */
    public static int run(JobSpec job, Program program, PrintStream out, PrintStream err) {
        try {
            Supervisor supervisor = new Supervisor(job, out, err);
            JobSpec launched =
                    job.with(Settings.LAUNCHER, ProcessHandle.current().pid());
            if (job.usesMpi()) {
                return supervisor.run(List.of(Mpiexec.find(job.mpiexec()).command(job, rank(launched, program))));
            }
            Debugger debugger = Debugger.of(job);
            try (BoardFile board = new BoardFile(job.nodeCount())) {
                JobSpec mapped = launched.with(Settings.BOARD, board.path()).with(Settings.NODES, job.nodeCount());
                List<ProcessBuilder> ranks = new ArrayList<>();
                for (int node = 0; node < job.nodeCount(); node++) {
                    List<String> words = rank(mapped.with(Settings.RANK, node), program);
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

    private static List<String> rank(JobSpec job, Program program) {
        int nodesOnHost = Math.ceilDiv(job.nodeCount(), job.hostCount());
        List<String> words = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:-UsePerfData", // its file would outlive a killed rank
                "-XX:MaxRAMPercentage=" + HEAP_PERCENT / nodesOnHost,
                "-XX:InitialRAMPercentage=" + Math.min(1, HEAP_PERCENT / nodesOnHost),
                "--sun-misc-unsafe-memory-access=allow", // the MATLAB library uses it, and the JVM would warn
                "-Djava.awt.headless=true"));

        if (job.jvmOptions().stream().noneMatch(option -> option.matches("-XX:\\+Use\\w+GC"))) {
            words.add("-XX:+UseParallelGC"); // it has no concurrent threads, and the cheapest write barrier
            // By default it grows the heap to gigabytes to spare short pauses, and fresh memory costs more than they
            // do.
            words.add("-XX:GCTimeRatio=12");
            // If it then shrank again, large garbage would be promoted and pile up. A later JDK may lack the flag.
            if (Runtime.version().feature() == 25) {
                words.add("-XX:-UseAdaptiveSizePolicyFootprintGoal");
            }
        }
        if (!job.isOnOtherHosts()) {
            int cores = Runtime.getRuntime().availableProcessors();
            words.add("-D" + Settings.CORES + "=" + cores);
            words.add("-XX:ParallelGCThreads=" + Math.max(1, cores / nodesOnHost));
            words.addAll(archivedClasses(program, nodesOnHost));
        }
        if (program.usesVectors() || job.jvmOptions().contains(VECTORS)) {
            words.add(VECTORS);
            words.addAll(COMPILE_LOOPS_SOONER);
        }
        job.settings().values().forEach((name, value) -> words.add("-D" + name + "=" + value));
        words.addAll(job.jvmOptions());
        words.addAll(List.of(
                "-cp",
                Program.join(Stream.concat(Program.runtime().stream(), program.classPath().stream())
                        .toList())));
        words.addAll(List.of(RankMain.class.getName(), program.mainClass()));
        words.addAll(program.arguments());
        return words;
    }

    /** The archives that the weft script has made. They suit only heaps small enough for compressed pointers. */
    private static List<String> archivedClasses(Program program, int nodesOnHost) {
        String folder = System.getProperty("dev.weft.archives");
        double hostBytes = 4.0 * Runtime.getRuntime().maxMemory();
        if (folder == null || hostBytes * HEAP_PERCENT / 100 / nodesOnHost > LARGEST_COMPRESSED_HEAP) {
            return List.of();
        }
        String archive = program.classPath().containsAll(Program.runtime()) ? "command.jsa" : "rank.jsa";
        return List.of("-XX:SharedArchiveFile=" + Path.of(folder, archive), "-Xlog:cds*=off,aot*=off");
    }
}
