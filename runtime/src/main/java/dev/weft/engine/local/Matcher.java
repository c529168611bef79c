package dev.weft.engine.local;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.Context;
import dev.weft.engine.Transfer;
import dev.weft.engine.Unreceived;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pairs receives with messages by MPI's rules. Used under the engine's mutex. */
final class Matcher {
    private static final long OVERLOAD_BYTES = 32 << 20;
    private static final long SPARE_BYTES = 4 << 20;

    private final Board board;
    private final int self;
    private final TransferQueue posted = new TransferQueue();
    private final @Nullable Arrival[] first;
    private final @Nullable Arrival[] last;
    private final ArrayDeque<Arrival> spares = new ArrayDeque<>();
    private long arrivals;
    private long heldBytes;
    private long spareBytes;

    Matcher(Board board, int self) {
        this.board = board;
        this.self = self;
        first = new Arrival[board.nodes()];
        last = new Arrival[board.nodes()];
    }

    /** While a receive is posted, its source field is the node it wants. */
    void post(Transfer receive, int node) {
        receive.source = node;
        posted.add(receive);
    }

    /** Takes the oldest posted receive that wants a message. */
    @Nullable
    Transfer takePosted(int node, int context, int tag) {
        Transfer previous = null;
        for (Transfer receive = posted.first(); receive != null; previous = receive, receive = receive.next) {
            if (matches(receive, node, context, tag)) {
                posted.remove(previous, receive);
                return receive;
            }
        }
        return null;
    }

    boolean isPosted(int node, int context, int tag) {
        Transfer receive = posted.first();
        while (receive != null && !matches(receive, node, context, tag)) {
            receive = receive.next;
        }
        return receive != null;
    }

    private static boolean matches(Transfer receive, int node, int context, int tag) {
        return receive.context == context && wants(receive.source, node) && wants(receive.tag, tag);
    }

    List<Unreceived> unreceived() {
        List<Unreceived> held = new ArrayList<>();
        for (Arrival oldest : first) {
            if (oldest != null) {
                held.add(new Unreceived(oldest.node, oldest.tag, oldest.bytes, oldest.type, oldest.signature));
            }
        }
        return held;
    }

    boolean withdraw(Transfer wanted) {
        Transfer previous = null;
        for (Transfer receive = posted.first(); receive != null; previous = receive, receive = receive.next) {
            if (receive == wanted) {
                posted.remove(previous, receive);
                return true;
            }
        }
        return false;
    }

    static boolean wants(int wanted, int actual) {
        return wanted == actual || wanted == Context.ANY;
    }

    /** Queues an arrival with room for so many bytes. The caller fills in its envelope. */
    Arrival hold(int node, long room) {
        Arrival arrival = spares.isEmpty() ? new Arrival() : spares.pop();
        spareBytes = spares.isEmpty() ? 0 : spareBytes - arrival.cost();
        if (arrival.buffer.byteSize() < room) {
            arrival.buffer = MemorySegment.ofArray(new long[Math.toIntExact((room + 7) / 8)]);
        }
        arrival.node = node;
        arrival.order = arrivals++;
        arrival.buffered = 0;
        arrival.next = null;
        Arrival previous = last[node];
        if (previous == null) {
            first[node] = arrival;
        } else {
            previous.next = arrival;
        }
        last[node] = arrival;
        heldBytes += arrival.cost();
        board.setOverloaded(self, heldBytes > OVERLOAD_BYTES);
        return arrival;
    }

    /** The oldest arrival that a receive would match. */
    @Nullable
    Arrival find(int node, int context, int tag) {
        if (heldBytes == 0) {
            return null;
        }
        if (node != Context.ANY) {
            Arrival arrival = first[node];
            while (arrival != null && !(arrival.context == context && wants(tag, arrival.tag))) {
                arrival = arrival.next;
            }
            return arrival;
        }
        Arrival oldest = null;
        for (int from = 0; from < first.length; from++) {
            Arrival arrival = find(from, context, tag);
            if (arrival != null && (oldest == null || arrival.order < oldest.order)) {
                oldest = arrival;
            }
        }
        return oldest;
    }

    void unlink(Arrival arrival) {
        Arrival previous = null;
        for (Arrival at = first[arrival.node]; at != arrival; at = previous.next) {
            previous = requireNonNull(at);
        }
        if (previous == null) {
            first[arrival.node] = arrival.next;
        } else {
            previous.next = arrival.next;
        }
        if (last[arrival.node] == arrival) {
            last[arrival.node] = previous;
        }
    }

    void recycle(Arrival arrival) {
        heldBytes -= arrival.cost();
        board.setOverloaded(self, heldBytes > OVERLOAD_BYTES);
        if (spareBytes < SPARE_BYTES) {
            spareBytes += arrival.cost();
            spares.push(arrival);
        }
    }
}
