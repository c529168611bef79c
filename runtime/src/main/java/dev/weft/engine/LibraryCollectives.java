package dev.weft.engine;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Collectives that an engine runs itself. */
public interface LibraryCollectives {
    /**
     * One call, with the communicator's meaning of each argument. {@code count} is one rank's block, and the
     * segments are exactly as long as the call uses.
     */
    record Call(
            Collective kind,
            ElementType type,
            MemorySegment data,
            MemorySegment into,
            int count,
            int[] counts,
            int[] intoCounts,
            int root,
            @Nullable Reduction reduction) {}

    /** Waits until the call is complete. */
    void run(Call call, Waiter waiter);

    Awaited start(Call call);
}
