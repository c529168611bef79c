package dev.weft.message;

import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A message that a matched probe has claimed: only this handle can receive it, once. */
public final class Message {
    private final Status status;
    private final AtomicReference<@Nullable Function<Span, Request>> receiver;

    Message(Status status, Function<Span, Request> receiver) {
        this.status = status;
        this.receiver = new AtomicReference<>(receiver);
    }

    /** The count is in bytes. */
    public Status status() {
        return status;
    }

    public Status recv(Span into) {
        return irecv(into).await();
    }

    public Request irecv(Span into) {
        Function<Span, Request> receive = receiver.getAndSet(null);
        if (receive == null) {
            throw new IllegalStateException("the message " + status + " has already been received");
        }
        return receive.apply(into);
    }
}
