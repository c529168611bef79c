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
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The node that this process is, in a job of several processes. MPI starts once per process, so this is static. */
public final class ProcessNode {
    private static final Duration LAUNCHER_CHECK = Duration.ofMillis(250);
    private static @Nullable ProcessNode instance;

    private final Settings settings = Settings.fromProperties();
    private final Optional<MpiLaunch> mpi =
            settings.text(Settings.BOARD) != null ? Optional.empty() : MpiLaunch.detect(System.getenv());
    private final int rank = mpi.map(MpiLaunch::rank).orElse(Integer.getInteger(Settings.RANK, 0));
    private final AtomicInteger bodies = new AtomicInteger();
    private final Object failing = new Object();
    private volatile @Nullable Node node;

    private ProcessNode() {}

    public static boolean isPartOfJob() {
        return System.getProperty(Settings.BOARD) != null
                || MpiLaunch.detect(System.getenv()).isPresent();
    }

    /** From the first call on, any uncaught exception ends the job. */
    public static synchronized ProcessNode get() {
        if (instance == null) {
            instance = new ProcessNode();
            instance.guard();
        }
        return instance;
    }

    private void guard() {
        Thread.setDefaultUncaughtExceptionHandler((_, failure) -> fail(failure));
        Runtime.getRuntime().addShutdownHook(new Thread(this::onExit, "weft-exit"));
        String launcher = settings.text(Settings.LAUNCHER);
        if (launcher != null) {
            Thread.ofPlatform().daemon().name("weft-launcher-watch").start(() -> watch(launcher.split("@", 2)));
        }
    }

    /** A launcher that is killed cannot end its ranks, so they watch it. On other hosts mpiexec then does the rest. */
    private static void watch(String[] pidAndHost) {
        if (pidAndHost.length == 1 || pidAndHost[1].equals(Kernel.hostName())) {
            Optional<ProcessHandle> launcher = ProcessHandle.of(Long.parseLong(pidAndHost[0]));
            while (launcher.isPresent() && launcher.get().isAlive()) {
                LockSupport.parkNanos(LAUNCHER_CHECK.toNanos());
            }
            Runtime.getRuntime().halt(1);
        }
    }

    /** Runs a body on this rank. If it throws, the job ends and this call never returns. */
    public void run(RankBody body) {
        bodies.incrementAndGet();
        try {
            Node started = start();
            body.run(started.world());
            started.finishBody();
        } catch (Throwable failure) {
            fail(failure);
        }
        bodies.decrementAndGet();
    }

    private synchronized Node start() throws IOException {
        Node started = node;
        if (started == null) {
            int nodesOnHost = mpi.map(MpiLaunch::ranksOnHost).orElse((int) settings.count(Settings.NODES, 1));
            Engine engine = mpi.isPresent()
                    ? new MpiEngine(mpi.get())
                    : new LocalEngine(
                            Board.map(Path.of(requireNonNull(settings.text(Settings.BOARD))), nodesOnHost), rank);
            int cores = (int) settings.count(Settings.CORES, 0);
            started = new Node(
                    engine, settings, new HostShare(nodesOnHost, cores > 0 ? cores : Kernel.cores(), 1), this::fail);
            node = started;
        }
        return started;
    }

    public void fail(Throwable cause) {
        end(
                cause instanceof MpiException && node == null
                        ? new FailureReport(rank, 1, "weft: " + cause.getMessage())
                        : FailureReport.of(rank, cause));
    }

    /** Only the first caller's report is shown; the others wait here for the process to go. */
    public void end(FailureReport report) {
        synchronized (failing) {
            try {
                System.out.flush();
                System.err.println(settings.text(Settings.LAUNCHER) != null ? report.marked() : report.text());
                System.err.flush();
            } finally {
                Runtime.getRuntime().halt(report.status());
            }
        }
    }

    private void onExit() {
        Node started = node;
        if (bodies.get() > 0) {
            end(new FailureReport(
                    rank,
                    1,
                    "weft: node " + rank + " was told to exit, by System.exit or a signal, while the job was running"));
        } else if (started != null) {
            started.close();
        }
    }
}
