package dev.weft.engine.mpi;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.weft.engine.Native;
import java.lang.foreign.Arena;
import java.nio.charset.StandardCharsets;

/**
 * Open MPI's ob1 layer copies a long message straight into a contiguous buffer, whole, even if the buffer is too
 * short. It cuts the message off as it should when the datatype has a gap, so these types end in one stray byte.
 * Used under the engine's mutex.
 */
final class Guards {
    /** What a staging buffer needs beyond its message. */
    static final int EXTRA_BYTES = 16;

    /** The longest buffer that one block of a type describes. */
    static final long LONGEST = Integer.MAX_VALUE / 2;

    private static final int COMPONENT_NAMES_BYTES = 148;

    private final MpiLibrary library;
    private final long strayByte = Native.allocate(1);
    private final long[] bySizeClass = new long[Long.SIZE];

    Guards(MpiLibrary library) {
        this.library = library;
    }

    static boolean areNeeded(MpiLibrary library) {
        long component = library.symbol("mca_pml_base_selected_component");
        return component != 0
                && new String(
                                MEMORY.asSlice(component, COMPONENT_NAMES_BYTES).toArray(JAVA_BYTE),
                                StandardCharsets.ISO_8859_1)
                        .contains("ob1");
    }

    /** A lasting type for the staging buffers of one size. */
    long forStaging(long capacity) {
        int sizeClass = Long.numberOfTrailingZeros(capacity);
        if (bySizeClass[sizeClass] == 0) {
            bySizeClass[sizeClass] = type(capacity - EXTRA_BYTES, capacity - 1);
        }
        return bySizeClass[sizeClass];
    }

    /** A type for one buffer, which the caller frees. */
    long forBuffer(long address, long bytes) {
        return type(bytes, strayByte - address);
    }

    private long type(long bytes, long strayOffset) {
        try (Arena arena = Arena.ofConfined()) {
            long type = library.ask(
                    "Type_create_hindexed",
                    2,
                    arena.allocateFrom(JAVA_INT, (int) bytes, 1).address(),
                    arena.allocateFrom(JAVA_LONG, 0, strayOffset).address(),
                    library.handle(Handle.RAW_BYTE));
            library.call("Type_commit", arena.allocateFrom(JAVA_LONG, type).address());
            return type;
        }
    }
}
