package dev.weft.memory.coherence;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_CHAR_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.weft.engine.Parcels;

/**
 * One message of the protocol: records, in native memory.
 *
 * <pre>
 * record | kind 1 | flag 1 | payload length 2 | id 4 | value 8 | payload, padded to 8 |
 * </pre>
 */
public final class Batch {
    /** Under the 64 KiB up to which MPI libraries send over TCP without a handshake. */
    public static final int CAPACITY = Parcels.CAPACITY;

    static final int HEADER_BYTES = 16;

    public final long address;

    /** Whether its memory is the transport's, from {@link Outbox.Transport#lend}. */
    public final boolean borrowed;

    public int length;

    /** Whether it holds an arrival at a barrier. */
    public boolean arrives;

    int destination;
    /** How many UPDATEs it holds. */
    int updates;

    Batch(long address, boolean borrowed) {
        this.address = address;
        this.borrowed = borrowed;
    }

    /** Appends a record, and returns the address of its payload. */
    long append(Kind kind, int flag, int id, long value, int payloadBytes) {
        updates += kind == Kind.UPDATE ? 1 : 0;
        arrives |= kind == Kind.ARRIVE;
        long at = address + length;
        MEMORY.set(JAVA_BYTE, at, (byte) kind.ordinal());
        MEMORY.set(JAVA_BYTE, at + 1, (byte) flag);
        MEMORY.set(JAVA_CHAR_UNALIGNED, at + 2, (char) payloadBytes);
        MEMORY.set(JAVA_INT_UNALIGNED, at + 4, id);
        MEMORY.set(JAVA_LONG_UNALIGNED, at + 8, value);
        length += footprint(payloadBytes);
        return at + HEADER_BYTES;
    }

    static int footprint(int payloadBytes) {
        return HEADER_BYTES + ((payloadBytes + 7) & -8);
    }

    static Kind kind(long record) {
        return Kind.ALL[MEMORY.get(JAVA_BYTE, record)];
    }

    static int flag(long record) {
        return MEMORY.get(JAVA_BYTE, record + 1);
    }

    static int payloadBytes(long record) {
        return MEMORY.get(JAVA_CHAR_UNALIGNED, record + 2);
    }

    static int id(long record) {
        return MEMORY.get(JAVA_INT_UNALIGNED, record + 4);
    }

    static long value(long record) {
        return MEMORY.get(JAVA_LONG_UNALIGNED, record + 8);
    }

    static long word(long payload, int index) {
        return MEMORY.get(JAVA_LONG_UNALIGNED, payload + 8L * index);
    }

    static void setWord(long payload, int index, long value) {
        MEMORY.set(JAVA_LONG_UNALIGNED, payload + 8L * index, value);
    }
}
