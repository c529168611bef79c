package dev.weft.job;

import dev.weft.DeadlockException;
import dev.weft.RankBody;
import dev.weft.engine.JobAbortedError;
import dev.weft.engine.local.Board;
import dev.weft.engine.local.LocalEngine;
import dev.weft.trace.TraceFile;
import dev.weft.trace.TraceListener;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One run of a job whose nodes all live in this JVM. */
public final class JvmJob {
    private static final Duration UNWINDING = Duration.ofSeconds(1);

    /** The first failure of a job. */
    public record Failure(int node, Throwable cause) {}

    private final Settings settings;
    private final boolean onCallingThread;
    private final @Nullable TraceFile trace;
    private final List<Node> members = new ArrayList<>();
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private final AtomicInteger running;
    private final AtomicBoolean decided = new AtomicBoolean();
    private final CompletableFuture<@Nullable Failure> outcome = new CompletableFuture<>();
    private final Thread caller = Thread.currentThread();

    /** On the calling thread there is one node, and it stands for the whole process. */
    public JvmJob(int nodes, Settings settings, List<TraceListener> listeners, boolean onCallingThread) {
        this.settings = settings;
        this.onCallingThread = onCallingThread;
        running = new AtomicInteger(nodes);
        trace = settings.traceFile();
        Board board = Board.inProcess(nodes);
        HostShare host = new HostShare(nodes, Runtime.getRuntime().availableProcessors(), nodes);
        for (int rank = 0; rank < nodes; rank++) {
            int node = rank;
            AbortHooks hooks = onCallingThread ? AbortHooks.OF_PROCESS : new AbortHooks();
            members.add(new Node(
                    new LocalEngine(board, rank),
                    settings,
                    host,
                    listeners,
                    hooks,
                    () -> {},
                    failure -> fail(node, failure)));
        }
    }

    public @Nullable Failure run(RankBody body) {
        Thread onExit = new Thread(this::onExit, "weft-exit");
        boolean guarded = changeShutdownHooks(() -> Runtime.getRuntime().addShutdownHook(onExit));
        try {
            startWatch();
            if (onCallingThread) {
                runNode(0, body);
            } else {
                startNodes(body);
            }
            return awaitOutcome();
        } finally {
            if (guarded) {
                changeShutdownHooks(() -> Runtime.getRuntime().removeShutdownHook(onExit));
            }
            writeTrace();
        }
    }

    private static boolean changeShutdownHooks(Runnable change) {
        try {
            change.run();
            return true;
        } catch (IllegalStateException alreadyExiting) {
            return false;
        }
    }

    private void startNodes(RankBody body) {
        for (int rank = 0; rank < members.size(); rank++) {
            int node = rank;
            Thread thread = Thread.ofPlatform()
                    .daemon()
                    .group(new NodeThreads(node))
                    .name("weft-node-" + node)
                    .unstarted(() -> runNode(node, body));
            threads.add(thread);
            thread.start();
        }
    }

    private void runNode(int rank, RankBody body) {
        try {
            members.get(rank).run(body);
            members.get(rank).finish();
            if (running.decrementAndGet() == 0 && decided.compareAndSet(false, true)) {
                outcome.complete(null);
            }
        } catch (Throwable failure) {
            fail(rank, failure);
        }
    }

    private void fail(int node, Throwable cause) {
        if (decided.compareAndSet(false, true)) {
            try {
                members.get(node).traceFailure(FailureReport.headline(node, cause));
                runHooks();
            } finally {
                members.forEach(Node::abort);
                threads.forEach(Thread::interrupt);
                outcome.complete(new Failure(node, cause));
            }
        }
    }

    private void runHooks() {
        AbortHooks.run(members.stream().map(Node::hooks).toList(), settings.grace());
    }

    private void onExit() {
        runHooks();
        writeTrace();
    }

    private synchronized void writeTrace() {
        if (trace != null) {
            members.forEach(Node::stopRecording);
            trace.merge(members.size());
        }
    }

    private void startWatch() {
        long start = System.nanoTime();
        Observer observer = new Observer(0, "", this::isForeign);
        Deadlocks deadlocks = new Deadlocks();
        Thread watch = WatchThread.start(() -> look(observer, deadlocks, start), outcome::isDone);
        var _ = outcome.thenRun(() -> LockSupport.unpark(watch));
    }

    private void look(Observer observer, Deadlocks deadlocks, long start) {
        Optional<Duration> timeout = settings.duration(Settings.TIMEOUT);
        DeadlockException deadlock = deadlocks.find(List.of(observer.look(members)));
        if (deadlock != null) {
            fail(0, deadlock);
        } else if (timeout.isPresent()
                && System.nanoTime() - start > timeout.get().toNanos()) {
            fail(0, new JobTimeout(timeout.get(), ThreadDump.of(members, this::nodeOf)));
        }
    }

    /** Whether a thread cannot be working for this job: the caller, which only waits, or one of another job's own. */
    private boolean isForeign(Thread thread) {
        if (thread.equals(caller)) {
            return !onCallingThread;
        }
        return thread.getName().startsWith("weft-")
                && thread.getThreadGroup() instanceof NodeThreads
                && nodeOf(thread) < 0;
    }

    /** Or -1. A job that a node starts counts as part of that node. */
    private int nodeOf(Thread thread) {
        for (ThreadGroup group = thread.getThreadGroup(); group != null; group = group.getParent()) {
            if (group instanceof NodeThreads node && node.job().equals(this)) {
                return node.rank;
            }
        }
        return onCallingThread ? 0 : -1;
    }

    private @Nullable Failure awaitOutcome() {
        try {
            Failure failure = outcome.get();
            long deadline = System.nanoTime() + UNWINDING.toNanos();
            for (Thread thread : threads) {
                thread.join(Math.max(1, (deadline - System.nanoTime()) / 1_000_000));
            }
            return failure;
        } catch (InterruptedException | ExecutionException cause) {
            fail(0, cause);
            Thread.currentThread().interrupt();
            return outcome.join();
        }
    }

    /** A node's threads, with those that its program starts. */
    private final class NodeThreads extends ThreadGroup {
        private final int rank;

        NodeThreads(int rank) {
            super("weft-node-" + rank);
            this.rank = rank;
        }

        JvmJob job() {
            return JvmJob.this;
        }

        @Override
        public void uncaughtException(Thread thread, Throwable failure) {
            if (!decided.get()) {
                fail(rank, failure);
            } else if (!(failure instanceof JobAbortedError)) {
                super.uncaughtException(thread, failure);
            }
        }
    }
}
