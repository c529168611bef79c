package dev.weft.engine.local;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.Bell;
import dev.weft.engine.SendMode;
import dev.weft.engine.Transfer;
import java.util.ArrayDeque;

/** This node's sends to one peer, in order. Used under the engine's mutex. */
final class Outbound {
    private static final int EAGER_BYTES = 128 << 10;

    private final Board board;
    private final int peer;
    private final Ring ring;
    private final Bell bell;
    private final TransferQueue queued = new TransferQueue();
    private final TransferQueue offered = new TransferQueue();
    private final ArrayDeque<Transfer> accepts = new ArrayDeque<>();
    private long offers;

    Outbound(Board board, int self, int peer) {
        this.board = board;
        this.peer = peer;
        ring = board.ring(self, peer);
        bell = board.bell(peer);
    }

    /** Returns false if it has to wait its turn, in the backlog. */
    boolean send(Transfer send) {
        boolean eager = send.mode == SendMode.READY
                || (send.mode == SendMode.STANDARD && send.bytes <= EAGER_BYTES && !board.isOverloaded(peer));
        if (eager
                && queued.first() == null
                && ring.chunk(send.bytes, 0) == send.bytes
                && writeFrame(send, Frame.EAGER, (int) send.bytes)) {
            send.complete();
            return true;
        }
        send.stage = eager ? Frame.EAGER : Frame.OFFER;
        if (queued.first() == null && write(send)) {
            written(send);
            return true;
        }
        queued.add(send);
        return false;
    }

    /** Tells the peer that a receive, whose handle is the offer's number, has matched. */
    void accept(Transfer receive) {
        accepts.add(receive);
        flush();
    }

    /** The peer has matched one of this node's offers. */
    void accepted(long offer) {
        Transfer previous = null;
        Transfer send = requireNonNull(offered.first());
        while (send.handle != offer) {
            previous = send;
            send = requireNonNull(send.next);
        }
        offered.remove(previous, send);
        send.stage = Frame.CHUNK;
        queued.add(send);
    }

    boolean hasBacklog() {
        return queued.first() != null || !accepts.isEmpty();
    }

    /** Writes what fits, and returns whether anything did. */
    boolean flush() {
        boolean moved = false;
        // An ACCEPT carries no chunk, so it may pass between a message's chunks.
        while (!accepts.isEmpty() && ring.claim(0) != 0) {
            ring.publish(Frame.ACCEPT, 0, 0, 0, accepts.remove().handle, 0);
            bell.ring();
            moved = true;
        }
        for (Transfer send = queued.first(); send != null; send = queued.first()) {
            long before = send.moved;
            if (!write(send)) {
                return moved || send.moved != before;
            }
            queued.remove(null, send);
            written(send);
            moved = true;
        }
        return moved;
    }

    private boolean write(Transfer send) {
        do {
            int bytes = send.stage == Frame.OFFER ? 0 : ring.chunk(send.bytes, send.moved);
            if (!writeFrame(send, send.stage, bytes)) {
                return false;
            }
            if (send.stage == Frame.OFFER) {
                return true;
            }
            send.stage = Frame.CHUNK;
            send.moved += bytes;
        } while (send.moved < send.bytes);
        return true;
    }

    private boolean writeFrame(Transfer send, int kind, int bytes) {
        long payload = ring.claim(bytes);
        if (payload == 0) {
            return false;
        }
        send.read(send.moved, payload, bytes);
        ring.publish(kind, send.type.ordinal(), send.context, send.tag, send.bytes, send.signature);
        bell.ring();
        return true;
    }

    private void written(Transfer send) {
        if (send.stage == Frame.OFFER) {
            send.handle = offers++;
            offered.add(send);
        } else {
            send.complete();
        }
    }
}
