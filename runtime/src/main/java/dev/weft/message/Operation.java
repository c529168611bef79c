package dev.weft.message;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.Awaited;
import dev.weft.engine.Waiter;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A request: work that completes in the background, and a last step on the thread that sees it complete. */
final class Operation implements Request {
    private final Waiter waiter;
    private final Awaited work;
    private final Supplier<Status> lastStep;
    private final BooleanSupplier withdrawal;
    private @Nullable Status status;
    private @Nullable RuntimeException failure;
    private volatile boolean reported;

    Operation(Waiter waiter, Awaited work, Supplier<Status> lastStep, BooleanSupplier withdrawal) {
        this.waiter = waiter;
        this.work = work;
        this.lastStep = lastStep;
        this.withdrawal = withdrawal;
    }

    Operation(Waiter waiter, Awaited work, Supplier<Status> lastStep) {
        this(waiter, work, lastStep, () -> false);
    }

    static Operation completed(Waiter waiter) {
        return new Operation(waiter, () -> true, () -> Status.NONE);
    }

    @Override
    public Status await() {
        waiter.await(work);
        return report();
    }

    @Override
    public boolean test() {
        if (!work.isDone()) {
            waiter.poll();
            if (!work.isDone()) {
                return false;
            }
        }
        report();
        return true;
    }

    @Override
    public boolean cancel() {
        return withdrawal.getAsBoolean();
    }

    private synchronized Status report() {
        if (!reported) {
            reported = true;
            try {
                status = lastStep.get();
            } catch (RuntimeException failed) {
                failure = failed;
            }
        }
        if (failure != null) {
            throw failure;
        }
        return requireNonNull(status);
    }

    static boolean testAll(Request[] requests) {
        List<Operation> all = Arrays.stream(requests).map(Operation.class::cast).toList();
        if (!all.isEmpty()) {
            all.getFirst().waiter.poll();
        }
        if (!all.stream().allMatch(operation -> operation.work.isDone())) {
            return false;
        }
        all.forEach(Operation::report);
        return true;
    }

    /** Reports at most so many of the active requests that are complete, and returns their indices. */
    static int[] collect(@Nullable Request[] requests, int most, boolean waits) {
        Map<Integer, Operation> active = new LinkedHashMap<>();
        for (int index = 0; index < requests.length; index++) {
            if (requests[index] instanceof Operation operation && !operation.reported) {
                active.put(index, operation);
            }
        }
        if (active.isEmpty()) {
            return new int[0];
        }
        AnyOf any = new AnyOf(List.copyOf(active.values()));
        if (waits) {
            any.operations.getFirst().waiter.await(any);
        } else {
            any.operations.getFirst().waiter.poll();
        }
        active.values().removeIf(operation -> !operation.work.isDone());
        active.values().stream().limit(most).forEach(Operation::report);
        return active.keySet().stream().limit(most).mapToInt(index -> index).toArray();
    }

    private record AnyOf(List<Operation> operations) implements Awaited {
        @Override
        public boolean isDone() {
            for (Operation operation : operations) {
                if (operation.work.isDone()) {
                    return true;
                }
            }
            return false;
        }

        @Override
        public String describe() {
            return operations.stream()
                    .limit(4)
                    .map(each -> each.work.describe())
                    .collect(Collectors.joining(" or "));
        }
    }
}
