package dev.weft.engine.mpi;

import static dev.weft.engine.Native.MEMORY;

import dev.weft.engine.ElementType;
import dev.weft.engine.Engine;
import dev.weft.engine.SendMode;
import dev.weft.engine.Transfer;
import java.lang.foreign.MemorySegment;

/** This node's traffic with one other. Used under the engine's mutex. */
final class Link {
    private static final long WINDOW_BYTES = 16 << 20;
    private static final long ENVELOPE_BYTES = 256;
    private static final long LARGEST_EAGER_BYTES = 64 << 10;

    final long[] sent = new long[Engine.TALLY_LENGTH];
    final long[] received = new long[Engine.TALLY_LENGTH];

    private final Transfer marker = new Transfer();
    private long sinceMarker;

    static void count(long[] tally, ElementType type, long bytes) {
        tally[bytes == 0 ? Engine.TALLY_LENGTH - 1 : type.ordinal()]++;
    }

    /**
     * The libraries queue small messages at their receiver without limit. So one send in each window goes as a
     * synchronous copy, the marker, and the sender waits only if the window before has not been received.
     *
     * @return what to send: the send itself, perhaps made synchronous, or the marker in its place
     */
    Transfer pace(Transfer send) {
        if (send.mode != SendMode.STANDARD || send.bytes > LARGEST_EAGER_BYTES) {
            return send;
        }
        sinceMarker += send.bytes + ENVELOPE_BYTES;
        if (sinceMarker < WINDOW_BYTES) {
            return send;
        }
        sinceMarker = 0;
        if (!marker.isDone()) {
            send.mode = SendMode.SYNCHRONOUS;
            return send;
        }
        MemorySegment copy = MemorySegment.ofArray(new byte[(int) send.bytes]);
        MemorySegment.copy(
                send.memory.isNative() ? MEMORY : send.memory,
                send.memory.isNative() ? send.address() : send.offset,
                copy,
                0,
                send.bytes);
        marker.signature = send.signature;
        marker.over(copy, 0, send.bytes, send.type).to(send.peer, send.tag, SendMode.SYNCHRONOUS);
        send.complete();
        return marker;
    }
}
