package dev.weft.memory;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;

import dev.weft.memory.access.Accessor;
import dev.weft.memory.coherence.Region;
import dev.weft.message.Span;

/** A view of {@link SharedFloats}. Indices count from the start of the view. */
public final class FloatView extends View {
    FloatView(Accessor owner, Region region, long from, int length, byte right) {
        super(owner, region, from << SharedFloats.SHIFT, length, right);
    }

    public float get(int i) {
        return MEMORY.get(JAVA_FLOAT_UNALIGNED, toRead(i, SharedFloats.SHIFT));
    }

    public void set(int i, float value) {
        MEMORY.set(JAVA_FLOAT_UNALIGNED, toWrite(i, SharedFloats.SHIFT), value);
    }

    @Override
    public Span span() {
        return span(JAVA_FLOAT_UNALIGNED);
    }
}
