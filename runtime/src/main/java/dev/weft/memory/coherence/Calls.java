package dev.weft.memory.coherence;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Requests between nodes with at most one answer, for all that is not page traffic. */
public final class Calls {
    public static final byte[] NO_BYTES = {};

    private static final int NO_ANSWER = -1;

    /** What a node offers the others. */
    public enum Service {
        ALLOCATE,
        CLOSE,
        STATS,
        PING,
        RACE_CHECK,
        LOCK_HELD,
        LOCK_SIGNAL,
        LOOP_CHUNK,
        THREAD_MESSAGE,
        TASK_OFFER,
        TASK_STEAL,
        TASK_RESULT
    }

    @FunctionalInterface
    public interface Answer {
        void give(long value, byte[] blob);
    }

    /** Runs under the node's mutex, and never waits. It may keep the answer and give it later. */
    @FunctionalInterface
    public interface Handler {
        void handle(int from, long value, byte[] blob, Answer answer);
    }

    private static final Answer IGNORED = (_, _) -> {};

    private final int self;
    private final int nodes;
    private final Outbox outbox;
    private final @Nullable Handler[] handlers = new Handler[Service.values().length];
    private final Map<Integer, Answer> awaited = new HashMap<>();
    private int lastToken;

    Calls(int self, int nodes, Outbox outbox) {
        this.self = self;
        this.nodes = nodes;
        this.outbox = outbox;
        serve(Service.PING, (_, _, _, answer) -> answer.give(0, NO_BYTES));
    }

    public void serve(Service service, Handler handler) {
        handlers[service.ordinal()] = handler;
    }

    public void tell(int node, Service service, long value, byte[] blob) {
        ask(node, service, value, blob, IGNORED);
    }

    /** As {@link #tell}, for something that the node will come looking for, so that it need not be disturbed. */
    public void post(int node, Service service, long value, byte[] blob) {
        if (node == self) {
            tell(node, service, value, blob);
        } else {
            outbox.add(node, Kind.POST, service.ordinal(), NO_ANSWER, value, blob);
        }
    }

    public void ask(int node, Service service, long value, byte[] blob, Answer answer) {
        if (node == self) {
            requireNonNull(handlers[service.ordinal()]).handle(self, value, blob, answer);
        } else {
            outbox.add(node, Kind.CALL, service.ordinal(), answer == IGNORED ? NO_ANSWER : expect(answer), value, blob);
        }
    }

    /** Asks every node, this one included, and continues with their answers' values. */
    public void askAll(Service service, long value, byte[] blob, Consumer<long[]> then) {
        long[] values = new long[nodes];
        int[] missing = {nodes};
        for (int node = 0; node < nodes; node++) {
            int from = node;
            ask(node, service, value, blob, (answer, _) -> {
                values[from] = answer;
                if (--missing[0] == 0) {
                    then.accept(values);
                }
            });
        }
    }

    int expect(Answer answer) {
        lastToken = (lastToken + 1) & Integer.MAX_VALUE;
        awaited.put(lastToken, answer);
        return lastToken;
    }

    Answer answerTo(int node, int token) {
        return token == NO_ANSWER ? IGNORED : (value, blob) -> outbox.add(node, Kind.REPLY, 0, token, value, blob);
    }

    void onCall(int from, int service, int token, long value, byte[] blob) {
        requireNonNull(handlers[service]).handle(from, value, blob, answerTo(from, token));
    }

    void onReply(int token, long value, byte[] blob) {
        requireNonNull(awaited.remove(token)).give(value, blob);
    }
}
