package dev.weft.engine.local;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.weft.engine.Bell;
import dev.weft.engine.Parcels;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * The memory that a host's nodes share.
 *
 * <pre>
 * | per node, a pair of cache lines: bell 4, service bell 4, overloaded 4 | parcels | a ring for each ordered pair of nodes |
 * </pre>
 */
public final class Board {
    private static final VarHandle INT = JAVA_INT.varHandle();
    private static final int NODE_BYTES = 128;
    private static final int OVERLOADED = 8;
    // Within the 64 MB that a container's /dev/shm has by default, up to 64 nodes.
    private static final long RING_BUDGET = 32 << 20;
    private static final int PARCEL_BUDGET = 128;
    private static final int LARGEST_RING = 256 << 10;
    private static final int SMALLEST_RING = 4 << 10;

    private final MemorySegment memory;
    private final long address;
    private final int nodes;

    private Board(MemorySegment memory, int nodes) {
        this.memory = memory;
        this.address = memory.address();
        this.nodes = nodes;
    }

    /** A board for nodes that live in this JVM. */
    public static Board inProcess(int nodes) {
        return new Board(Arena.ofAuto().allocate(bytes(nodes), NODE_BYTES), nodes);
    }

    /** Maps a file of {@link #bytes} zeros. */
    public static Board map(Path file, int nodes) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            return new Board(channel.map(FileChannel.MapMode.READ_WRITE, 0, bytes(nodes), Arena.global()), nodes);
        }
    }

    public static long bytes(int nodes) {
        return nodes
                * (NODE_BYTES + Parcels.footprint(parcelsEach(nodes)) + nodes * Ring.footprint(ringCapacity(nodes)));
    }

    private static int parcelsEach(int nodes) {
        return nodes == 1 ? 0 : PARCEL_BUDGET / nodes;
    }

    private static int ringCapacity(int nodes) {
        return Math.clamp(Long.highestOneBit(RING_BUDGET / nodes / nodes), SMALLEST_RING, LARGEST_RING);
    }

    int nodes() {
        return nodes;
    }

    Ring ring(int from, int to) {
        int capacity = ringCapacity(nodes);
        long rings = line(nodes) + Parcels.footprint(nodes * parcelsEach(nodes));
        return new Ring(rings + ((long) to * nodes + from) * Ring.footprint(capacity), capacity);
    }

    Parcels parcels(int node) {
        return new Parcels(line(nodes), node, parcelsEach(nodes));
    }

    Bell bell(int node) {
        return new Bell(memory.asSlice((long) node * NODE_BYTES, 4));
    }

    Bell serviceBell(int node) {
        return new Bell(memory.asSlice((long) node * NODE_BYTES + 4, 4));
    }

    /** Whether the node holds so many unreceived messages that senders must wait for their receives. */
    boolean isOverloaded(int node) {
        return (int) INT.getOpaque(MEMORY, line(node) + OVERLOADED) != 0;
    }

    void setOverloaded(int node, boolean overloaded) {
        if (overloaded != isOverloaded(node)) {
            INT.setOpaque(MEMORY, line(node) + OVERLOADED, overloaded ? 1 : 0);
        }
    }

    private long line(int node) {
        return address + (long) node * NODE_BYTES;
    }
}
