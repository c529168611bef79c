package dev.weft.memory.access;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.util.Objects.requireNonNull;

import dev.weft.engine.Context;
import dev.weft.engine.ElementType;
import dev.weft.engine.Engine;
import dev.weft.engine.Native;
import dev.weft.engine.Parcels;
import dev.weft.engine.SendMode;
import dev.weft.engine.Transfer;
import dev.weft.memory.coherence.Batch;
import dev.weft.memory.coherence.Coherence;
import dev.weft.memory.coherence.Outbox;
import dev.weft.trace.Event;
import dev.weft.trace.Tracer;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Carries the protocol's batches over a private context. Used under the node's mutex. */
final class Mail implements Outbox.Transport {
    /** The tag of a message that is a batch. */
    private static final int BATCH = 0;

    /** The tag of a message that holds a parcel's number, and the length of the batch in it. */
    private static final int PARCEL = 1;

    private static final class Sending {
        final Transfer transfer = new Transfer();
        final MemorySegment label = MemorySegment.ofArray(new int[2]);

        @Nullable
        Batch batch;
    }

    final long[] sent;
    private final Engine engine;
    private final Parcels parcels;
    private final Context context;
    private final Tracer tracer;
    private final long inbox = Native.allocate(Batch.CAPACITY);
    private final Transfer receive = new Transfer();
    private final ArrayDeque<Sending> sending = new ArrayDeque<>();
    private final ArrayDeque<Sending> spares = new ArrayDeque<>();
    private long received;
    private boolean muted;
    // Polling threads read these two after an acquiring load.
    private @Nullable Transfer unfinished;

    private boolean sendsArrival;

    Mail(Engine engine, Context context, Tracer tracer) {
        this.engine = engine;
        parcels = engine.parcels();
        this.tracer = tracer;
        this.context = context;
        sent = new long[context.size()];
        post();
    }

    private void post() {
        context.start(
                receive.over(MEMORY, inbox, Batch.CAPACITY, ElementType.BYTE).from(Context.ANY, Context.ANY));
    }

    @Override
    public boolean delivers() {
        return engine.completesOnDelivery();
    }

    @Override
    public long lend() {
        return muted ? 0 : parcels.take();
    }

    @Override
    public void send(int node, Batch batch) {
        Sending next = spares.isEmpty() ? new Sending() : spares.pop();
        next.batch = batch;
        sending.add(next);
        if (!muted) {
            sent[node]++;
            tracer.sent(tracer.begin(), context.node(node), Event.MEMORY_TAG, batch.length);
            context.start(contents(next, batch).to(node, batch.borrowed ? PARCEL : BATCH, SendMode.STANDARD));
        }
    }

    private Transfer contents(Sending send, Batch batch) {
        if (!batch.borrowed) {
            return send.transfer.over(MEMORY, batch.address, batch.length, ElementType.BYTE);
        }
        send.label.setAtIndex(JAVA_INT, 0, parcels.number(batch.address));
        send.label.setAtIndex(JAVA_INT, 1, batch.length);
        return send.transfer.over(send.label, 0, send.label.byteSize(), ElementType.BYTE);
    }

    /** Ends a step: settles it, and whatever follows from its batches having gone. */
    void settle(Coherence coherence) {
        do {
            coherence.settle();
            recycle(coherence);
        } while (coherence.hasQueued());
        Sending first = sending.peek();
        sendsArrival = first != null && hasUnfinishedArrival();
        unfinished = first == null || !(delivers() || sendsArrival) ? null : first.transfer;
    }

    private boolean hasUnfinishedArrival() {
        for (Sending each : sending) {
            if (requireNonNull(each.batch).arrives && !each.transfer.isDone()) {
                return true;
            }
        }
        return false;
    }

    /** Whether an arrival at a barrier is still queued here, behind changes that its receiver has yet to take. */
    boolean sendsArrival() {
        return sendsArrival;
    }

    /** Whether something may be waiting for a send that has now completed. It needs no mutex. */
    boolean hasSent() {
        Transfer first = unfinished;
        return first != null && first.isDone();
    }

    private void recycle(Coherence coherence) {
        while (!sending.isEmpty() && sending.element().transfer.isDone()) {
            Sending done = sending.remove();
            spares.push(done);
            coherence.sent(requireNonNull(done.batch));
        }
    }

    /** It needs no mutex. */
    boolean hasArrived() {
        return receive.isDone() && !receive.cancelled;
    }

    void deliver(Coherence coherence) {
        received++;
        boolean inParcel = receive.sentTag == PARCEL;
        long address = inParcel ? parcels.address(MEMORY.get(JAVA_INT, inbox)) : inbox;
        long length = inParcel ? MEMORY.get(JAVA_INT, inbox + Integer.BYTES) : receive.sentBytes;
        if (!muted) {
            int source = context.sourceOf(receive);
            tracer.received(tracer.begin(), context.node(source), Event.MEMORY_TAG, length);
            coherence.receive(source, address, length);
            settle(coherence);
        }
        if (inParcel) {
            parcels.release(address);
        }
        post();
    }

    /** From now on nothing is sent, and what arrives is only counted. */
    void mute() {
        muted = true;
    }

    boolean isDrained(long expected) {
        return received == expected && sending.stream().allMatch(each -> each.transfer.isDone());
    }

    void close() {
        context.cancel(receive);
        while (!receive.isDone()) {
            engine.progress();
        }
        Native.free(inbox);
    }
}
