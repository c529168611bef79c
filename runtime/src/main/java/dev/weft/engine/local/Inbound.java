package dev.weft.engine.local;

import static dev.weft.engine.Native.MEMORY;

import dev.weft.engine.Bell;
import dev.weft.engine.ElementType;
import dev.weft.engine.Transfer;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Reads one peer's frames. Used under the engine's mutex, apart from {@link #hasFrame}. */
final class Inbound {
    private static final int LOOKS = 2000;

    private final int peer;
    private final Ring ring;
    private final Bell peerBell;
    private final Outbound back;
    private final Matcher matcher;
    private final ArrayDeque<Transfer> accepted = new ArrayDeque<>();
    private long offers;
    // The message under way goes to one of these.
    private @Nullable Transfer receiving;
    private @Nullable Arrival holding;

    Inbound(Board board, int self, int peer, Outbound back, Matcher matcher) {
        this.peer = peer;
        this.back = back;
        this.matcher = matcher;
        ring = board.ring(peer, self);
        peerBell = board.bell(peer);
    }

    boolean hasFrame() {
        return ring.hasFrame();
    }

    boolean isPeerStuck() {
        return ring.isWriterStuck();
    }

    /**
     * Completes a receive from the next frame, if that is a whole message which no earlier receive wants. If it
     * lingers, it watches the ring for about a microsecond, which is as long as a prompt answer takes.
     */
    boolean takeDirectly(Transfer receive, boolean lingers) {
        if (!ring.awaitFrame(lingers ? LOOKS : 1)) {
            return false;
        }
        long length = ring.length();
        int tag = ring.tag();
        if (ring.kind() != Frame.EAGER
                || ring.context() != receive.context
                || !Matcher.wants(receive.tag, tag)
                || ring.chunk(length, 0) != length
                || matcher.isPosted(peer, receive.context, tag)) {
            return false;
        }
        match(receive, tag, ElementType.at(ring.type()), length, ring.signature());
        receive.write(0, ring.payload((int) length), length);
        ring.consume();
        receive.complete();
        peerBell.ring();
        return true;
    }

    /** Stops once a receive completes: the next message is better left in the ring until its receive is posted. */
    void drain() {
        boolean completed = false;
        for (int frames = 0; !completed && frames < 64 && ring.hasFrame(); frames++) {
            switch (ring.kind()) {
                case Frame.EAGER -> {
                    open(Arrival.NO_OFFER);
                    completed = readChunk();
                }
                case Frame.OFFER -> open(offers++);
                case Frame.ACCEPT -> back.accepted(ring.length());
                default -> completed = readChunk();
            }
            ring.consume();
        }
        peerBell.ring(); // it may be waiting for room
    }

    private void open(long offer) {
        boolean eager = offer == Arrival.NO_OFFER;
        Transfer receive = matcher.takePosted(peer, ring.context(), ring.tag());
        if (receive != null) {
            match(receive, ring.tag(), ElementType.at(ring.type()), ring.length(), ring.signature());
            if (eager) {
                receiving = receive;
            } else {
                accept(receive, offer);
            }
            return;
        }
        Arrival arrival = matcher.hold(peer, eager ? ring.length() : 0);
        arrival.context = ring.context();
        arrival.tag = ring.tag();
        arrival.type = ElementType.at(ring.type());
        arrival.bytes = ring.length();
        arrival.signature = ring.signature();
        arrival.offer = offer;
        holding = eager ? arrival : null;
    }

    private void match(Transfer receive, int tag, ElementType type, long bytes, long signature) {
        receive.source = peer;
        receive.sentTag = tag;
        receive.sentType = type;
        receive.sentBytes = bytes;
        receive.sentSignature = signature;
    }

    private void accept(Transfer receive, long offer) {
        receive.handle = offer;
        accepted.add(receive);
        back.accept(receive);
    }

    private boolean readChunk() {
        Arrival arrival = holding;
        if (arrival != null) {
            int bytes = ring.chunk(arrival.bytes, arrival.buffered);
            MemorySegment.copy(MEMORY, ring.payload(bytes), arrival.buffer, arrival.buffered, bytes);
            arrival.buffered += bytes;
            holding = arrival.buffered < arrival.bytes ? arrival : null;
            return false;
        }
        Transfer receive = receiving != null ? receiving : accepted.remove();
        int bytes = ring.chunk(receive.sentBytes, receive.moved);
        receive.write(receive.moved, ring.payload(bytes), bytes);
        receive.moved += bytes;
        return continueOrComplete(receive);
    }

    private boolean continueOrComplete(Transfer receive) {
        if (receive.moved < receive.sentBytes) {
            receiving = receive;
            return false;
        }
        receiving = null;
        receive.complete();
        return true;
    }

    /** Gives a receive a message that came early, whole or in part. */
    void deliver(Arrival arrival, Transfer receive) {
        match(receive, arrival.tag, arrival.type, arrival.bytes, arrival.signature);
        if (arrival.offer != Arrival.NO_OFFER) {
            accept(receive, arrival.offer);
        } else {
            receive.write(arrival.buffer, arrival.buffered);
            receive.moved = arrival.buffered;
            if (holding == arrival) {
                holding = null;
                receiving = receive;
            } else {
                receive.complete();
            }
        }
        matcher.recycle(arrival);
    }
}
