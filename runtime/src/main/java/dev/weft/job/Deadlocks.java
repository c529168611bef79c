package dev.weft.job;

import dev.weft.DeadlockException;
import dev.weft.engine.Context;
import dev.weft.engine.Underway;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Decides from the statuses of all of a job's JVMs. Once all are quiet, each must stay so for its patience. They were
 * then all quiet at one time, and each waiting thread has since looked for messages and found none.
 */
final class Deadlocks {
    /** An MPI library shows nothing of a message until it is complete. One that has a receive is given this rate. */
    private static final long SLOWEST_BYTES_PER_TICK = 200_000;

    private @Nullable List<NodeStatus> suspected;

    @Nullable
    DeadlockException find(List<NodeStatus> statuses) {
        if (!statuses.stream().allMatch(NodeStatus::isQuiet)
                || statuses.stream().noneMatch(NodeStatus::waits)) {
            suspected = null;
            return null;
        }
        if (suspected == null || hasChanged(suspected, statuses)) {
            suspected = statuses;
        }
        long transit = bytesInTransit(statuses) / SLOWEST_BYTES_PER_TICK;
        for (int i = 0; i < statuses.size(); i++) {
            NodeStatus now = statuses.get(i);
            if (!now.finished() && now.round() - suspected.get(i).round() < now.patience() + transit) {
                return null;
            }
        }
        String threads = statuses.stream().map(NodeStatus::text).collect(Collectors.joining());
        return new DeadlockException(
                "deadlock: every thread is waiting, and nothing is in flight.\n" + threads + advice(threads));
    }

    private static boolean hasChanged(List<NodeStatus> before, List<NodeStatus> now) {
        return IntStream.range(0, now.size())
                .anyMatch(i -> before.get(i).quietSince() != now.get(i).quietSince());
    }

    private static long bytesInTransit(List<NodeStatus> statuses) {
        long bytes = 0;
        for (NodeStatus sender : statuses) {
            for (Underway send : sender.underway()) {
                if (send.sends()
                        && statuses.stream()
                                .anyMatch(other -> other.node() != sender.node() && mayReceive(other, send))) {
                    bytes += send.bytes();
                }
            }
        }
        return bytes;
    }

    private static boolean mayReceive(NodeStatus node, Underway send) {
        return node.underway().stream()
                .anyMatch(receive -> receive.receives()
                        && (receive.tag() == send.tag() || receive.tag() == Context.ANY || send.tag() == Context.ANY));
    }

    private static String advice(String threads) {
        if (threads.contains(" has finished") || threads.contains("ranks to finish")) {
            return "A rank has finished while another still waits for it. It must first make every send, receive and collective call that the others expect.";
        }
        if (threads.contains("send to")) {
            return "A send may wait until its receive has begun. Use sendrecv or isend, or have one side receive first.";
        }
        if (threads.contains("receive from") || threads.contains("message from")) {
            return "Each receive needs a send with its tag on its communicator, from a rank that is not itself waiting.";
        }
        if (threads.contains("condition")) {
            return "A condition wakes only threads that already wait. Test what it stands for, in a loop, before waiting.";
        }
        if (threads.matches("(?s).*waiting for [^\n]*(\\block|critical).*")) {
            return "Take locks in the same order on every thread, and unlock each before a barrier and before the body ends.";
        }
        return "All must make the same collective calls and barriers, in the same order.";
    }
}
