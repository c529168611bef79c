package dev.weft.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One node's recording, read back. */
final class Part {
    private static final EventKind[] KINDS = EventKind.values();

    /** An event with its times on the job's clock. */
    record Entry(
            EventKind kind,
            long thread,
            int threadName,
            long start,
            long end,
            int name,
            int peer,
            long key,
            long amount,
            int sequence) {}

    private final ByteBuffer memory;
    private final List<String> names = new ArrayList<>();
    /** The events in each chunk when it was opened, as the node may still be running. */
    private final int[] counts;

    private Part(ByteBuffer memory) {
        this.memory = memory;
        int chunks = 0;
        int[] found = new int[(memory.capacity() - PartFormat.CHUNKS) / PartFormat.CHUNK_BYTES];
        // Chunks are used in order, and each names its thread.
        for (; chunks < found.length && memory.getLong(chunk(chunks) + PartFormat.THREAD_ID) != 0; chunks++) {
            found[chunks] = Math.clamp(memory.getInt(chunk(chunks)), 0, PartFormat.EVENTS_PER_CHUNK);
        }
        counts = Arrays.copyOf(found, chunks);
        for (int left = memory.getInt(PartFormat.NAME_COUNT), at = PartFormat.NAMES; left > 0; left--) {
            byte[] text = new byte[memory.getShort(at)];
            memory.get(at + 2, text);
            names.add(new String(text, UTF_8));
            at += 2 + text.length;
        }
    }

    /** Null if its node was killed before it had begun to record. */
    static @Nullable Part read(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            ByteBuffer memory = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size())
                    .order(ByteOrder.LITTLE_ENDIAN);
            if (memory.capacity() < PartFormat.CHUNKS || memory.getInt(0) != PartFormat.MAGIC) {
                return null;
            }
            if (memory.getInt(PartFormat.VERSION_AT) != PartFormat.VERSION) {
                throw new IOException(
                        file + " has version " + memory.getInt(PartFormat.VERSION_AT) + ", not " + PartFormat.VERSION);
            }
            return new Part(memory);
        }
    }

    private static int chunk(int index) {
        return PartFormat.CHUNKS + index * PartFormat.CHUNK_BYTES;
    }

    int node() {
        return memory.getInt(PartFormat.NODE);
    }

    long dropped() {
        return memory.getLong(PartFormat.DROPPED);
    }

    List<String> names() {
        return names;
    }

    void forEach(Consumer<Entry> action) {
        long offset = memory.getLong(PartFormat.CLOCK_OFFSET);
        for (int index = 0; index < counts.length; index++) {
            long thread = memory.getLong(chunk(index) + PartFormat.THREAD_ID);
            int threadName = nameAt(chunk(index) + PartFormat.THREAD_NAME);
            for (int event = 0; event < counts[index]; event++) {
                int at = chunk(index) + PartFormat.EVENTS + event * PartFormat.EVENT_BYTES;
                action.accept(new Entry(
                        KINDS[memory.getInt(at + PartFormat.KIND)],
                        thread,
                        threadName,
                        memory.getLong(at) + offset,
                        memory.getLong(at + PartFormat.END) + offset,
                        nameAt(at + PartFormat.NAME),
                        memory.getInt(at + PartFormat.PEER),
                        memory.getLong(at + PartFormat.KEY),
                        memory.getLong(at + PartFormat.AMOUNT),
                        memory.getInt(at + PartFormat.SEQUENCE)));
            }
        }
    }

    private int nameAt(int at) {
        int id = memory.getInt(at);
        return id < names.size() ? id : 0;
    }
}
