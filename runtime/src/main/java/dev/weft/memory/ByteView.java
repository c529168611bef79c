package dev.weft.memory;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.weft.memory.access.Accessor;
import dev.weft.memory.coherence.Region;
import dev.weft.message.Span;

/** A view of {@link SharedBytes}. Indices count from the start of the view. */
public final class ByteView extends View {
    ByteView(Accessor owner, Region region, long from, int length, byte right) {
        super(owner, region, from << SharedBytes.SHIFT, length, right);
    }

    public byte get(int i) {
        return MEMORY.get(JAVA_BYTE, toRead(i, SharedBytes.SHIFT));
    }

    public void set(int i, byte value) {
        MEMORY.set(JAVA_BYTE, toWrite(i, SharedBytes.SHIFT), value);
    }

    @Override
    public Span span() {
        return span(JAVA_BYTE);
    }
}
