package dev.weft.job;

import dev.weft.DeadlockException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The thread that watches a rank's job: for deadlock, a silent host, the time limit, and the death of the launcher. */
final class ProcessWatch {
    private static final long SHORTEST_NAP = 100_000;
    private static final long LONGEST_NAP = 20_000_000;

    private final ProcessNode process;
    private final int rank;
    private final Settings settings;
    private final long start = System.nanoTime();
    private final Deadlocks deadlocks = new Deadlocks();
    private @Nullable Bulletin bulletin;
    private @Nullable Observer observer;
    private boolean leaving;

    ProcessWatch(ProcessNode process, int rank, Settings settings) {
        this.process = process;
        this.rank = rank;
        this.settings = settings;
    }

    /** It stops when a thread has run out of memory, as the report needs what room there is. */
    void start() {
        WatchThread.start(this::look, process::hasRunOutOfMemory);
    }

    private void look() {
        checkLauncher();
        checkTimeLimit();
        checkOthers();
    }

    /** From now on this node takes part in finding deadlocks. */
    synchronized void join(Bulletin others, String host) {
        bulletin = others;
        observer = new Observer(rank, host, _ -> false);
    }

    /** A launcher that is killed cannot end its ranks. Unlike its process id, the parent changes before it is reaped. */
    private void checkLauncher() {
        if (settings.text(Settings.BOARD) != null
                && ProcessHandle.current().parent().map(ProcessHandle::pid).orElse(0L)
                        != settings.count(Settings.LAUNCHER, 0)) {
            process.endOrphaned();
        }
    }

    /** A launcher keeps the time itself. */
    private void checkTimeLimit() {
        Optional<Duration> limit = settings.duration(Settings.TIMEOUT);
        if (limit.isPresent()
                && !process.hasLauncher()
                && System.nanoTime() - start > limit.get().toNanos()) {
            process.endWithOthers(FailureReport.of(rank, new JobTimeout(limit.get(), process.threads())));
        }
    }

    private synchronized void checkOthers() {
        if (bulletin != null && observer != null && !leaving) {
            Node node = ProcessNode.started();
            NodeStatus own = observer.look(node == null ? List.of() : List.of(node));
            bulletin.publish(own);
            judge(bulletin, own);
        }
    }

    private void judge(Bulletin others, NodeStatus own) {
        DeadlockException deadlock = deadlocks.find(own.isQuiet() ? others.all() : List.of());
        if (deadlock != null) {
            process.fail(deadlock);
        }
        String silence = others.silence();
        if (silence != null) {
            process.end(new FailureReport(rank, 1, "weft: " + silence));
        }
    }

    /** Tells the others that this rank has finished, and goes on watching for as long as it must stay. */
    void leave() {
        Bulletin others;
        Observer own;
        synchronized (this) {
            leaving = true;
            others = bulletin;
            own = observer;
        }
        if (others == null || own == null) {
            return;
        }
        others.publish(own.finished());
        long lastTick = System.nanoTime();
        for (long nap = SHORTEST_NAP; !others.mayLeave(); nap = Math.min(nap + nap / 8, LONGEST_NAP)) {
            LockSupport.parkNanos(nap);
            if (System.nanoTime() - lastTick > Observer.TICK.toNanos()) {
                lastTick = System.nanoTime();
                NodeStatus status = own.finished();
                others.publish(status);
                judge(others, status);
                process.endIfSignalled();
            }
        }
    }
}
