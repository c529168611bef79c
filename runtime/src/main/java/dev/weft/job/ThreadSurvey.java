package dev.weft.job;

import dev.weft.trace.UserCode;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Tells whether any thread of this JVM could still wake those that wait in Weft. When in doubt, it could. */
final class ThreadSurvey {
    static final String WATCH = "weft-watch";

    /** Threads that never call Weft, by how their names begin: Weft's helpers, the JDK's, and those of test runners. */
    private static final List<String> BYSTANDERS = List.of(
            WATCH,
            "weft-service",
            "DestroyJavaVM",
            "Common-Cleaner",
            "Cleaner-",
            "VirtualThread-unblocker",
            "JFR ",
            "JDWP ",
            "surefire-",
            "junit-jupiter-timeout-watcher",
            "Monitor Ctrl-Break");

    private static final List<String> TEST_RUNNERS = List.of(
            "org.junit.",
            "net.jqwik.",
            "org.testng.",
            "org.apache.maven.surefire.",
            "org.gradle.",
            "worker.org.gradle.",
            "com.intellij.",
            "org.eclipse.jdt.");

    private ThreadSurvey() {}

    /** Every platform thread, the JVM's own included. */
    static List<Thread> all() {
        ThreadGroup root = Thread.currentThread().getThreadGroup();
        while (root.getParent() != null) {
            root = root.getParent();
        }
        for (int room = 64; ; room *= 4) {
            Thread[] threads = new Thread[room];
            int count = root.enumerate(threads);
            if (count < room) {
                return Arrays.asList(threads).subList(0, count);
            }
        }
    }

    static boolean isBystander(Thread thread) {
        ThreadGroup group = thread.getThreadGroup();
        return group == null || group.getParent() == null || startsWithAny(thread.getName(), BYSTANDERS);
    }

    /**
     * The threads, other than the skipped ones, that only another thread can wake: those in a join, on a latch, idle in
     * a pool. Null if any thread computes, sleeps, reads, or waits with a time limit.
     */
    static @Nullable List<Thread> parked(Predicate<Thread> skipped) {
        List<Thread> parked = new ArrayList<>();
        for (Thread thread : all()) {
            if (isBystander(thread) || skipped.test(thread)) {
                continue;
            }
            Thread.State state = thread.getState();
            boolean untimed = state == Thread.State.WAITING || state == Thread.State.BLOCKED;
            if (state == Thread.State.RUNNABLE && isWeftsOwn(thread)) {
                return null; // known without the cost of a stack
            }
            StackTraceElement[] stack = thread.getStackTrace();
            if (isTestRunner(stack)) {
                continue;
            }
            if (isCarrying(stack) || !(untimed || (state == Thread.State.TIMED_WAITING && isIdleInPool(stack)))) {
                return null;
            }
            parked.add(thread);
        }
        return parked;
    }

    private static boolean isWeftsOwn(Thread thread) {
        return thread.getName().startsWith("weft-");
    }

    /** A thread that runs a virtual thread is reported as waiting. */
    private static boolean isCarrying(StackTraceElement[] stack) {
        for (StackTraceElement frame : stack) {
            if (frame.getClassName().equals("java.lang.VirtualThread")
                    && frame.getMethodName().equals("runContinuation")) {
                return true;
            }
        }
        return false;
    }

    /** Such a thread's time limit only retires it. That of a scheduling pool starts a task. */
    private static boolean isIdleInPool(StackTraceElement[] stack) {
        for (StackTraceElement frame : stack) {
            String type = frame.getClassName();
            if (type.endsWith("$DelayedWorkQueue")) {
                return false;
            }
            if ((type.equals("java.util.concurrent.ThreadPoolExecutor")
                            && frame.getMethodName().equals("getTask"))
                    || (type.equals("java.util.concurrent.ForkJoinPool")
                            && frame.getMethodName().equals("awaitWork"))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isTestRunner(StackTraceElement[] stack) {
        boolean runner = false;
        for (StackTraceElement frame : stack) {
            if (startsWithAny(frame.getClassName(), TEST_RUNNERS)) {
                runner = true;
            } else if (UserCode.contains(frame)) {
                return false;
            }
        }
        return runner;
    }

    private static boolean startsWithAny(String text, List<String> prefixes) {
        for (String prefix : prefixes) {
            if (text.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    /** Threads that hand work to each other can all look parked at every look, but their time on a core grows. */
    static long processorTime(List<Thread> threads) {
        long nanos = 0;
        for (Thread thread : threads) {
            nanos += ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.threadId());
        }
        return nanos;
    }
}
