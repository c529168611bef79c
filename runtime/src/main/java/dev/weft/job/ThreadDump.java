package dev.weft.job;

import dev.weft.trace.UserCode;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/** What the threads of this JVM's nodes are doing, for a person to read. */
final class ThreadDump {
    private static final int FRAMES = 12;

    private ThreadDump() {}

    /** {@code nodeOf} gives -1 for a thread of no node. */
    static String of(List<Node> nodes, ToIntFunction<Thread> nodeOf) {
        Map<Thread, String> goals = new HashMap<>();
        nodes.forEach(node -> node.sleepers()
                .forEach((thread, sleep) ->
                        goals.put(thread, "waiting for " + sleep.goal().describe())));
        StringBuilder text = new StringBuilder();
        for (Thread thread : ThreadSurvey.all().stream()
                .sorted(Comparator.comparingInt(nodeOf))
                .toList()) {
            StackTraceElement[] stack = thread.getStackTrace();
            String line = UserCode.line(stack);
            boolean relevant = line != null
                    || goals.containsKey(thread)
                    || thread.getName().matches("main|weft-(node|thread).*");
            if (relevant && nodeOf.applyAsInt(thread) >= 0 && !ThreadSurvey.isBystander(thread)) {
                text.append("  node " + nodeOf.applyAsInt(thread) + " (" + thread.getName() + ")"
                        + (line == null ? "" : " at " + line) + " is "
                        + goals.getOrDefault(thread, activity(thread, stack)) + "\n");
                Arrays.stream(stack)
                        .filter(UserCode::contains)
                        .limit(FRAMES)
                        .forEach(frame -> text.append("      at " + frame + "\n"));
            }
        }
        return text.toString().stripTrailing();
    }

    /** With the call that the user's line is inside, if any. */
    private static String activity(Thread thread, StackTraceElement[] stack) {
        String state = switch (thread.getState()) {
            case RUNNABLE -> "running";
            case BLOCKED -> "waiting for a monitor";
            case TIMED_WAITING -> "sleeping";
            default -> "waiting";
        };
        int inner = (int) Arrays.stream(stack)
                .takeWhile(frame -> !UserCode.contains(frame))
                .count();
        if (inner == 0) {
            return state;
        }
        StackTraceElement call = stack[inner == stack.length ? 0 : inner - 1];
        return state + " in " + call.getClassName() + "." + call.getMethodName();
    }
}
