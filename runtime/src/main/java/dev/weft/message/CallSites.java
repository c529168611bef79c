package dev.weft.message;

import dev.weft.trace.UserCode;
import org.jspecify.annotations.Nullable;

/**
 * Where the program first sent to each rank with each tag, and first called each collective, for the errors that show
 * only when the ranks have finished. Threads race for the slots, which can only cost an error its line.
 */
final class CallSites {
    private static final int SLOT_BITS = 12;
    private static final int MOST_KEPT = 1 << (SLOT_BITS - 1);

    private record Site(long key, Throwable stack) {}

    private final @Nullable Site[] sites = new Site[1 << SLOT_BITS];
    private int kept;

    /** A collective's key is its signature, which is larger than any of these. */
    static long keyOfSend(int toNode, long tag) {
        return (long) toNode << 32 | tag;
    }

    void note(long key) {
        int slot = slotOf(key);
        if (sites[slot] == null && kept < MOST_KEPT) {
            kept++;
            sites[slot] = new Site(key, new Throwable());
        }
    }

    @Nullable
    String line(long key) {
        Site site = sites[slotOf(key)];
        return site == null ? null : UserCode.line(site.stack.getStackTrace());
    }

    private int slotOf(long key) {
        int slot = (int) ((key * 0x9e3779b97f4a7c15L) >>> (Long.SIZE - SLOT_BITS));
        for (Site site = sites[slot]; site != null && site.key != key; site = sites[slot]) {
            slot = (slot + 1) & (sites.length - 1);
        }
        return slot;
    }
}
