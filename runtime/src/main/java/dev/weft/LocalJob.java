package dev.weft;

import dev.weft.engine.local.Board;
import dev.weft.engine.local.LocalEngine;
import dev.weft.job.HostShare;
import dev.weft.job.Node;
import dev.weft.job.Settings;
import dev.weft.team.ClusterBody;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A job inside this JVM. Its nodes are threads that run the same engine and the same memory protocol as processes do.
 * If it fails, the call that ran it throws {@link JobFailedException}.
 */
public final class LocalJob {
    private static final Duration UNWINDING = Duration.ofSeconds(1);

    private final int nodes;
    private final Settings settings;
    private final boolean onCallingThread;

    LocalJob(int nodes, Settings settings) {
        this(nodes, settings, false);
    }

    private LocalJob(int nodes, Settings settings, boolean onCallingThread) {
        if (nodes < 1) {
            throw new IllegalArgumentException("a job has at least 1 node, not " + nodes);
        }
        this.nodes = nodes;
        this.settings = settings;
        this.onCallingThread = onCallingThread;
    }

    LocalJob onCallingThread() {
        return new LocalJob(nodes, settings, true);
    }

    /** The threads of each node. */
    public LocalJob threads(int threads) {
        return set(Settings.THREADS, threads);
    }

    /** Each node's allowance for shared arrays: its home pages, its cache and its twins. */
    public LocalJob memory(long bytes) {
        return set(Settings.MEMORY, bytes);
    }

    /** A file that names the collectives' algorithms. */
    public LocalJob profile(Path file) {
        return set(Settings.PROFILE, file);
    }

    /** Looks for data races and for misuse of messages, as {@code --check} does. */
    public LocalJob check() {
        return set(Settings.CHECK, true);
    }

    private LocalJob set(String name, Object value) {
        return new LocalJob(nodes, settings.with(name, value), onCallingThread);
    }

    /** Runs the body once, on node 0. */
    public void run(ClusterBody body) {
        spmd(world -> Weft.run(world, body));
    }

    /** Runs the body on every rank, and returns when all have finished. */
    public void spmd(RankBody body) {
        new Run(body).toEnd();
    }

    private final class Run {
        private final List<Node> members = new ArrayList<>();
        private final List<Thread> threads = new ArrayList<>();
        private final CompletableFuture<@Nullable JobFailedException> outcome = new CompletableFuture<>();
        private final AtomicInteger running = new AtomicInteger(nodes);
        private final RankBody body;

        Run(RankBody body) {
            this.body = body;
            Board board = Board.inProcess(nodes);
            int cores = Runtime.getRuntime().availableProcessors();
            for (int rank = 0; rank < nodes; rank++) {
                int node = rank;
                members.add(new Node(
                        new LocalEngine(board, rank),
                        settings,
                        new HostShare(nodes, cores, nodes),
                        failure -> fail(node, failure)));
                threads.add(
                        Thread.ofPlatform().daemon().name("weft-node-" + rank).unstarted(() -> runNode(node)));
            }
        }

        private void runNode(int rank) {
            try {
                body.run(members.get(rank).world());
                members.get(rank).finishBody();
                if (running.decrementAndGet() == 0) {
                    outcome.complete(null);
                }
            } catch (Throwable failure) {
                fail(rank, failure);
            }
        }

        private void fail(int node, Throwable cause) {
            if (outcome.complete(new JobFailedException(node, cause))) {
                members.forEach(Node::abort);
                threads.forEach(Thread::interrupt);
            }
        }

        void toEnd() {
            if (onCallingThread) {
                runNode(0);
            } else {
                threads.forEach(Thread::start);
            }
            JobFailedException failure = awaitOutcome();
            if (failure != null) {
                throw failure;
            }
        }

        private @Nullable JobFailedException awaitOutcome() {
            try {
                JobFailedException failure = outcome.get();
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
    }
}
