package dev.weft.message;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.Awaited;
import dev.weft.engine.Context;
import dev.weft.engine.ElementType;
import dev.weft.engine.Envelope;
import dev.weft.engine.SendMode;
import dev.weft.engine.Transfer;
import dev.weft.engine.Waiter;
import dev.weft.trace.EventKind;
import dev.weft.trace.Tracer;
import org.jspecify.annotations.Nullable;

/** One communicator's point-to-point messages. */
final class Endpoint {
    final Context context;
    final Messaging node;

    private final Waiter waiter;
    private final Tracer tracer;
    private final int size;
    private final int maxTag;
    private volatile boolean closed;
    private Messaging.@Nullable Caller firstCaller;

    Endpoint(Messaging node, Context context) {
        this.node = node;
        this.context = context;
        waiter = node.waiter;
        tracer = node.tracer;
        size = context.size();
        maxTag = node.engine.maxTag();
    }

    /** Whether a blocking call can do without a request, and use its thread's own transfers. */
    private boolean isPlain(Span span, int peer) {
        return !Loan.isNeededFor(span) && peer != Communicator.NULL_RANK && !node.check;
    }

    void send(Span data, Posting.Kind kind, int to, int tag) {
        if (kind != Posting.Kind.STANDARD || !isPlain(data, to)) {
            new Posting(this, data, kind, to, tag).start(false, null).await();
            return;
        }
        checkDestination(to, tag);
        data.requireAlive();
        long start = tracer.begin();
        Transfer send = caller().send;
        context.start(data.describe(send, 0, data.count).to(to, tag, SendMode.STANDARD));
        await(send);
        noteSent(start, send);
    }

    Status recv(Span into, int from, int tag) {
        if (!isPlain(into, from)) {
            return new Posting(this, into, Posting.Kind.RECEIVE, from, tag)
                    .start(false, null)
                    .await();
        }
        checkReceive(into, from, tag);
        long start = tracer.begin();
        Messaging.Caller caller = caller();
        context.start(into.describe(caller.receive, 0, into.count).from(from, tag));
        return awaitReceive(start, caller);
    }

    Status sendrecv(Span data, int to, int sendTag, Span into, int from, int tag) {
        checkDestination(to, sendTag);
        data.requireAlive();
        if (!isPlain(data, to) || !isPlain(into, from)) {
            Posting receive = new Posting(this, into, Posting.Kind.RECEIVE, from, tag);
            Posting send = new Posting(this, data, Posting.Kind.STANDARD, to, sendTag).start(false, null);
            receive.start(false, null);
            send.await();
            return receive.await();
        }
        checkReceive(into, from, tag);
        long start = tracer.begin();
        Messaging.Caller caller = caller();
        context.start(
                data.describe(caller.send, 0, data.count).to(to, sendTag, SendMode.STANDARD),
                into.describe(caller.receive, 0, into.count).from(from, tag));
        noteSent(start, caller.send);
        long sent = tracer.begin();
        await(caller.send);
        return awaitReceive(sent, caller);
    }

    /** Usually one thread makes all the calls, and it is spared the look-up. */
    private Messaging.Caller caller() {
        Messaging.Caller known = firstCaller;
        if (known != null && known.thread == Thread.currentThread().threadId()) {
            return known;
        }
        Messaging.Caller caller = node.callers.get();
        if (known == null) {
            firstCaller = caller;
        }
        return caller;
    }

    private void await(Transfer transfer) {
        if (!transfer.isDone()) {
            waiter.await(transfer);
        }
        transfer.forgetBuffer();
    }

    private Status awaitReceive(long start, Messaging.Caller caller) {
        await(caller.receive);
        Status status = status(start, caller.receive, caller.lastStatus);
        if (status != caller.lastStatus) {
            caller.lastStatus = status;
        }
        return status;
    }

    Request start(Span span, Posting.Kind kind, int peer, int tag) {
        return new Posting(this, span, kind, peer, tag).start(node.check, null);
    }

    void noteSent(long start, Transfer send) {
        int to = context.node(send.peer);
        node.sites.note(CallSites.keyOfSend(to, send.tag));
        if (tracer.isOn()) {
            tracer.sent(start, to, send.tag, send.bytes);
        }
    }

    /** Checks a completed receive. A status equal to the last one is that one, so a steady loop allocates nothing. */
    Status status(long start, Transfer receive, Status last) {
        int source = context.sourceOf(receive);
        if (tracer.isOn()) {
            tracer.received(start, context.node(source), receive.sentTag, receive.sentBytes);
        }
        long count = receive.sentBytes >> receive.type.shift();
        if (receive.sentBytes > receive.bytes
                || count << receive.type.shift() != receive.sentBytes
                || (receive.sentType != receive.type && receive.sentType != null && receive.sentBytes > 0)) {
            throw misfit(receive, source);
        }
        return source == last.source() && receive.sentTag == last.tag() && count == last.count()
                ? last
                : new Status(source, receive.sentTag, count);
    }

    private MessageException misfit(Transfer receive, int source) {
        return new MessageException("rank " + source + " sent " + describeSent(receive) + " with tag "
                + receive.sentTag + ", but the receive on rank " + context.rank() + " has room for "
                + describe(receive.bytes, receive.type) + ". Receive into the same type, with room for them all.");
    }

    /** Whether a message for a receive is already here, as far as the engine can tell without waiting. */
    boolean hasArrived(int from, int tag) {
        // A library's probe that finds nothing drives it, and only the next one sees what that brought in.
        for (int look = 0; look < 2; look++) {
            waiter.progress();
            if (context.probe(from, tag, false) != null) {
                return true;
            }
        }
        return false;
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
            return new Message(Status.NONE, into -> start(into, Posting.Kind.RECEIVE, from, tag));
        }
        Probe probe = new Probe(from, tag, claims);
        if (waits) {
            long start = tracer.begin();
            waiter.await(probe);
            tracer.slice(EventKind.WAIT, start, "probe");
        } else if (!probe.isDone()) {
            waiter.poll();
        }
        if (!probe.isDone()) {
            return null;
        }
        Envelope found = requireNonNull(probe.found);
        return new Message(
                new Status(found.source(), found.tag(), found.bytes()),
                into -> new Posting(this, into, Posting.Kind.RECEIVE, found.source(), found.tag())
                        .start(node.check, found));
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

    private void checkReceive(Span into, int from, int tag) {
        checkSource(from, tag);
        into.requireAlive();
        into.requireWritable();
    }

    void checkDestination(int to, int tag) {
        checkOpen();
        if (to != Communicator.NULL_RANK) {
            checkRank(to, size, "destination");
        }
        checkTag(tag);
    }

    void checkSource(int from, int tag) {
        checkOpen();
        if (from != Communicator.NULL_RANK && from != Communicator.ANY_SOURCE) {
            checkRank(from, size, "source");
        }
        checkTag(tag == Communicator.ANY_TAG ? 0 : tag);
    }

    static void checkRank(int rank, int size, String role) {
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
