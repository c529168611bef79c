package dev.weft.memory.access;

import static dev.weft.engine.Native.MEMORY;

import dev.weft.memory.coherence.Region;
import dev.weft.memory.race.AccessLog;
import dev.weft.message.Span;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.jspecify.annotations.Nullable;

/** What the runtime knows of a view: a range of an array to which its thread has checked its rights. */
public abstract class Window {
    protected final long address;
    /** Both lengths are 0 after the end, and under {@code --check}, so one index check guards every slow path. */
    protected int readable;

    protected int writable;

    final Region region;
    final Accessor owner;
    final int length;
    final byte right;
    boolean ended;
    boolean pinned;

    private @Nullable Arena arena;

    protected Window(Accessor owner, Region region, long offset, int length, byte right) {
        this.owner = owner;
        this.region = region;
        this.length = length;
        this.right = right;
        address = region.base + offset;
        readable = owner.log == null ? length : 0;
        writable = right == Region.WRITE ? readable : 0;
    }

    private long bytes() {
        return (long) length << region.spec.type().shift();
    }

    void pin(int change) {
        if (length > 0) {
            long offset = address - region.base;
            region.pin(region.pageOf(offset), region.pageOf(offset + bytes() - 1), right, change);
        }
    }

    void end() {
        ended = true;
        readable = 0;
        writable = 0;
        if (arena != null) {
            arena.close();
            arena = null;
        }
    }

    protected final int size() {
        return length;
    }

    protected final void finish() {
        if (!ended) {
            requireOwner();
            owner.close(this);
        }
    }

    @SuppressWarnings({"restricted", "MustBeClosedChecker"}) // the view's end closes the arena
    protected final MemorySegment memory() {
        requireOpen();
        requireOwner();
        if (arena == null) {
            arena = Arena.ofConfined();
        }
        MemorySegment segment = MemorySegment.ofAddress(address).reinterpret(bytes(), arena, null);
        return right == Region.WRITE ? segment : segment.asReadOnly();
    }

    protected final Span span(ValueLayout layout) {
        requireOpen();
        MemorySegment segment = MEMORY.asSlice(address, bytes());
        return Span.of(right == Region.WRITE ? segment : segment.asReadOnly(), layout)
                .heldBy(_ -> {
                    requireOpen();
                    owner.node.step(() -> pin(1));
                    return () -> owner.node.step(() -> pin(-1));
                });
    }

    /** For an access that failed its index check: logs it if it is a good one under {@code --check}, or else throws. */
    protected final void logOrRefuse(int index, boolean writes) {
        AccessLog log = owner.log;
        if (log == null || ended || index < 0 || index >= length || (writes && right != Region.WRITE)) {
            throw refusal(index);
        }
        requireOwner();
        log.access(
                region.spec.id(), ((address - region.base) >> region.spec.type().shift()) + index, writes);
    }

    private RuntimeException refusal(int index) {
        requireOpen();
        if (index >= 0 && index < length) {
            return new IllegalStateException(
                    "this view of " + region.spec.name() + " is for reading; take one with write()");
        }
        return new IndexOutOfBoundsException(
                "index " + index + " is outside a view of " + length + " elements of " + region.spec.name());
    }

    private void requireOpen() {
        if (ended) {
            throw new IllegalStateException(
                    "this view of " + region.spec.name() + " has ended. A view ends when it is closed,"
                            + " when the body that took it returns, and at its thread's next barrier, lock, unlock or flush. Take a new one.");
        }
    }

    private void requireOwner() {
        if (owner.thread != Thread.currentThread()) {
            throw new IllegalStateException(
                    "this view of " + region.spec.name() + " belongs to the thread \"" + owner.thread.getName() + "\"");
        }
    }
}
