package dev.weft.job;

import static java.util.Objects.requireNonNull;

import dev.weft.RankBody;
import dev.weft.engine.Engine;
import dev.weft.engine.Kernel;
import dev.weft.engine.local.Board;
import dev.weft.engine.local.LocalEngine;
import dev.weft.engine.mpi.MpiEngine;
import dev.weft.engine.mpi.MpiException;
import dev.weft.engine.mpi.MpiLaunch;
import dev.weft.trace.TraceFile;
import dev.weft.trace.UserCode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The node that this process is, in a job of several processes. MPI starts once per process, so this is static. */
public final class ProcessNode {
    private static final Duration SILENCE = Duration.ofSeconds(60);
    /** Over TCP, MPICH's MPI_Finalize hangs if a rank begins it while another is still in an earlier call. */
    private static final Duration SETTLING = Duration.ofMillis(150);

    /** A bare mpiexec kills whatever still carries a rank's last words as soon as the rank has gone. */
    private static final Duration RELAYING = Duration.ofMillis(200);

    private static volatile @Nullable ProcessNode instance;

    private final Settings settings = Settings.fromProperties();
    private final @Nullable String board = settings.text(Settings.BOARD);
    private final @Nullable MpiLaunch mpi =
            board != null ? null : MpiLaunch.detect(System.getenv()).orElse(null);
    private final int rank = mpi != null ? mpi.rank() : Integer.getInteger(Settings.RANK, 0);
    private final int nodes = mpi != null ? mpi.size() : (int) settings.count(Settings.NODES, 1);
    private final ProcessWatch watch = new ProcessWatch(this, rank, settings);
    private final AtomicInteger bodies = new AtomicInteger();
    private final Object failing = new Object();
    private volatile @Nullable Node node;
    private volatile boolean ending;
    private volatile boolean orphaned;
    private final FullHeap fullHeap = new FullHeap(announcement(FailureReport.ofFullHeap(rank)));

    private ProcessNode() {}

    public static boolean isPartOfJob() {
        return System.getProperty(Settings.BOARD) != null
                || MpiLaunch.detect(System.getenv()).isPresent();
    }

    /** From the first call on, any uncaught exception ends the job. */
    public static synchronized ProcessNode get() {
        ProcessNode process = instance;
        if (process == null) {
            process = new ProcessNode();
            instance = process;
            process.guard();
        }
        return process;
    }

    static @Nullable Node started() {
        ProcessNode process = instance;
        return process == null ? null : process.node;
    }

    private void guard() {
        Thread.setDefaultUncaughtExceptionHandler((_, failure) -> fail(failure));
        Runtime.getRuntime().addShutdownHook(new Thread(this::onExit, "weft-exit"));
        if (board != null) {
            try {
                watch.join(new MappedBulletin(Path.of(board), nodes), "");
            } catch (IOException launcherGone) {
                fail(launcherGone);
            }
        }
        watch.start();
    }

    /** Runs a body on this rank. If it throws, the job ends and this call never returns. */
    public void run(RankBody body) {
        bodies.incrementAndGet();
        try {
            start().run(body);
        } catch (Throwable failure) {
            fail(failure);
        }
        bodies.decrementAndGet();
    }

    private synchronized Node start() throws IOException {
        Node started = node;
        if (started == null) {
            Engine engine = mpi != null
                    ? new MpiEngine(mpi)
                    : new LocalEngine(Board.map(Path.of(requireNonNull(board)), nodes), rank);
            int cores = (int) settings.count(Settings.CORES, 0);
            HostShare host =
                    new HostShare(mpi != null ? mpi.ranksOnHost() : nodes, cores > 0 ? cores : Kernel.cores(), 1);
            started =
                    new Node(engine, settings, host, List.of(), AbortHooks.OF_PROCESS, this::watchOverMpi, this::fail);
            node = started;
            if (mpi != null && started.isAllWeft()) {
                watchOverMpi();
            } else if (mpi != null) {
                // Ranks in other languages would not answer, so the hosts' own clocks must do.
                Instant now = Instant.now();
                started.setClockOffset(now.getEpochSecond() * 1_000_000_000 + now.getNano() - System.nanoTime());
            }
        }
        return started;
    }

    /** Collective. A rank that a debugger has stopped is silent too. */
    private void watchOverMpi() {
        Node started = requireNonNull(node);
        Optional<Duration> silence = settings.text(Settings.DEBUG) != null
                ? Optional.empty()
                : Optional.of(settings.duration(Settings.SILENCE).orElse(SILENCE));
        ChannelBulletin bulletin = new ChannelBulletin(started.engine().openSideChannel(), rank, nodes, silence);
        if (settings.text(Settings.TRACE) != null) {
            started.setClockOffset(bulletin.alignClocks());
        }
        watch.join(bulletin, Kernel.hostName());
    }

    public int rank() {
        return rank;
    }

    /** Whether {@code weft} started the job, and reads {@link LauncherLine}s. */
    public boolean hasLauncher() {
        return settings.text(Settings.LAUNCHER) != null && !orphaned;
    }

    /** Whether its output reaches that launcher through {@code mpiexec}. */
    public boolean isRelayedByMpiexec() {
        return mpi != null && hasLauncher();
    }

    public boolean isEnding() {
        return ending;
    }

    boolean hasRunOutOfMemory() {
        return fullHeap.hasFailedAThread();
    }

    public void fail(Throwable cause) {
        fullHeap.note(cause);
        synchronized (failing) {
            try {
                fullHeap.makeRoom();
                end(describe(cause));
            } catch (OutOfMemoryError stillFull) {
                fullHeap.sayLastWords();
            } finally {
                Runtime.getRuntime().halt(1);
            }
        }
    }

    private FailureReport describe(Throwable cause) {
        try {
            return cause instanceof MpiException && node == null
                    ? new FailureReport(rank, 1, "weft: " + cause.getMessage())
                    : FailureReport.of(rank, cause);
        } catch (LinkageError unusable) {
            // A class whose initialiser has met a full heap stays broken.
            return hasRunOutOfMemory() ? FailureReport.ofFullHeap(rank) : FailureReport.bare(rank, cause.toString());
        }
    }

    /** Only the first caller's report is shown; the others wait here for the process to go. */
    public void end(FailureReport report) {
        end(report, hasLauncher() || orphaned ? Duration.ZERO : RELAYING);
    }

    /** For a cause that all ranks meet at once. A bare mpiexec would kill the others as soon as the first has gone. */
    void endWithOthers(FailureReport report) {
        end(report, hasLauncher() || nodes == 1 ? Duration.ZERO : settings.grace());
    }

    /** Nobody reads this rank's output any more. */
    public void endOrphaned() {
        orphaned = true;
        end(new FailureReport(rank, 1, "weft: node " + rank + " has lost its launcher, or the reader of its output"));
    }

    private void end(FailureReport report, Duration atLeast) {
        long start = System.nanoTime();
        synchronized (failing) {
            try {
                ending = true;
                announce(report);
                AbortHooks.run(List.of(AbortHooks.OF_PROCESS), settings.grace());
                System.out.flush();
                writeTrace();
                Thread.sleep(atLeast.minusNanos(System.nanoTime() - start));
            } catch (InterruptedException interrupted) {
                Thread.currentThread().interrupt();
            } finally {
                Runtime.getRuntime().halt(report.status());
            }
        }
    }

    /** The hooks must run even if this fails. */
    private void announce(FailureReport report) {
        try {
            System.err.print(announcement(report));
            System.err.flush();
            Node started = node;
            if (started != null) {
                started.traceFailure(report.text().lines().findFirst().orElse(""));
            }
        } catch (OutOfMemoryError | LinkageError stillFull) {
            fullHeap.sayLastWords();
        }
    }

    private String announcement(FailureReport report) {
        return hasLauncher()
                ? LauncherLine.format(rank, LauncherLine.Kind.CAUSE, report.text())
                        + LauncherLine.format(rank, LauncherLine.Kind.STATUS, String.valueOf(report.status()))
                : report.text() + "\n";
    }

    /** Without a launcher, the first rank to end does it. */
    private void writeTrace() {
        TraceFile trace = settings.traceFile();
        if (trace != null && !hasLauncher()) {
            trace.merge(nodes);
        }
    }

    String threads() {
        Node started = node;
        return ThreadDump.of(started == null ? List.of() : List.of(started), _ -> rank);
    }

    private void onExit() {
        endIfSignalled();
        if (bodies.get() > 0) {
            end(new FailureReport(
                    rank,
                    1,
                    "weft: node " + rank + exitCall()
                            + " while the job was running. Return from the body instead, or throw."));
        }
        try {
            // The other ranks would wait in MPI_Init for one that never ran a body.
            Node started = mpi != null && hasLauncher() ? start() : node;
            watch.leave();
            if (started != null) {
                if (mpi != null && mpi.ranksOnHost() < nodes && !mpi.launcher().startsWith("Open MPI")) {
                    Thread.sleep(SETTLING);
                }
                started.engine().close();
                writeTrace();
            }
        } catch (IOException | InterruptedException | RuntimeException failure) {
            fail(failure);
        }
    }

    /** The JVM handles a signal on a thread that it names after it. */
    void endIfSignalled() {
        for (Thread thread : ThreadSurvey.all()) {
            String name = thread.getName();
            if (name.startsWith("SIG") && name.endsWith(" handler")) {
                if (hasLauncher() && settings.text(Settings.TIMEOUT) != null) {
                    System.err.print(LauncherLine.format(rank, LauncherLine.Kind.THREADS, threads()));
                }
                String signal = name.substring(0, name.indexOf(' '));
                endWithOthers(new FailureReport(
                        rank,
                        1,
                        signal.equals("SIGINT")
                                ? "weft: interrupted"
                                : "weft: node " + rank + " was ended by " + signal));
            }
        }
    }

    private static String exitCall() {
        for (Thread thread : ThreadSurvey.all()) {
            StackTraceElement[] stack = thread.getStackTrace();
            if (Arrays.stream(stack)
                    .anyMatch(frame -> frame.getClassName().equals("java.lang.Runtime")
                            && frame.getMethodName().equals("exit"))) {
                String line = UserCode.line(stack);
                return " called System.exit" + (line == null ? "" : " at " + line);
            }
        }
        return " exited";
    }
}
