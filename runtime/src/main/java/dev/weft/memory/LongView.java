package dev.weft.memory;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.weft.memory.access.Accessor;
import dev.weft.memory.coherence.Region;
import dev.weft.message.Span;

/** A view of {@link SharedLongs}. Indices count from the start of the view. */
public final class LongView extends View {
    LongView(Accessor owner, Region region, long from, int length, byte right) {
        super(owner, region, from << SharedLongs.SHIFT, length, right);
    }

    public long get(int i) {
        return MEMORY.get(JAVA_LONG_UNALIGNED, toRead(i, SharedLongs.SHIFT));
    }

    public void set(int i, long value) {
        MEMORY.set(JAVA_LONG_UNALIGNED, toWrite(i, SharedLongs.SHIFT), value);
    }

    @Override
    public Span span() {
        return span(JAVA_LONG_UNALIGNED);
    }
}
