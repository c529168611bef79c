package dev.weft.engine.local;

import dev.weft.engine.ElementType;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** A message that came before its receive. Arrivals and their buffers are used again. */
final class Arrival {
    static final long NO_OFFER = -1;

    int node;
    int context;
    int tag;
    ElementType type = ElementType.BYTE;
    long bytes;
    long signature;
    long offer;
    /** Its place among all arrivals, which makes wildcard receives fair. */
    long order;

    long buffered;
    MemorySegment buffer = MemorySegment.NULL;

    @Nullable
    Arrival next;

    /** What holding it costs, in bytes. */
    long cost() {
        return 128 + buffer.byteSize();
    }
}
