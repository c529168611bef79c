package dev.weft.job;

import static java.util.Objects.requireNonNull;

import dev.weft.Registration;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a program wants done on one rank before its job is ended. */
public final class AbortHooks {
    /** For a process that is one rank, so that {@code main} can add hooks before its first body. */
    static final AbortHooks OF_PROCESS = new AbortHooks();

    private final Map<Object, Runnable> hooks = new LinkedHashMap<>();
    private final List<Thread> started = new ArrayList<>();

    public synchronized Registration add(Runnable hook) {
        Object key = new Object();
        hooks.put(key, requireNonNull(hook));
        return () -> remove(key);
    }

    private synchronized void remove(Object key) {
        hooks.remove(key);
    }

    /** Runs all at once, so that one which hangs or throws stops no other. */
    static void run(List<AbortHooks> ranks, Duration grace) {
        long deadline = System.nanoTime() + grace.toNanos();
        List<Thread> threads = new ArrayList<>();
        for (AbortHooks rank : ranks) {
            threads.addAll(rank.start());
        }
        boolean interrupted = Thread.interrupted();
        try {
            for (Thread thread : threads) {
                if (!thread.join(Duration.ofNanos(deadline - System.nanoTime()))) {
                    System.err.println("weft: an abort hook has not finished within " + Settings.show(grace)
                            + "; --grace gives it longer");
                    break;
                }
            }
        } catch (InterruptedException again) {
            interrupted = true;
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized List<Thread> start() {
        started.removeIf(thread -> !thread.isAlive());
        for (Runnable hook : hooks.values()) {
            started.add(Thread.ofPlatform()
                    .daemon()
                    .name("weft-abort-hook")
                    .uncaughtExceptionHandler(
                            (_, failure) -> System.err.println("weft: an abort hook failed: " + failure))
                    .start(hook));
        }
        hooks.clear();
        return List.copyOf(started);
    }
}
