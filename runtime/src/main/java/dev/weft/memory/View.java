package dev.weft.memory;

import dev.weft.memory.access.Accessor;
import dev.weft.memory.access.Window;
import dev.weft.memory.coherence.Region;
import dev.weft.message.Span;
import java.lang.foreign.MemorySegment;

/**
 * A range of a shared array whose rights are checked once, so that access is as fast as to a Java array.
 *
 * <p>A view belongs to the thread that took it. It ends when it is closed, when the body that took it returns, or at
 * that thread's next barrier, lock, unlock or flush; using it after that throws. Only elements that are set count as
 * written, so the write views of different threads may overlap.
 */
public abstract sealed class View extends Window implements AutoCloseable
        permits DoubleView, FloatView, LongView, IntView, ByteView {
    View(Accessor owner, Region region, long offset, int length, byte right) {
        super(owner, region, offset, length, right);
    }

    public final int length() {
        return size();
    }

    /** The elements as memory that closes when the view ends. It is read-only unless the view is for writing. */
    public final MemorySegment segment() {
        return memory();
    }

    /** The elements, to send or to receive into. A pending request keeps their pages here. */
    public abstract Span span();

    @Override
    public final void close() {
        finish();
    }

    final long toRead(int i, int shift) {
        if (i < 0 || i >= readable) {
            logOrRefuse(i, false);
        }
        return address + ((long) i << shift);
    }

    final long toWrite(int i, int shift) {
        if (i < 0 || i >= writable) {
            logOrRefuse(i, true);
        }
        return address + ((long) i << shift);
    }
}
