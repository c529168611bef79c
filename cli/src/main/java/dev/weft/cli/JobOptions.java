package dev.weft.cli;

import dev.weft.BadInputException;
import dev.weft.job.ProcessNode;
import dev.weft.job.Settings;
import dev.weft.launch.JobSpec;
import dev.weft.launch.Launcher;
import dev.weft.launch.Program;
import dev.weft.message.algorithm.Profile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options of every command that runs a job. */
final class JobOptions {
    enum EngineName {
        LOCAL,
        MPI
    }

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = {"-n", "--nodes"},
            paramLabel = "NODES",
            description = "Processes (default: one per host).")
    private @Nullable Integer nodes;

    @Option(
            names = {"-t", "--threads"},
            paramLabel = "THREADS",
            description = "Threads per node (default: the host's cores, divided among its nodes).")
    private @Nullable Integer threads;

    @Option(
            names = "--hosts",
            split = ",",
            paramLabel = "HOST",
            description = "Hosts, which take the nodes in turn, through mpiexec.")
    private List<String> hosts = new ArrayList<>();

    @Option(names = "--hostfile", paramLabel = "FILE", description = "Hosts, in the format of the installed mpiexec.")
    private @Nullable Path hostfile;

    @Option(names = "--engine", paramLabel = "local|mpi", description = "Default: local on one host, mpi on several.")
    private @Nullable EngineName engine;

    @Option(names = "--mpiexec", paramLabel = "PROGRAM", description = "The mpiexec to use; implies the mpi engine.")
    private @Nullable String mpiexec;

    @Option(
            names = "--memory",
            paramLabel = "SIZE",
            description = "Each node's allowance for shared arrays, such as 512m or 8g.")
    private @Nullable String memory;

    @Option(names = "--stats", description = "Print each node's and each array's misses, traffic and waits.")
    private boolean stats;

    @Option(
            names = "--profile",
            paramLabel = "FILE",
            description = "Choose the collectives' algorithms from a profile.")
    private @Nullable Path profile;

    @Option(names = "--check", description = "Look for data races and misuse of messages, at a cost in time.")
    private boolean check;

    @Option(names = "-J", paramLabel = "OPTION", description = "An option for every rank's JVM, such as -J-Xmx4g.")
    private List<String> jvmOptions = new ArrayList<>();

    /** Whether the user chose the number of nodes or threads. */
    boolean isSized() {
        return nodes != null || threads != null;
    }

    JobSpec spec() {
        if (engine == EngineName.LOCAL && (!hosts.isEmpty() || hostfile != null || mpiexec != null)) {
            throw new BadInputException(
                    "the local engine runs on this host alone; leave out --engine local to use mpiexec");
        }
        JobSpec job = new JobSpec(
                nodes == null ? 0 : requirePositive("-n", nodes),
                hosts,
                hostfile,
                engine == EngineName.MPI || mpiexec != null,
                mpiexec,
                new Settings(Map.of()),
                jvmOptions);
        if (threads != null) {
            job = job.with(Settings.THREADS, requirePositive("-t", threads));
        }
        if (memory != null) {
            job = job.with(Settings.MEMORY, bytes(memory));
        }
        if (profile != null) {
            requireReadable(profile);
            job = job.with(Settings.PROFILE, profile.toAbsolutePath());
        }
        job = check ? job.with(Settings.CHECK, true) : job;
        return stats ? job.with(Settings.STATS, true) : job;
    }

    /** Runs this same command line on every rank, where it comes here again and calls the body. */
    int run(Runnable onEveryRank) {
        return run(spec(), onEveryRank);
    }

    int run(JobSpec job, Runnable onEveryRank) {
        if (joinRunningJob(job)) {
            onEveryRank.run();
            return 0;
        }
        return Launcher.run(
                job,
                Program.ofOwn(
                        Main.class,
                        command.root().commandLine().getParseResult().originalArgs()));
    }

    /** Returns whether this process is already a rank. The options then apply to it. */
    static boolean joinRunningJob(JobSpec job) {
        if (!ProcessNode.isPartOfJob()) {
            return false;
        }
        job.settings().values().forEach(System.getProperties()::putIfAbsent);
        return true;
    }

    private static int requirePositive(String option, int value) {
        if (value < 1) {
            throw new BadInputException(option + " must be at least 1, not " + value);
        }
        return value;
    }

    private static void requireReadable(Path profile) {
        try {
            Profile.read(profile);
        } catch (IllegalArgumentException unusable) {
            throw new BadInputException(String.valueOf(unusable.getMessage()), unusable);
        }
    }

    /** A size such as 4096, 64k, 512m or 8GiB. */
    static long bytes(String size) {
        java.util.regex.Matcher parts = java.util.regex.Pattern.compile("(?i)([1-9]\\d{0,11})\\s*([kmg]?)i?b?")
                .matcher(size.strip());
        if (!parts.matches()) {
            throw new BadInputException("'" + size + "' is no size; write a number of bytes, or one with k, m or g");
        }
        String unit = parts.group(2).toLowerCase(Locale.ROOT);
        return Math.multiplyExact(
                Long.parseLong(parts.group(1)), 1L << (unit.isEmpty() ? 0 : 10 * ("kmg".indexOf(unit) + 1)));
    }
}
