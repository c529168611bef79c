package dev.weft.cli;

import dev.weft.BadInputException;
import dev.weft.common.OutputFile;
import dev.weft.common.Unit;
import dev.weft.job.ProcessNode;
import dev.weft.job.Settings;
import dev.weft.launch.Debugger;
import dev.weft.launch.JobSpec;
import dev.weft.launch.Launcher;
import dev.weft.launch.Program;
import dev.weft.message.algorithm.Profile;
import dev.weft.trace.Recording;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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

    @Option(
            names = "--trace",
            paramLabel = "FILE",
            description = "Record what every thread does, for weft report or Perfetto.")
    @Written
    private @Nullable Path trace;

    @Option(
            names = "--trace-events",
            paramLabel = "COUNT",
            description = "Events that each node keeps, its first and its latest (default: 1000000).")
    private @Nullable Integer traceEvents;

    @Option(
            names = "--listener",
            paramLabel = "CLASS",
            description = "A TraceListener that every rank shows its events to.")
    private @Nullable String listener;

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            description = "End the job after this long, such as 90s or 2h, and print what every thread was doing.")
    private @Nullable String timeout;

    @Option(
            names = "--silence",
            paramLabel = "TIME",
            description = "End the job when a host has not answered for this long (default: 60s).")
    private @Nullable String silence;

    @Option(
            names = "--grace",
            paramLabel = "TIME",
            description = "How long abort hooks may take when the job is ended (default: 1s).")
    private @Nullable String grace;

    @Option(
            names = "--debug",
            paramLabel = "RANK[:PORT]",
            description = "Make one rank wait for a debugger (default port: 5005).")
    private @Nullable String debug;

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
            job = job.with(Settings.MEMORY, Sizes.parse(memory));
        }
        if (profile != null) {
            profile(profile);
            job = job.with(Settings.PROFILE, profile.toAbsolutePath());
        }
        return withDiagnosis(job);
    }

    private JobSpec withDiagnosis(JobSpec plain) {
        JobSpec job = stats ? plain.with(Settings.STATS, true) : plain;
        job = check ? job.with(Settings.CHECK, true) : job;
        job = listener != null ? job.with(Settings.LISTENER, listener) : job;
        if (trace != null) {
            OutputFile.check(trace);
            job = job.with(Settings.TRACE, trace.toAbsolutePath());
        }
        if (traceEvents != null) {
            if (traceEvents > Recording.MOST_EVENTS) {
                throw new BadInputException(
                        "--trace-events must be at most " + Recording.MOST_EVENTS + ", not " + traceEvents);
            }
            job = job.with(Settings.TRACE_EVENTS, requirePositive("--trace-events", traceEvents));
        }
        if (debug != null && !ProcessNode.isPartOfJob()) {
            Debugger.parse(debug, job.nodeCount());
            job = job.with(Settings.DEBUG, debug);
        } else if (debug != null && System.getProperty(Settings.LAUNCHER) == null) {
            throw new BadInputException(
                    "--debug needs weft to start the ranks. Under mpiexec or srun, give one rank -J-agentlib:jdwp=... instead.");
        }
        job = withTime(job, Settings.TIMEOUT, "--timeout", timeout);
        job = withTime(job, Settings.SILENCE, "--silence", silence);
        return withTime(job, Settings.GRACE, "--grace", grace);
    }

    /** A bare number is seconds, as it is for timeout(1) and mpiexec. */
    private static JobSpec withTime(JobSpec job, String setting, String option, @Nullable String time) {
        if (time == null) {
            return job;
        }
        double seconds = Unit.SECONDS.parse(option, time.matches("\\s*[\\d.]+\\s*") ? time + "s" : time);
        if (seconds < 1e-3 || seconds > 365 * 86400) {
            throw new BadInputException(option + " must be between 1ms and 365d, not '" + time + "'");
        }
        return job.with(setting, Math.round(seconds * 1e3));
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

    static Profile profile(Path file) {
        try {
            return Profile.read(file);
        } catch (IllegalArgumentException unusable) {
            throw new BadInputException(String.valueOf(unusable.getMessage()), unusable);
        }
    }
}
