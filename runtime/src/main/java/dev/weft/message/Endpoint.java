package dev.weft.message;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.Awaited;
import dev.weft.engine.Context;
import dev.weft.engine.ElementType;
import dev.weft.engine.Envelope;
import dev.weft.engine.SendMode;
import dev.weft.engine.Transfer;
import dev.weft.engine.Waiter;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One communicator's point-to-point messages. */
final class Endpoint {
    final Context context;
    private final Messaging node;
    private final Waiter waiter;
    private final int size;
    private final int maxTag;
    private volatile boolean closed;

    Endpoint(Messaging node, Context context) {
        this.node = node;
        this.context = context;
        waiter = node.waiter;
        size = context.size();
        maxTag = node.engine.maxTag();
    }

    void send(Span data, int to, int tag, SendMode mode) {
        if (Loan.isNeededFor(data) || to == Communicator.NULL_RANK) {
            isend(data, to, tag, mode).await();
            return;
        }
        checkDestination(to, tag);
        Transfer send = node.callers.get().send;
        context.start(data.describe(send, 0, data.count).to(to, tag, mode));
        waiter.await(send);
        send.forgetBuffer();
    }

    Status recv(Span into, int from, int tag) {
        if (Loan.isNeededFor(into) || from == Communicator.NULL_RANK) {
            return irecv(into, from, tag).await();
        }
        checkSource(from, tag);
        into.requireWritable();
        Messaging.Caller caller = node.callers.get();
        context.start(into.describe(caller.receive, 0, into.count).from(from, tag));
        return awaitReceive(caller);
    }

    Status sendrecv(Span data, int to, int sendTag, Span into, int from, int tag) {
        checkDestination(to, sendTag);
        if (Loan.isNeededFor(data)
                || Loan.isNeededFor(into)
                || to == Communicator.NULL_RANK
                || from == Communicator.NULL_RANK) {
            Request receive = irecv(into, from, tag);
            send(data, to, sendTag, SendMode.STANDARD);
            return receive.await();
        }
        checkSource(from, tag);
        into.requireWritable();
        Messaging.Caller caller = node.callers.get();
        context.start(data.describe(caller.send, 0, data.count).to(to, sendTag, SendMode.STANDARD));
        context.start(into.describe(caller.receive, 0, into.count).from(from, tag));
        waiter.await(caller.send);
        caller.send.forgetBuffer();
        return awaitReceive(caller);
    }

    private Status awaitReceive(Messaging.Caller caller) {
        waiter.await(caller.receive);
        caller.receive.forgetBuffer();
        Status status = status(caller.receive, caller.lastStatus);
        if (status != caller.lastStatus) {
            caller.lastStatus = status;
        }
        return status;
    }

    Request isend(Span data, int to, int tag, SendMode mode) {
        checkDestination(to, tag);
        if (to == Communicator.NULL_RANK) {
            return Operation.completed(waiter);
        }
        Loan loan = new Loan(data, false);
        Transfer send = loan.packed.describe(new Transfer(), 0, data.count).to(to, tag, mode);
        context.start(send);
        return new Operation(waiter, send, () -> {
            loan.end(0);
            return Status.NONE;
        });
    }

    Request ibsend(Span data, int to, int tag) {
        checkDestination(to, tag);
        if (to != Communicator.NULL_RANK) {
            waiter.await(node.background.room);
            Span copy = data.copy();
            Transfer send = copy.describe(new Transfer(), 0, copy.count).to(to, tag, SendMode.STANDARD);
            context.start(send);
            if (!send.isDone()) {
                node.background.add(send);
            }
        }
        return Operation.completed(waiter);
    }

    Request irecv(Span into, int from, int tag) {
        checkSource(from, tag);
        return from == Communicator.NULL_RANK ? Operation.completed(waiter) : irecv(into, from, tag, context::start);
    }

    private Request irecv(Span into, int from, int tag, Consumer<Transfer> start) {
        Loan loan = new Loan(into, true);
        Transfer receive = loan.packed.describe(new Transfer(), 0, into.count).from(from, tag);
        start.accept(receive);
        Supplier<Status> lastStep = () -> {
            long count = 0;
            try {
                Status status = status(receive, Status.NONE);
                count = status.count();
                return status;
            } finally {
                loan.end(count);
            }
        };
        return new Operation(waiter, receive, lastStep, () -> {
            context.cancel(receive);
            waiter.progress();
            return receive.isDone() && receive.cancelled;
        });
    }

    /** Checks a completed receive. A status equal to the last one is that one, so a steady loop allocates nothing. */
    private Status status(Transfer receive, Status last) {
        if (receive.cancelled) {
            return Status.NONE;
        }
        int source = context.sourceOf(receive);
        long count = receive.sentBytes >> receive.type.shift();
        if (receive.sentBytes > receive.bytes
                || count << receive.type.shift() != receive.sentBytes
                || (receive.sentType != receive.type && receive.sentType != null && receive.sentBytes > 0)) {
            throw new MessageException("rank " + source + " sent " + describeSent(receive) + " with tag "
                    + receive.sentTag + ", but the receive on rank " + context.rank() + " has room for "
                    + describe(receive.bytes, receive.type) + ". Receive into the same type, with room for them all.");
        }
        return source == last.source() && receive.sentTag == last.tag() && count == last.count()
                ? last
                : new Status(source, receive.sentTag, count);
    }

    static String describeSent(Transfer receive) {
        if (receive.sentBytes == Transfer.UNKNOWN_EXCESS) {
            return "more than " + describe(receive.bytes, receive.type);
        }
        ElementType type = receive.sentType == null ? receive.type : receive.sentType;
        return describe(receive.sentBytes, receive.sentBytes % (1 << type.shift()) == 0 ? type : ElementType.BYTE);
    }

    static String describe(long bytes, ElementType type) {
        long count = bytes >> type.shift();
        return count + " " + type + (count == 1 ? "" : "s");
    }

    /** Returns null only if it does not wait and no message is there. */
    @Nullable
    Message probe(int from, int tag, boolean claims, boolean waits) {
        checkSource(from, tag);
        if (from == Communicator.NULL_RANK) {
            return new Message(Status.NONE, _ -> Operation.completed(waiter));
        }
        Probe probe = new Probe(from, tag, claims);
        if (waits) {
            waiter.await(probe);
        } else if (!probe.isDone()) {
            waiter.poll();
        }
        if (!probe.isDone()) {
            return null;
        }
        Envelope found = requireNonNull(probe.found);
        return new Message(
                new Status(found.source(), found.tag(), found.bytes()),
                into -> irecv(into, found.source(), found.tag(), receive -> context.start(receive, found)));
    }

    private final class Probe implements Awaited {
        private final int from;
        private final int tag;
        private final boolean claims;
        private @Nullable Envelope found;

        Probe(int from, int tag, boolean claims) {
            this.from = from;
            this.tag = tag;
            this.claims = claims;
        }

        @Override
        public boolean isDone() {
            if (found == null) {
                found = context.probe(from, tag, claims);
            }
            return found != null;
        }

        @Override
        public String describe() {
            return new Transfer().from(from, tag).describe();
        }
    }

    private void checkDestination(int to, int tag) {
        checkOpen();
        if (to != Communicator.NULL_RANK) {
            checkRank(to, "destination");
        }
        checkTag(tag);
    }

    private void checkSource(int from, int tag) {
        checkOpen();
        if (from != Communicator.NULL_RANK && from != Communicator.ANY_SOURCE) {
            checkRank(from, "source");
        }
        checkTag(tag == Communicator.ANY_TAG ? 0 : tag);
    }

    void checkRank(int rank, String role) {
        if (rank < 0 || rank >= size) {
            throw new IllegalArgumentException(
                    role + " " + rank + " is no rank of this communicator, which has ranks 0 to " + (size - 1));
        }
    }

    private void checkTag(int tag) {
        if (tag < 0 || tag > maxTag) {
            throw new IllegalArgumentException("tag " + tag + " is outside 0 to " + maxTag);
        }
    }

    void checkOpen() {
        if (closed) {
            throw new IllegalStateException("this communicator of " + size + " ranks is closed");
        }
    }

    /** Returns whether it was open. */
    synchronized boolean close() {
        boolean wasOpen = !closed;
        closed = true;
        return wasOpen;
    }
}
