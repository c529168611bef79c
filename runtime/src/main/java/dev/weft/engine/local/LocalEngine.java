package dev.weft.engine.local;

import dev.weft.engine.Bell;
import dev.weft.engine.Context;
import dev.weft.engine.Engine;
import dev.weft.engine.Envelope;
import dev.weft.engine.Mutex;
import dev.weft.engine.Parcels;
import dev.weft.engine.Transfer;
import dev.weft.engine.Unreceived;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The engine for one host: nodes talk through rings in memory that they all map. */
public final class LocalEngine implements Engine {
    private final Board board;
    private final int self;
    private final Mutex mutex = new Mutex();
    private final Matcher matcher;
    private final Inbound[] inbound;
    private final Outbound[] outbound;
    private final Bell bell;
    private final Bell[] serviceBells;
    private final AtomicInteger contextsMade = new AtomicInteger();
    private final Context world;
    // Read without the mutex as a hint, after an acquiring load in the same loop.
    private boolean backlog;

    public LocalEngine(Board board, int self) {
        this.board = board;
        this.self = self;
        int nodes = board.nodes();
        matcher = new Matcher(board, self);
        inbound = new Inbound[nodes];
        outbound = new Outbound[nodes];
        serviceBells = new Bell[nodes];
        int[] everyone = new int[nodes];
        for (int peer = 0; peer < nodes; peer++) {
            outbound[peer] = new Outbound(board, self, peer);
            inbound[peer] = new Inbound(board, self, peer, outbound[peer], matcher);
            serviceBells[peer] = board.serviceBell(peer);
            everyone[peer] = peer;
        }
        bell = board.bell(self);
        world = new LocalContext(this, 0, everyone);
    }

    int self() {
        return self;
    }

    int nodes() {
        return board.nodes();
    }

    /** An even id that no other node can propose. The odd one after it is for that context's internal twin. */
    int proposeContextId() {
        return Math.multiplyExact(2, Math.addExact(Math.multiplyExact(contextsMade.incrementAndGet(), nodes()), self));
    }

    void send(Transfer send, int node) {
        mutex.lock();
        try {
            if (!outbound[node].send(send)) {
                backlog = true;
            }
        } finally {
            mutex.unlock();
        }
    }

    void receive(Transfer receive, int node) {
        mutex.lock();
        try {
            match(receive, node);
        } finally {
            mutex.unlock();
        }
    }

    /** Taking the mutex between the two would wait until the send's cache line had been won. */
    void exchange(Transfer send, int to, Transfer receive, int from) {
        mutex.lock();
        try {
            if (!outbound[to].send(send)) {
                backlog = true;
            }
            match(receive, from);
        } finally {
            mutex.unlock();
        }
    }

    private void match(Transfer receive, int node) {
        Arrival arrival = matcher.find(node, receive.context, receive.tag);
        if (arrival != null) {
            matcher.unlink(arrival);
            deliver(arrival, receive);
        } else if (node == Context.ANY || !inbound[node].takeDirectly(receive, receive.awaitedAtOnce && !backlog)) {
            matcher.post(receive, node);
        }
    }

    void receive(Transfer receive, Arrival claimed) {
        mutex.lock();
        try {
            deliver(claimed, receive);
        } finally {
            mutex.unlock();
        }
    }

    private void deliver(Arrival arrival, Transfer receive) {
        int node = arrival.node;
        inbound[node].deliver(arrival, receive);
        backlog |= outbound[node].hasBacklog();
    }

    /** The envelope's source is a node. */
    @Nullable
    Envelope probe(int node, int context, int tag, boolean claim) {
        mutex.lock();
        try {
            Arrival arrival = matcher.find(node, context, tag);
            if (arrival == null) {
                return null;
            }
            if (claim) {
                matcher.unlink(arrival);
            }
            return new Envelope(arrival.node, arrival.tag, arrival.bytes, arrival.type, claim ? arrival : null);
        } finally {
            mutex.unlock();
        }
    }

    void cancel(Transfer receive) {
        mutex.lock();
        try {
            if (matcher.withdraw(receive)) {
                receive.cancelled = true;
                receive.complete();
            }
        } finally {
            mutex.unlock();
        }
    }

    @Override
    public boolean progress() {
        boolean moved = false;
        for (int peer = 0; peer < inbound.length; peer++) {
            if (inbound[peer].hasFrame() && mutex.tryLock()) {
                try {
                    inbound[peer].drain();
                    backlog |= outbound[peer].hasBacklog();
                } finally {
                    mutex.unlock();
                }
                moved = true;
            }
        }
        return backlog ? flush() || moved : moved;
    }

    @Override
    public boolean completesOnDelivery() {
        return true;
    }

    @Override
    public void receiveAll() {
        mutex.lock();
        try {
            for (int peer = 0; peer < inbound.length; peer++) {
                // Each drain takes a frame or more, so this empties a full ring, and still ends if a peer keeps
                // sending.
                for (int drains = 0; drains < Ring.MOST_SLOTS && inbound[peer].hasFrame(); drains++) {
                    inbound[peer].drain();
                }
                backlog |= outbound[peer].hasBacklog();
            }
        } finally {
            mutex.unlock();
        }
    }

    private boolean flush() {
        if (!mutex.tryLock()) {
            return false;
        }
        try {
            boolean moved = false;
            boolean remains = false;
            for (Outbound link : outbound) {
                moved |= link.flush();
                remains |= link.hasBacklog();
            }
            backlog = remains;
            return moved;
        } finally {
            mutex.unlock();
        }
    }

    @Override
    public List<Unreceived> unreceived() {
        mutex.lock();
        try {
            return matcher.unreceived();
        } finally {
            mutex.unlock();
        }
    }

    @Override
    public String name() {
        return "local";
    }

    @Override
    public Context world() {
        return world;
    }

    @Override
    public int maxTag() {
        return Integer.MAX_VALUE;
    }

    @Override
    public Parcels parcels() {
        return board.parcels(self);
    }

    @Override
    public Bell bell() {
        return bell;
    }

    @Override
    public Bell serviceBell() {
        return serviceBells[self];
    }

    @Override
    public boolean ringsOnArrival() {
        return true;
    }

    @Override
    public void prod(int node) {
        serviceBells[node].ring();
    }

    @Override
    public void prodStuckSenders() {
        for (int peer = 0; peer < inbound.length; peer++) {
            if (inbound[peer].isPeerStuck()) {
                prod(peer);
            }
        }
    }

    @Override
    public void close() {}
}
