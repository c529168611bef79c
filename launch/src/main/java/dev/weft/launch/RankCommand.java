package dev.weft.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.weft.job.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The command line that starts one rank's JVM. */
final class RankCommand {
    /** Of a host's memory, the heaps may take this much, and shared arrays as much again. */
    private static final double HEAP_PERCENT = 45;

    private static final double LARGEST_COMPRESSED_HEAP = 28e9;
    private static final String VECTORS = "--add-modules=jdk.incubator.vector";

    private RankCommand() {}

    static List<String> of(JobSpec job, Program program) throws IOException {
        int nodesOnHost = Math.ceilDiv(job.nodeCount(), job.hostCount());
        List<String> words = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:MaxRAMPercentage=" + HEAP_PERCENT / nodesOnHost,
                "-XX:InitialRAMPercentage=" + Math.min(1, HEAP_PERCENT / nodesOnHost)));
        words.addAll(options("every-jvm"));

        if (job.jvmOptions().stream().noneMatch(option -> option.matches("-XX:\\+Use\\w+GC"))) {
            words.addAll(options("collector"));
            if (Runtime.version().feature() == 25) {
                words.addAll(options("collector-25"));
            }
        }
        if (!job.isOnOtherHosts()) {
            int cores = Runtime.getRuntime().availableProcessors();
            words.add("-D" + Settings.CORES + "=" + cores);
            words.add("-XX:ParallelGCThreads=" + Math.max(1, cores / nodesOnHost));
            words.addAll(archivedClasses(program, nodesOnHost));
        }
        if (program.usesVectors() || job.jvmOptions().contains(VECTORS)) {
            words.addAll(options("vectors"));
        }
        if (program.usesVectors() && !job.jvmOptions().contains(VECTORS)) {
            words.add(VECTORS);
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

    /** The script cli/src/main/bin/start reads the same files, for a rank of a bare mpiexec. */
    private static List<String> options(String name) throws IOException {
        try (InputStream in = requireNonNull(RankCommand.class.getResourceAsStream(name + ".options"), name)) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> line.startsWith("-"))
                    .toList();
        }
    }
}
