package dev.weft.message;

import dev.weft.engine.Envelope;
import dev.weft.engine.SendMode;
import dev.weft.engine.Transfer;
import dev.weft.trace.EventKind;
import org.jspecify.annotations.Nullable;

/** A send or a receive as a request. Starting it again allocates nothing. */
final class Posting extends Operation implements PersistentRequest {
    enum Kind {
        STANDARD,
        SYNCHRONOUS,
        READY,
        BUFFERED,
        RECEIVE
    }

    private final Endpoint endpoint;
    private final Span span;
    private final Kind kind;
    private final int peer;
    private final int tag;
    private final Transfer transfer = new Transfer();
    private @Nullable Loan loan;
    private Status lastStatus = Status.NONE;
    private boolean messageCameFirst;

    Posting(Endpoint endpoint, Span span, Kind kind, int peer, int tag) {
        super(endpoint.node);
        this.endpoint = endpoint;
        this.span = span;
        this.kind = kind;
        this.peer = peer;
        this.tag = tag;
        if (kind == Kind.RECEIVE) {
            endpoint.checkSource(peer, tag);
            span.requireWritable();
        } else {
            endpoint.checkDestination(peer, tag);
        }
    }

    @Override
    public void start() {
        if (isActive()) {
            throw new IllegalStateException(describe() + " is still active: await it before starting it again");
        }
        endpoint.checkOpen();
        start(node.check, null);
    }

    /** With {@code watched}, a change to the buffer before the request completes is an error. */
    Posting start(boolean watched, @Nullable Envelope claimed) {
        span.requireAlive();
        if (kind == Kind.BUFFERED && peer != Communicator.NULL_RANK) {
            node.waiter.await(node.background.room);
            Transfer send = new Transfer();
            send(span.copy(), send);
            node.background.add(send);
        } else if (peer != Communicator.NULL_RANK) {
            loan = watched || Loan.isNeededFor(span)
                    ? new Loan(span, kind != Kind.RECEIVE, kind == Kind.RECEIVE, watched)
                    : null;
            Span packed = loan == null ? span : loan.packed;
            if (kind == Kind.RECEIVE) {
                receive(packed, claimed);
            } else {
                send(packed, transfer);
            }
        }
        activate();
        return this;
    }

    private void send(Span packed, Transfer send) {
        long start = node.tracer.begin();
        SendMode mode = switch (kind) {
            case SYNCHRONOUS -> SendMode.SYNCHRONOUS;
            case READY -> node.check ? SendMode.STANDARD : SendMode.READY;
            case STANDARD -> node.check ? SendMode.SYNCHRONOUS : SendMode.STANDARD;
            default -> SendMode.STANDARD;
        };
        if (node.check) {
            send.signature = kind == Kind.READY ? Signature.READY_SEND : 0;
        }
        endpoint.context.start(packed.describe(send, 0, packed.count).to(peer, tag, mode));
        endpoint.noteSent(start, send);
    }

    private void receive(Span packed, @Nullable Envelope claimed) {
        if (node.check) {
            messageCameFirst = claimed != null || endpoint.hasArrived(peer, tag);
        }
        packed.describe(transfer, 0, packed.count).from(peer, tag);
        if (claimed == null) {
            endpoint.context.start(transfer);
        } else {
            endpoint.context.start(transfer, claimed);
        }
    }

    @Override
    public boolean isDone() {
        return transfer.isDone();
    }

    @Override
    Status finish(long start) {
        long count = 0;
        try {
            if (kind != Kind.RECEIVE || peer == Communicator.NULL_RANK || transfer.cancelled) {
                node.tracer.slice(EventKind.WAIT, start, "await");
                return Status.NONE;
            }
            lastStatus = endpoint.status(start, transfer, lastStatus);
            count = lastStatus.count();
            if (messageCameFirst && transfer.sentSignature == Signature.READY_SEND) {
                throw new MessageException("rank " + lastStatus.source() + " made a ready send with tag "
                        + lastStatus.tag() + " before rank " + endpoint.context.rank()
                        + " had posted its receive. Post the receive first and tell the sender so, or use send.");
            }
            return lastStatus;
        } finally {
            if (loan != null) {
                loan.end(count);
            }
        }
    }

    @Override
    public boolean cancel() {
        if (kind != Kind.RECEIVE || peer == Communicator.NULL_RANK) {
            return false;
        }
        endpoint.context.cancel(transfer);
        // MPI tells whether it was withdrawn only once it is complete.
        node.waiter.await(this);
        return transfer.cancelled;
    }

    @Override
    public String describe() {
        if (node.check && kind == Kind.STANDARD) {
            return "a send to rank " + peer + " with tag " + tag
                    + ", which is not buffered under --check (without it, the program hangs once the message is large; use sendrecv, or post the receive first)";
        }
        return transfer.describe();
    }
}
