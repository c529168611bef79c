package dev.weft;

import dev.weft.job.JvmJob;
import dev.weft.job.Settings;
import dev.weft.team.ClusterBody;
import dev.weft.trace.TraceListener;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * A job inside this JVM. Its nodes are threads that run the same engine and the same memory protocol as processes do.
 * If it fails, the call that ran it throws {@link JobFailedException}.
 */
public final class LocalJob {
    private final int nodes;
    private final Settings settings;
    private final List<TraceListener> listeners;

    LocalJob(int nodes, Settings settings, List<TraceListener> listeners) {
        if (nodes < 1) {
            throw new IllegalArgumentException("a job has at least 1 node, not " + nodes);
        }
        this.nodes = nodes;
        this.settings = settings;
        this.listeners = listeners;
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

    /** Fails the job after this long, saying what every thread was doing. */
    public LocalJob timeout(Duration limit) {
        return set(Settings.TIMEOUT, Math.max(1, limit.toMillis()));
    }

    /** Writes the job's events to a file, as {@code --trace} does. */
    public LocalJob trace(Path file) {
        return set(Settings.TRACE, file);
    }

    /** Shows the events of all nodes to a listener. */
    public LocalJob listener(TraceListener listener) {
        return new LocalJob(
                nodes,
                settings,
                Stream.concat(listeners.stream(), Stream.of(listener)).toList());
    }

    private LocalJob set(String name, Object value) {
        return new LocalJob(nodes, settings.with(name, value), listeners);
    }

    /** Runs the body once, on node 0. */
    public void run(ClusterBody body) {
        spmd(world -> Weft.run(world, body));
    }

    /** Runs the body on every rank, and returns when all have finished. */
    public void spmd(RankBody body) {
        run(body, false);
    }

    void spmdOnCallingThread(RankBody body) {
        run(body, true);
    }

    private void run(RankBody body, boolean onCallingThread) {
        JvmJob.Failure failure = new JvmJob(nodes, settings, listeners, onCallingThread).run(body);
        if (failure != null) {
            throw new JobFailedException(failure.node(), failure.cause());
        }
    }
}
