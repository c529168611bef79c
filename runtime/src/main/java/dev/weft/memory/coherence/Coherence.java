package dev.weft.memory.coherence;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.weft.trace.Counter;
import dev.weft.trace.Counters;
import dev.weft.trace.NodeStats;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Map;

/**
 * One node's side of the memory protocol: release consistency with several writers, in which every change goes
 * through its page's home. It has no threads and never waits, so a test can drive several nodes one message at a time.
 * The caller holds one mutex around each step, and ends the step with {@link #settle}.
 */
public final class Coherence {
    private static final long MOST_SPARE_TWIN_BYTES = 256 << 20;

    public final Counters counters = new Counters();
    public final SafePoints safePoints = new SafePoints();
    public final Outbox outbox;
    public final Changes changes;
    public final Cache cache;
    public final Calls calls;
    public final Regions regions;
    public final Atomics atomics;
    public final Barriers barriers;
    public final Locks locks;

    private final int self;
    private final Acks acks;
    private final Twins twins;
    private final Eviction eviction;
    private final Home home;
    private final byte[][] blobs;

    /** The allowance covers home pages, the cache and twins, in bytes. */
    public Coherence(int self, int nodes, long allowance, Outbox.Transport transport) {
        this(self, nodes, allowance, Barriers.MOST_DIRECT, transport);
    }

    Coherence(int self, int nodes, long allowance, int mostDirect, Outbox.Transport transport) {
        this.self = self;
        NativeHeap heap = new NativeHeap(allowance);
        outbox = new Outbox(nodes, transport, heap, counters);
        acks = new Acks(nodes, outbox, transport.delivers());
        twins = new Twins(heap, Math.min(allowance / 64, MOST_SPARE_TWIN_BYTES));
        changes = new Changes(outbox, acks, twins, safePoints);
        eviction = new Eviction(outbox, heap, twins, safePoints, changes);
        home = new Home(outbox, twins, safePoints, changes);
        cache = new Cache(self, outbox, twins, safePoints, eviction, changes);
        calls = new Calls(self, nodes, outbox);
        regions = new Regions(self, nodes, allowance, calls, twins, safePoints, eviction);
        atomics = new Atomics(self, nodes, outbox, acks, changes, calls);
        barriers = new Barriers(self, nodes, mostDirect, outbox, acks, changes, calls);
        locks = new Locks(self, nodes, outbox, changes, calls);
        blobs = new byte[nodes][];
        Arrays.fill(blobs, Calls.NO_BYTES);
    }

    /** Handles one batch from another node. Records about a closed array are only acknowledged. */
    public void receive(int from, long address, long length) {
        counters.add(Counter.MESSAGES_RECEIVED, 1);
        boolean owesDiffAck = false;
        boolean owesUpdateAck = false;
        for (long record = address; record < address + length; record += Batch.footprint(Batch.payloadBytes(record))) {
            Kind kind = Batch.kind(record);
            if (kind == Kind.DIFF || kind == Kind.UPDATE) {
                (kind == Kind.DIFF ? acks.diffs : acks.updates).received[from]++;
                if ((Batch.flag(record) & Changes.QUIET) != 0) {
                    barriers.noteQuietChange(from);
                } else {
                    owesDiffAck |= kind == Kind.DIFF;
                    owesUpdateAck |= kind == Kind.UPDATE;
                }
            }
            handle(from, kind, record);
        }
        if (owesUpdateAck) {
            acks.answerUpdates(from);
        }
        if (owesDiffAck) {
            acks.answerDiffs(from);
        }
    }

    private void handle(int from, Kind kind, long record) {
        int id = Batch.id(record);
        int flag = Batch.flag(record);
        long value = Batch.value(record);
        long payload = record + Batch.HEADER_BYTES;
        switch (kind) {
            case FETCH, PAGE, DROP, DIFF, UPDATE -> {
                Region region = regions.named(id);
                if (region != null) {
                    handlePages(from, kind, region, flag, value, payload, Batch.payloadBytes(record));
                }
            }
            case DIFF_ACK -> acks.diffs.acknowledge(from, value);
            case UPDATE_ACK -> acks.updates.acknowledge(from, value);
            case ATOMIC -> atomics.onAtomic(from, regions.named(id), value, flag, payload);
            case ARRIVE -> barriers.onArrive(from, id, flag, value, takeBlob(from));
            case REOPEN -> barriers.onReopen(from, value);
            case LOCK_REQUEST -> locks.request(value, id);
            case LOCK_FORWARD -> locks.onForward(value, id);
            case LOCK_TOKEN -> locks.onToken(value, takeBlob(from));
            case CALL, POST -> calls.onCall(from, flag, id, value, takeBlob(from));
            case REPLY -> calls.onReply(id, value, takeBlob(from));
            case BLOB -> {
                blobs[from] = id == 0 ? new byte[(int) value] : blobs[from];
                MemorySegment.copy(MEMORY, JAVA_BYTE, payload, blobs[from], id, Batch.payloadBytes(record));
            }
        }
    }

    private void handlePages(int from, Kind kind, Region region, int flag, long value, long payload, int bytes) {
        switch (kind) {
            case FETCH -> home.onFetch(from, region, (int) value, (int) Batch.word(payload, 0));
            case DROP -> home.onDrop(from, region, (int) value);
            case DIFF -> home.onDiff(from, region, value, payload, bytes, flag);
            case PAGE -> cache.onPage(region, value, payload, bytes);
            default -> cache.onUpdate(region, value, Batch.word(payload, 0), payload + 8, bytes - 8, flag);
        }
    }

    private byte[] takeBlob(int from) {
        byte[] blob = blobs[from];
        if (blob != Calls.NO_BYTES) {
            blobs[from] = Calls.NO_BYTES;
        }
        return blob;
    }

    /** A batch has gone, after all earlier ones to its destination. This is a step, which may queue more. */
    public void sent(Batch batch) {
        int updates = batch.updates;
        int destination = batch.destination;
        outbox.recycle(batch);
        acks.onSent(destination, updates);
    }

    public boolean hasQueued() {
        return outbox.hasPending();
    }

    public boolean isUnsettled() {
        return outbox.hasPending() || eviction.hasWork() || regions.hasClosing();
    }

    /** Ends a step: frees what can be freed, and sends what was queued. */
    public void settle() {
        eviction.reclaim();
        regions.freeUnused();
        outbox.flush();
    }

    public NodeStats stats() {
        Map<String, Counters> arrays = regions.counters();
        Counters total = new Counters();
        arrays.values().forEach(total::addAll);
        total.add(Counter.BYTES_SENT, -total.get(Counter.BYTES_SENT)); // the node's own count covers them
        total.addAll(counters);
        return new NodeStats(self, total, arrays);
    }

    /** Frees this node's memory. Arrays that a thread may still be touching stay reserved. */
    public void close() {
        regions.closeHere();
        twins.close();
        changes.close();
        outbox.close();
    }
}
