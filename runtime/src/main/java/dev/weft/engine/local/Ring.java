package dev.weft.engine.local;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.invoke.VarHandle;

/**
 * Frames from one node to another. One thread at a time writes and one reads, each through an object of its own.
 *
 * <pre>
 * ring   | slots read, bytes read: 64 | writer is stuck: 64 | slots: 64 each | chunks, 64-aligned |
 * slot   | sequence 4 | kind and type 4 | context 4 | tag 4 | length 8 | signature 8 | payload 32 |
 * </pre>
 *
 * A payload of up to 32 bytes shares the slot's cache line; a longer one is the next chunk. The writer fills in
 * everything else, then stores the sequence with release; the reader loads it with acquire. Room is handed back
 * the same way, through the two counts, which the writer reads only when the ring looks full.
 */
final class Ring {
    static final int MOST_SLOTS = 512;
    static final int INLINE_BYTES = 32;

    private static final VarHandle INT = JAVA_INT.varHandle();
    private static final VarHandle LONG = JAVA_LONG.varHandle();
    private static final int UNDIVIDED_BYTES = 1024; // a quarter of the smallest ring
    private static final int HEADER_BYTES = 128;
    private static final int STUCK = 64;
    private static final int SLOT_BYTES = 64;
    private static final int KIND_AND_TYPE = 4;
    private static final int CONTEXT = 8;
    private static final int TAG = 12;
    private static final int LENGTH = 16;
    private static final int SIGNATURE = 24;
    private static final int PAYLOAD = 32;

    private final long header;
    private final long chunks;
    private final int slotCount;
    private final int capacity;
    private long slot;
    private long slotsPassed;
    private long bytesPassed;
    private long slotsFreed;
    private long bytesFreed;
    private boolean stuck;

    /** The capacity is the room for chunks, a power of two. */
    Ring(long address, int capacity) {
        this.capacity = capacity;
        header = address;
        slotCount = slotCount(capacity);
        slot = header + HEADER_BYTES;
        chunks = slot + (long) slotCount * SLOT_BYTES;
    }

    private static int slotCount(int capacity) {
        return Math.clamp(capacity / 256, 16, MOST_SLOTS);
    }

    static long footprint(int capacity) {
        return HEADER_BYTES + (long) slotCount(capacity) * SLOT_BYTES + capacity;
    }

    /** The length of a message's next chunk. Short messages go in short chunks, so that the two copies overlap. */
    int chunk(long total, long moved) {
        if (total <= UNDIVIDED_BYTES) {
            return (int) total;
        }
        long preferred = Math.min(Math.clamp((total >> 3) & -64, 4096, 32768), capacity / 4);
        return (int) Math.min(preferred, total - moved);
    }

    /** Writer: the address for the next frame's payload, or 0 while the ring is full. */
    long claim(int bytes) {
        if (stuck || !fits(bytes)) {
            slotsFreed = (long) LONG.getAcquire(MEMORY, header);
            bytesFreed = (long) LONG.getAcquire(MEMORY, header + 8);
            if (stuck == fits(bytes)) {
                stuck = !stuck;
                INT.setOpaque(MEMORY, header + STUCK, stuck ? 1 : 0);
            }
            if (stuck) {
                return 0;
            }
        }
        return payload(bytes);
    }

    /** Reader: whether the writer found no room when it last looked. It needs no mutex. */
    boolean isWriterStuck() {
        return (int) INT.getOpaque(MEMORY, header + STUCK) != 0;
    }

    private boolean fits(int bytes) {
        return slotsPassed - slotsFreed < slotCount
                && (bytes <= INLINE_BYTES || chunkStart(bytes) + padded(bytes) - bytesFreed <= capacity);
    }

    /** Writer: publishes the frame that was claimed. */
    void publish(int kind, int type, int context, int tag, long length, long signature) {
        long slot = this.slot;
        MEMORY.set(JAVA_INT_UNALIGNED, slot + KIND_AND_TYPE, kind << 8 | type);
        MEMORY.set(JAVA_INT_UNALIGNED, slot + CONTEXT, context);
        MEMORY.set(JAVA_INT_UNALIGNED, slot + TAG, tag);
        MEMORY.set(JAVA_LONG_UNALIGNED, slot + LENGTH, length);
        MEMORY.set(JAVA_LONG_UNALIGNED, slot + SIGNATURE, signature);
        INT.setRelease(MEMORY, slot, (int) (slotsPassed + 1));
        advance();
    }

    /** Reader. Other threads may call it as a hint: a stale answer costs them one more look. */
    boolean hasFrame() {
        return (int) INT.getAcquire(MEMORY, slot) == (int) (slotsPassed + 1);
    }

    /** Reader. It does not pause between looks, as a pause lasts a third as long as the frame travels. */
    boolean awaitFrame(int looks) {
        long address = slot;
        int expected = (int) (slotsPassed + 1);
        for (int look = 0; look < looks; look++) {
            if ((int) INT.getAcquire(MEMORY, address) == expected) {
                return true;
            }
        }
        return false;
    }

    /** The address of this frame's payload. Call it once a frame: it moves past the chunk. */
    long payload(int bytes) {
        if (bytes <= INLINE_BYTES) {
            return slot + PAYLOAD;
        }
        long start = chunkStart(bytes);
        bytesPassed = start + padded(bytes);
        return chunks + (start & (capacity - 1));
    }

    /** A chunk never wraps around. */
    private long chunkStart(int bytes) {
        long room = capacity - (bytesPassed & (capacity - 1));
        return bytes <= room ? bytesPassed : bytesPassed + room;
    }

    private static int padded(int bytes) {
        return (bytes + 63) & -64;
    }

    /** Reader: hands the frame's room back. */
    void consume() {
        advance();
        LONG.setRelease(MEMORY, header + 8, bytesPassed);
        LONG.setRelease(MEMORY, header, slotsPassed);
    }

    private void advance() {
        slot = header + HEADER_BYTES + (++slotsPassed & (slotCount - 1)) * SLOT_BYTES;
    }

    int kind() {
        return MEMORY.get(JAVA_INT_UNALIGNED, slot + KIND_AND_TYPE) >> 8;
    }

    int type() {
        return MEMORY.get(JAVA_INT_UNALIGNED, slot + KIND_AND_TYPE) & 0xff;
    }

    int context() {
        return MEMORY.get(JAVA_INT_UNALIGNED, slot + CONTEXT);
    }

    int tag() {
        return MEMORY.get(JAVA_INT_UNALIGNED, slot + TAG);
    }

    long length() {
        return MEMORY.get(JAVA_LONG_UNALIGNED, slot + LENGTH);
    }

    long signature() {
        return MEMORY.get(JAVA_LONG_UNALIGNED, slot + SIGNATURE);
    }
}
