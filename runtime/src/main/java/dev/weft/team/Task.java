package dev.weft.team;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A spawned task. */
public final class Task<T> {
    final TaskPool pool;
    final long number;
    final TaskBody<T> body;
    /** Null if the body captures nothing that could change, so that it is packed only if it is stolen. */
    final @Nullable Parcel parcel;
    /** Whether a failure is kept for whoever asks for the result, instead of ending the job. */
    final boolean keepsFailure;

    private @Nullable Throwable failure;

    private @Nullable Object value;
    private volatile byte @Nullable [] packedOutcome;
    private volatile boolean done;

    Task(TaskPool pool, long number, TaskBody<T> body, @Nullable Parcel parcel, boolean keepsFailure) {
        this.pool = pool;
        this.number = number;
        this.body = body;
        this.parcel = parcel;
        this.keepsFailure = keepsFailure;
    }

    /** What a task sends home in place of a value. */
    record Failure(Throwable cause) implements Serializable {}

    public boolean isDone() {
        return done;
    }

    /** Waits for the task, running tasks meanwhile, and returns its result. Its writes are visible afterwards. */
    public T join() {
        pool.await(this);
        return result();
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // null only if the body returned null
    T result() {
        unpackOutcome();
        return (T) value;
    }

    @Nullable
    Throwable failure() {
        unpackOutcome();
        return failure;
    }

    private void unpackOutcome() {
        byte[] packed = packedOutcome;
        if (packed != null) {
            accept(pool.shipping.unpack(packed));
            packedOutcome = null;
        }
    }

    private void accept(@Nullable Object outcome) {
        if (outcome instanceof Failure(Throwable cause)) {
            failure = cause;
        } else {
            value = outcome;
        }
    }

    void complete(@Nullable Object outcome) {
        accept(outcome);
        done = true;
    }

    void completeRemotely(byte[] outcome) {
        packedOutcome = outcome;
        done = true;
    }
}
