package dev.weft.message;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An operation under way. It holds its buffer, which the program must leave alone until it has seen it complete.
 *
 * <p>The methods on several requests follow MPI: a request is active until some call has reported its completion,
 * and "any" and "some" pass over requests that are null or no longer active.
 */
public sealed interface Request permits Operation, PersistentRequest {
    /** Waits for completion. It may be repeated, also after {@link #test}. */
    Status await();

    /** Drives progress once, and returns whether the operation is complete. */
    boolean test();

    /**
     * Withdraws a receive that no message has matched, and returns whether it did. If one has, it waits for that
     * message. Nothing but a receive can be withdrawn.
     */
    boolean cancel();

    static List<Status> awaitAll(Request... requests) {
        return Arrays.stream(requests).map(Request::await).toList();
    }

    static boolean testAll(Request... requests) {
        return Operation.testAll(requests);
    }

    /** The index of a request that completed, or -1 if none is active. */
    static int awaitAny(@Nullable Request... requests) {
        return first(Operation.collect(requests, 1, true));
    }

    /** The index of a request that completed, or -1 if none did. */
    static int testAny(@Nullable Request... requests) {
        return first(Operation.collect(requests, 1, false));
    }

    /** The indices of the requests that completed: at least one, unless none is active. */
    static int[] awaitSome(@Nullable Request... requests) {
        return Operation.collect(requests, requests.length, true);
    }

    static int[] testSome(@Nullable Request... requests) {
        return Operation.collect(requests, requests.length, false);
    }

    private static int first(int[] indices) {
        return indices.length == 0 ? -1 : indices[0];
    }
}
