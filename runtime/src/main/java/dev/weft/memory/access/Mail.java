package dev.weft.memory.access;

import static dev.weft.engine.Native.MEMORY;
import static java.util.Objects.requireNonNull;

import dev.weft.engine.Context;
import dev.weft.engine.ElementType;
import dev.weft.engine.Engine;
import dev.weft.engine.Native;
import dev.weft.engine.SendMode;
import dev.weft.engine.Transfer;
import dev.weft.memory.coherence.Batch;
import dev.weft.memory.coherence.Coherence;
import dev.weft.memory.coherence.Outbox;
import dev.weft.trace.Event;
import dev.weft.trace.Tracer;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Carries the protocol's batches over a private context with one tag. Used under the node's mutex. */
final class Mail implements Outbox.Transport {
    private static final int TAG = 0;

    private static final class Sending {
        final Transfer transfer = new Transfer();

        @Nullable
        Batch batch;
    }

    final long[] sent;
    private final Engine engine;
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
        this.tracer = tracer;
        this.context = context;
        sent = new long[context.size()];
        post();
    }

    private void post() {
        context.start(
                receive.over(MEMORY, inbox, Batch.CAPACITY, ElementType.BYTE).from(Context.ANY, TAG));
    }

    @Override
    public boolean delivers() {
        return engine.completesOnDelivery();
    }

    @Override
    public void send(int node, Batch batch) {
        Sending next = spares.isEmpty() ? new Sending() : spares.pop();
        next.batch = batch;
        sending.add(next);
        if (!muted) {
            sent[node]++;
            tracer.sent(tracer.begin(), context.node(node), Event.MEMORY_TAG, batch.length);
            context.start(next.transfer
                    .over(MEMORY, batch.address, batch.length, ElementType.BYTE)
                    .to(node, TAG, SendMode.STANDARD));
        }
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
        if (!muted) {
            int source = context.sourceOf(receive);
            tracer.received(tracer.begin(), context.node(source), Event.MEMORY_TAG, receive.sentBytes);
            coherence.receive(source, inbox, receive.sentBytes);
            settle(coherence);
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
