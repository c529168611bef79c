package dev.weft.message;

import dev.weft.engine.Awaited;
import dev.weft.trace.EventKind;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A request: work that completes in the background, and a last step on the thread that sees it complete. */
abstract sealed class Operation implements Request, Awaited permits Posting, Operation.Composed {
    final Messaging node;

    private Status status = Status.NONE;
    private @Nullable RuntimeException failure;
    private boolean active;

    Operation(Messaging node) {
        this.node = node;
    }

    static Request of(Messaging node, Awaited work, Runnable lastStep) {
        return new Composed(node, work, lastStep);
    }

    /** One request that is complete when all of several are. */
    static Request allOf(Messaging node, List<Request> parts) {
        return of(
                node,
                new Several(parts.stream().map(Operation.class::cast).toList(), true),
                () -> parts.forEach(Request::await));
    }

    /** The last step. It is given the time at which the call that found the work complete began. */
    abstract Status finish(long start);

    final synchronized void activate() {
        failure = null;
        active = true;
    }

    final synchronized boolean isActive() {
        return active;
    }

    @Override
    public final Status await() {
        long start = node.tracer.begin();
        node.waiter.await(this);
        return report(start);
    }

    @Override
    public final boolean test() {
        if (!isDone()) {
            node.waiter.poll();
            if (!isDone()) {
                return false;
            }
        }
        report(node.tracer.begin());
        return true;
    }

    private synchronized Status report(long start) {
        if (active) {
            active = false;
            try {
                status = finish(start);
            } catch (RuntimeException failed) {
                failure = failed;
            }
        }
        if (failure != null) {
            throw failure;
        }
        return status;
    }

    static boolean testAll(Request[] requests) {
        List<Operation> all = Arrays.stream(requests).map(Operation.class::cast).toList();
        if (!all.isEmpty()) {
            all.getFirst().node.waiter.poll();
        }
        if (!all.stream().allMatch(Operation::isDone)) {
            return false;
        }
        all.forEach(Operation::await);
        return true;
    }

    /** Reports at most so many of the active requests that are complete, and returns their indices. */
    static int[] collect(@Nullable Request[] requests, int most, boolean waits) {
        Map<Integer, Operation> active = new LinkedHashMap<>();
        for (int index = 0; index < requests.length; index++) {
            if (requests[index] instanceof Operation operation && operation.isActive()) {
                active.put(index, operation);
            }
        }
        if (active.isEmpty()) {
            return new int[0];
        }
        Several any = new Several(List.copyOf(active.values()), false);
        Messaging node = any.operations.getFirst().node;
        long start = node.tracer.begin();
        if (waits) {
            node.waiter.await(any);
        } else {
            node.waiter.poll();
        }
        active.values().removeIf(operation -> !operation.isDone());
        active.values().stream().limit(most).forEach(operation -> operation.report(start));
        return active.keySet().stream().limit(most).mapToInt(index -> index).toArray();
    }

    /** A request for work other than one message. */
    static final class Composed extends Operation {
        private final Awaited work;
        private final Runnable lastStep;

        private Composed(Messaging node, Awaited work, Runnable lastStep) {
            super(node);
            this.work = work;
            this.lastStep = lastStep;
            activate();
        }

        @Override
        public boolean isDone() {
            return work.isDone();
        }

        @Override
        Status finish(long start) {
            node.tracer.slice(EventKind.WAIT, start, "await");
            lastStep.run();
            return Status.NONE;
        }

        @Override
        public boolean cancel() {
            return false;
        }

        @Override
        public String describe() {
            return work.describe();
        }
    }

    private record Several(List<Operation> operations, boolean needsAll) implements Awaited {
        @Override
        public boolean isDone() {
            for (int i = 0; i < operations.size(); i++) {
                if (operations.get(i).isDone() != needsAll) {
                    return !needsAll;
                }
            }
            return needsAll;
        }

        @Override
        public String describe() {
            return operations.stream()
                    .filter(each -> !each.isDone())
                    .limit(4)
                    .map(Operation::describe)
                    .collect(Collectors.joining(needsAll ? " and " : " or "));
        }
    }
}
