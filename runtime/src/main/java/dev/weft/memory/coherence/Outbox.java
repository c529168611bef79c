package dev.weft.memory.coherence;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.util.Objects.requireNonNull;

import dev.weft.trace.Counter;
import dev.weft.trace.Counters;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Gathers the records of one step of the protocol into one message for each destination. */
public final class Outbox {
    private static final int BLOB_PIECE = 32 << 10;
    private static final int SPARE_BATCHES = 64;

    /** Carries batches, in order for each pair of nodes. It never waits, and gives each batch to {@link Coherence#sent} once it has gone. */
    @FunctionalInterface
    public interface Transport {
        void send(int node, Batch batch);

        /**
         * Whether a batch that has gone is at its destination, where every acquire first handles all that has come.
         * An UPDATE is then as good as applied, and needs no acknowledgement from a holder that is busy computing.
         */
        default boolean delivers() {
            return false;
        }

        /** Memory for one batch that the transport can pass on without a copy, or 0. It is the transport's again once sent. */
        default long lend() {
            return 0;
        }
    }

    private final Transport transport;
    private final NativeHeap heap;
    private final Counters counters;
    private final @Nullable Batch[] open;
    private final BitSet pending = new BitSet();
    private final BitSet urgent = new BitSet();
    /** Urgent only until their UPDATEs have been delivered. */
    private final BitSet undelivered = new BitSet();

    private final ArrayDeque<Batch> spares = new ArrayDeque<>();
    private long urgentRecords;

    Outbox(int nodes, Transport transport, NativeHeap heap, Counters counters) {
        this.heap = heap;
        this.transport = transport;
        this.counters = counters;
        open = new Batch[nodes];
    }

    /** Queues a record, and returns the address for its payload. */
    long add(int node, Kind kind, int flag, int id, long value, int payloadBytes) {
        if (kind.urgent) {
            markUrgent(node, kind);
        }
        return addQuietly(node, kind, flag, id, value, payloadBytes);
    }

    long addQuietly(int node, Kind kind, int flag, int id, long value, int payloadBytes) {
        Batch batch = open[node];
        if (batch == null) {
            batch = begin(node, 0);
        } else if (batch.length + Batch.footprint(payloadBytes) > Batch.CAPACITY) {
            send(node);
            batch = begin(node, transport.lend()); // only bulk gains by it
        }
        return batch.append(kind, flag, id, value, payloadBytes);
    }

    private Batch begin(int node, long lent) {
        Batch batch = lent != 0
                ? new Batch(lent, true)
                : spares.isEmpty() ? new Batch(heap.allocate(Batch.CAPACITY), false) : spares.pop();
        batch.destination = node;
        open[node] = batch;
        pending.set(node);
        return batch;
    }

    /** Queues a record with bytes of any length. */
    void add(int node, Kind kind, int flag, int id, long value, byte[] blob) {
        for (int done = 0; done < blob.length; done += BLOB_PIECE) {
            int piece = Math.min(BLOB_PIECE, blob.length - done);
            MemorySegment.copy(blob, done, MEMORY, JAVA_BYTE, add(node, Kind.BLOB, 0, done, blob.length, piece), piece);
        }
        add(node, kind, flag, id, value, 0);
    }

    void markUrgent(int node, Kind cause) {
        (cause == Kind.UPDATE && transport.delivers() ? undelivered : urgent).set(node);
        urgentRecords++;
    }

    void markDelivered(int node) {
        undelivered.clear(node);
    }

    /** Grows whenever this node comes to depend on another's attention. */
    public long urgentRecords() {
        return urgentRecords;
    }

    /** Names, once, each node whose attention has been needed. */
    public void takeUrgent(IntConsumer action) {
        urgent.or(undelivered);
        for (int node = urgent.nextSetBit(0); node >= 0; node = urgent.nextSetBit(node + 1)) {
            action.accept(node);
        }
        urgent.clear();
    }

    boolean hasPending() {
        return !pending.isEmpty();
    }

    public void flush() {
        for (int node = pending.nextSetBit(0); node >= 0; node = pending.nextSetBit(node + 1)) {
            send(node);
        }
    }

    private void send(int node) {
        Batch batch = requireNonNull(open[node]);
        open[node] = null;
        pending.clear(node);
        counters.add(Counter.MESSAGES_SENT, 1);
        counters.add(Counter.BYTES_SENT, batch.length);
        transport.send(node, batch);
    }

    void recycle(Batch batch) {
        if (batch.borrowed) {
            return;
        }
        batch.length = 0;
        batch.updates = 0;
        batch.arrives = false;
        if (spares.size() < SPARE_BATCHES) {
            spares.push(batch);
        } else {
            heap.free(batch.address, Batch.CAPACITY);
        }
    }

    void close() {
        spares.forEach(batch -> heap.free(batch.address, Batch.CAPACITY));
        spares.clear();
    }
}
