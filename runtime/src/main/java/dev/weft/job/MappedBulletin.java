package dev.weft.job;

import dev.weft.engine.local.Board;
import java.io.IOException;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/**
 * The statuses of a local job, in the file that its processes map, after the engine's part.
 *
 * <pre>
 * per node | version 8, odd while it writes | status |
 * </pre>
 */
public final class MappedBulletin implements Bulletin {
    private static final int SLOT_BYTES = 4096;
    private static final int STATUS = 8;

    private final ByteBuffer slots;
    private final int nodes;

    MappedBulletin(Path file, int nodes) throws IOException {
        this.nodes = nodes;
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            slots = channel.map(FileChannel.MapMode.READ_WRITE, start(nodes), (long) nodes * SLOT_BYTES);
        }
    }

    /** The length of the whole file. */
    public static long fileBytes(int nodes) {
        return start(nodes) + (long) nodes * SLOT_BYTES;
    }

    private static long start(int nodes) {
        return Math.ceilDiv(Board.bytes(nodes), SLOT_BYTES) * SLOT_BYTES;
    }

    @Override
    public void publish(NodeStatus own) {
        byte[] status = own.encode();
        int slot = own.node() * SLOT_BYTES;
        long version = slots.getLong(slot);
        slots.putLong(slot, version + 1);
        VarHandle.fullFence();
        slots.put(slot + STATUS, status);
        VarHandle.fullFence();
        slots.putLong(slot, version + 2);
    }

    @Override
    public List<NodeStatus> all() {
        List<NodeStatus> statuses = new ArrayList<>();
        byte[] copy = new byte[NodeStatus.LONGEST];
        for (int slot = 0; slot < nodes * SLOT_BYTES; slot += SLOT_BYTES) {
            long version = slots.getLong(slot);
            VarHandle.fullFence();
            slots.get(slot + STATUS, copy);
            VarHandle.fullFence();
            if (version == 0 || version % 2 != 0 || version != slots.getLong(slot)) {
                return List.of();
            }
            statuses.add(NodeStatus.decode(ByteBuffer.wrap(copy)));
        }
        return List.copyOf(statuses);
    }
}
