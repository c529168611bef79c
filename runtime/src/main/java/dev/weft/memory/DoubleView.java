package dev.weft.memory;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;

import dev.weft.memory.access.Accessor;
import dev.weft.memory.coherence.Region;
import dev.weft.message.Span;

/** A view of {@link SharedDoubles}. Indices count from the start of the view. */
public final class DoubleView extends View {
    DoubleView(Accessor owner, Region region, long from, int length, byte right) {
        super(owner, region, from << SharedDoubles.SHIFT, length, right);
    }

    public double get(int i) {
        return MEMORY.get(JAVA_DOUBLE_UNALIGNED, toRead(i, SharedDoubles.SHIFT));
    }

    public void set(int i, double value) {
        MEMORY.set(JAVA_DOUBLE_UNALIGNED, toWrite(i, SharedDoubles.SHIFT), value);
    }

    @Override
    public Span span() {
        return span(JAVA_DOUBLE_UNALIGNED);
    }
}
