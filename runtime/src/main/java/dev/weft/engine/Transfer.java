package dev.weft.engine;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * One send or receive. Its owner describes it, starts it on a {@link Context}, and may use it again once it is done,
 * so that a message allocates nothing. The engine owns every field in between.
 */
public final class Transfer implements Awaited {
    /** The value of sentBytes when a message was too long and the engine cannot say by how much. */
    public static final long UNKNOWN_EXCESS = Long.MAX_VALUE;

    private static final VarHandle DONE = doneHandle();

    public MemorySegment memory = MemorySegment.NULL;
    public long offset;
    public long bytes;
    public ElementType type = ElementType.BYTE;
    public SendMode mode = SendMode.STANDARD;
    public boolean isSend;
    public int peer;
    public int tag;
    /** Travels with a send where the engine has room for it, so that ranks can compare their collectives. */
    public long signature;

    /** Whether its owner does nothing between starting it and waiting for it, and has a core to spin on. */
    public boolean awaitedAtOnce;

    /** The Java array behind {@link #memory}, if its owner says. */
    public @Nullable Object array;

    /** Whether a receive adds to its array of doubles or floats, instead of replacing. */
    public boolean adds;

    /** Whether a longer message than the buffer may come. Only the runtime's own protocols can rule that out. */
    public boolean mayOverflow;

    /** Whether it counts in the engine's tallies. */
    public boolean tallied = true;

    // What a receive found. A message longer than the buffer is cut off, and sentBytes then exceeds bytes.
    public int source;
    public int sentTag;
    public long sentBytes;
    public @Nullable ElementType sentType;
    public long sentSignature;
    public boolean cancelled;

    // The engine's own.
    public @Nullable Transfer next;
    public int context;
    public int stage;
    public long moved;
    public long handle;
    public @Nullable Context owner;

    @SuppressWarnings("UnusedVariable") // through DONE
    private boolean done = true;

    private static VarHandle doneHandle() {
        try {
            return MethodHandles.lookup().findVarHandle(Transfer.class, "done", boolean.class);
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError("no field named done", impossible);
        }
    }

    public Transfer over(MemorySegment memory, long offset, long bytes, ElementType type) {
        this.memory = memory;
        this.offset = offset;
        this.bytes = bytes;
        this.type = type;
        return this;
    }

    public Transfer to(int peer, int tag, SendMode mode) {
        this.mode = mode;
        return begin(true, peer, tag);
    }

    public Transfer from(int peer, int tag) {
        cancelled = false;
        return begin(false, peer, tag);
    }

    private Transfer begin(boolean isSend, int peer, int tag) {
        this.isSend = isSend;
        this.peer = peer;
        this.tag = tag;
        moved = 0;
        done = false;
        return this;
    }

    /** Keeps a transfer that is used again from holding on to its last buffer. */
    public void forgetBuffer() {
        memory = MemorySegment.NULL;
        array = null;
    }

    public void complete() {
        DONE.setRelease(this, true);
    }

    @Override
    public boolean isDone() {
        return (boolean) DONE.getAcquire(this);
    }

    /** Copies part of the buffer to an address. */
    public void read(long at, long address, long length) {
        if (length == 0) {
            return;
        }
        if (length == Long.BYTES && array instanceof double[] doubles) {
            MEMORY.set(JAVA_DOUBLE_UNALIGNED, address, doubles[word(at)]);
        } else if (length == Long.BYTES && array instanceof long[] longs) {
            MEMORY.set(JAVA_LONG_UNALIGNED, address, longs[word(at)]);
        } else if (memory.isNative()) {
            Native.copy(address() + at, address, length);
        } else {
            MemorySegment.copy(memory, offset + at, MEMORY, address, length);
        }
    }

    /** Copies from an address into the buffer, dropping what does not fit. */
    public void write(long at, long address, long length) {
        long fits = Math.min(length, bytes - at);
        if (fits <= 0) {
            return;
        }
        if (adds) {
            Addition.add(address, requireNonNull(array), offset + at, fits);
        } else if (fits == Long.BYTES && array instanceof double[] doubles) {
            doubles[word(at)] = MEMORY.get(JAVA_DOUBLE_UNALIGNED, address);
        } else if (fits == Long.BYTES && array instanceof long[] longs) {
            longs[word(at)] = MEMORY.get(JAVA_LONG_UNALIGNED, address);
        } else if (memory.isNative()) {
            Native.copy(address, address() + at, fits);
        } else {
            MemorySegment.copy(MEMORY, address, memory, offset + at, fits);
        }
    }

    /** Copies the start of a message that was held on the heap, dropping what does not fit. */
    public void write(MemorySegment held, long length) {
        long fits = Math.min(length, bytes);
        if (adds) {
            Addition.add(held, requireNonNull(array), offset, fits);
        } else if (memory.isNative()) {
            MemorySegment.copy(held, 0, MEMORY, address(), fits);
        } else {
            MemorySegment.copy(held, 0, memory, offset, fits);
        }
    }

    private int word(long at) {
        return (int) ((offset + at) >> 3);
    }

    /** Native buffers are reached by address: the thread that drives progress need not be their arena's owner. */
    public long address() {
        if (!memory.scope().isAlive()) {
            throw new IllegalStateException("a buffer's arena was closed before " + describe() + " had completed");
        }
        return memory.address() + offset;
    }

    @Override
    public String describe() {
        String rank = peer == Context.ANY ? "any rank" : "rank " + peer;
        String label = tag == Context.ANY ? "any tag" : "tag " + tag;
        String send = mode == SendMode.SYNCHRONOUS ? "a synchronous send to " : "a send to ";
        return (isSend ? send : "a receive from ") + rank + " with " + label;
    }
}
