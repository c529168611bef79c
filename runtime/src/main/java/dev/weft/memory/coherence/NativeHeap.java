package dev.weft.memory.coherence;

import dev.weft.engine.Native;

/**
 * Memory for twins and batches. What is freed stays with the C library, where it serves neither cached pages nor,
 * always, a request of another size. So it counts as taken until it has been given back to the system.
 */
final class NativeHeap {
    private final long leastWorthGivingBack;
    private long usedBytes;
    private long freedBytes;
    private long room = Long.MAX_VALUE;

    NativeHeap(long allowance) {
        leastWorthGivingBack = Math.max(allowance / 64, 2 << 20);
    }

    long allocate(int bytes) {
        usedBytes += bytes;
        keepWithinRoom();
        return Native.allocate(bytes);
    }

    void free(long address, int bytes) {
        usedBytes -= bytes;
        freedBytes += bytes;
        Native.free(address);
    }

    /** What the cached pages leave of their limit. */
    void setRoom(long bytes) {
        room = bytes;
        keepWithinRoom();
    }

    private void keepWithinRoom() {
        if (freedBytes > leastWorthGivingBack && usedBytes + freedBytes > room) {
            freedBytes = 0;
            Native.trim();
        }
    }
}
