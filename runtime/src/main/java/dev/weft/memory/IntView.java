package dev.weft.memory;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import dev.weft.memory.access.Accessor;
import dev.weft.memory.coherence.Region;
import dev.weft.message.Span;

/** A view of {@link SharedInts}. Indices count from the start of the view. */
public final class IntView extends View {
    IntView(Accessor owner, Region region, long from, int length, byte right) {
        super(owner, region, from << SharedInts.SHIFT, length, right);
    }

    public int get(int i) {
        return MEMORY.get(JAVA_INT_UNALIGNED, toRead(i, SharedInts.SHIFT));
    }

    public void set(int i, int value) {
        MEMORY.set(JAVA_INT_UNALIGNED, toWrite(i, SharedInts.SHIFT), value);
    }

    @Override
    public Span span() {
        return span(JAVA_INT_UNALIGNED);
    }
}
