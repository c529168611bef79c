package dev.weft.trace;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a node's threads report what they do. When it is off, each call is one test of a final field.
 *
 * {@snippet :
 * long start = tracer.begin();
 * wait();
 * tracer.slice(EventKind.BARRIER, start, "barrier");
 * }
 */
public final class Tracer {
    public static final Tracer OFF = new Tracer(0, null, List.of());

    private final int node;
    private final @Nullable Recording recording;
    private final TraceListener[] listeners;
    private final boolean on;

    public Tracer(int node, @Nullable Recording recording, List<TraceListener> listeners) {
        this.node = node;
        this.recording = recording;
        this.listeners = listeners.toArray(new TraceListener[0]);
        on = recording != null || !listeners.isEmpty();
    }

    /** Ask before working out an event's arguments, if that costs anything. */
    public boolean isOn() {
        return on;
    }

    /** The start of an event, to pass to the call that ends it. */
    public long begin() {
        return on ? System.nanoTime() : 0;
    }

    public void slice(EventKind kind, long start, String name) {
        if (on) {
            emit(kind, start, name, -1, 0, 0);
        }
    }

    /** Once for each message. The nth one sent to a node with a tag is paired with the nth one received there. */
    public void sent(long start, int toNode, int tag, long bytes) {
        if (on) {
            emit(EventKind.SEND, start, "send", toNode, tag, bytes);
        }
    }

    public void received(long start, int fromNode, int tag, long bytes) {
        if (on) {
            emit(EventKind.RECEIVE, start, "receive", fromNode, tag, bytes);
        }
    }

    public void missed(long start, String array, long firstPage, long pages, int home) {
        if (on) {
            emit(EventKind.MISS, start, array, home, firstPage, pages);
        }
    }

    /** This node wrote to the pages, and has sent the changes to their home or to a holder. */
    public void changed(String array, long firstPage, long pages, int toNode) {
        if (on) {
            emit(EventKind.CHANGE, System.nanoTime(), array, toNode, firstPage, pages);
        }
    }

    public Phase phase(String name) {
        long start = begin();
        return () -> slice(EventKind.PHASE, start, name);
    }

    private void emit(EventKind kind, long start, String name, int peer, long key, long amount) {
        long end = System.nanoTime();
        if (recording != null) {
            recording.add(kind, start, end, name, peer, key, amount);
        }
        if (listeners.length > 0) {
            Event event = new Event(kind, node, Thread.currentThread().getName(), start, end, name, peer, key, amount);
            for (TraceListener listener : listeners) {
                listener.on(event);
            }
        }
    }
}
