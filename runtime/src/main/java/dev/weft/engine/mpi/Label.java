package dev.weft.engine.mpi;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.weft.engine.ElementType;
import dev.weft.engine.Transfer;

/**
 * What goes before the data on a context that only Weft's ranks use, since MPI carries neither of the two.
 *
 * <pre>
 * | signature 8 | element type 8 | data |
 * </pre>
 */
final class Label {
    static final int BYTES = 16;

    private Label() {}

    static void write(long address, Transfer send) {
        MEMORY.set(JAVA_LONG_UNALIGNED, address, send.signature);
        MEMORY.set(JAVA_LONG_UNALIGNED, address + 8, send.type.ordinal());
    }

    static long signature(long address) {
        return MEMORY.get(JAVA_LONG_UNALIGNED, address);
    }

    static ElementType type(long address) {
        return ElementType.at((int) MEMORY.get(JAVA_LONG_UNALIGNED, address + 8) & 7);
    }
}
