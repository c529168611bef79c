package dev.weft.trace;

import static dev.weft.trace.PartFormat.CHUNKS;
import static dev.weft.trace.PartFormat.CHUNK_BYTES;
import static dev.weft.trace.PartFormat.EVENTS_PER_CHUNK;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * One node's events, in a mapped file that outlives a kill. Each thread fills a chunk of its own. Once the file is
 * full it keeps its first half, and the second half holds the latest events.
 */
public final class Recording implements AutoCloseable {
    /** What one mapping holds. */
    public static final int MOST_EVENTS = 40_000_000;

    private static final int LONGEST_NAME = 300;
    private static final int STREAMS = 1024;
    private static final int CHUNKS_PER_GROWTH = 32;
    private static final int NONE = 0;

    private static final class Cursor {
        int chunk = NONE;
        int count = EVENTS_PER_CHUNK;
    }

    private final RandomAccessFile file;
    private final ByteBuffer memory;
    private final int chunkLimit;
    private final Map<String, Integer> names = new ConcurrentHashMap<>();
    private final ThreadLocal<Cursor> cursors = ThreadLocal.withInitial(Cursor::new);
    private final Map<Integer, AtomicIntegerArray> sequences = new ConcurrentHashMap<>();
    private final ArrayDeque<Integer> reusable = new ArrayDeque<>();
    private volatile int namesEnd = PartFormat.NAMES;
    private int chunksUsed;

    /** Keeps about so many events. */
    Recording(Path path, int node, long events) throws IOException {
        chunkLimit = Math.clamp(Math.ceilDiv(events, EVENTS_PER_CHUNK), 2, MOST_EVENTS / EVENTS_PER_CHUNK);
        file = new RandomAccessFile(path.toFile(), "rw");
        file.setLength(0);
        file.write(new byte[CHUNKS]);
        memory = file.getChannel()
                .map(FileChannel.MapMode.READ_WRITE, 0, CHUNKS + (long) chunkLimit * CHUNK_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN);
        memory.putInt(PartFormat.VERSION_AT, PartFormat.VERSION)
                .putInt(PartFormat.NODE, node)
                .putInt(0, PartFormat.MAGIC);
        define("(too many names)");
    }

    /** What to add to this node's {@link System#nanoTime} to get the job's time. */
    public void setClockOffset(long nanos) {
        memory.putLong(PartFormat.CLOCK_OFFSET, nanos);
    }

    void add(EventKind kind, long start, long end, String name, int peer, long key, long amount) {
        int sequence = kind == EventKind.SEND
                ? nextInStream(2 * peer, key)
                : kind == EventKind.RECEIVE ? nextInStream(2 * peer + 1, key) : 0;
        Cursor cursor = cursors.get();
        if (cursor.count == EVENTS_PER_CHUNK && !advance(cursor)) {
            return;
        }
        int at = cursor.chunk + PartFormat.EVENTS + cursor.count * PartFormat.EVENT_BYTES;
        memory.putLong(at, start)
                .putLong(at + PartFormat.END, end)
                .putLong(at + PartFormat.KEY, key)
                .putLong(at + PartFormat.AMOUNT, amount)
                .putInt(at + PartFormat.NAME, idOf(name))
                .putInt(at + PartFormat.PEER, peer)
                .putInt(at + PartFormat.SEQUENCE, sequence)
                .putInt(at + PartFormat.KIND, kind.ordinal());
        VarHandle.storeStoreFence();
        memory.putInt(cursor.chunk, ++cursor.count);
    }

    /** Both ends number a tag's messages alike, so they can be paired even when others were dropped. */
    private int nextInStream(int link, long tag) {
        return sequences
                .computeIfAbsent(link, _ -> new AtomicIntegerArray(STREAMS))
                .getAndIncrement((int) tag & (STREAMS - 1));
    }

    private int idOf(String name) {
        Integer known = names.get(name);
        return known != null ? known : namesEnd == CHUNKS ? 0 : define(name);
    }

    private synchronized int define(String name) {
        Integer known = names.get(name);
        if (known != null) {
            return known;
        }
        byte[] text = name.substring(0, Math.min(name.length(), LONGEST_NAME)).getBytes(UTF_8);
        if (namesEnd + 2 + text.length >= CHUNKS) {
            namesEnd = CHUNKS;
            return 0;
        }
        int id = names.size();
        memory.putShort(namesEnd, (short) text.length).put(namesEnd + 2, text);
        namesEnd = namesEnd + 2 + text.length;
        VarHandle.storeStoreFence();
        memory.putInt(PartFormat.NAME_COUNT, id + 1);
        names.put(name, id);
        return id;
    }

    /** Gives the thread an empty chunk, or counts its event as dropped. */
    private synchronized boolean advance(Cursor cursor) {
        if (cursor.chunk >= CHUNKS + chunkLimit / 2 * CHUNK_BYTES) {
            reusable.add(cursor.chunk);
        }
        cursor.chunk = NONE;
        if (chunksUsed < chunkLimit && hasDiskSpace()) {
            cursor.chunk = CHUNKS + chunksUsed++ * CHUNK_BYTES;
        } else if (!reusable.isEmpty()) {
            cursor.chunk = reusable.remove();
            drop(EVENTS_PER_CHUNK);
        } else {
            drop(1);
            return false;
        }
        cursor.count = 0;
        Thread thread = Thread.currentThread();
        memory.putInt(cursor.chunk, 0)
                .putInt(cursor.chunk + PartFormat.THREAD_NAME, idOf(thread.getName()))
                .putLong(cursor.chunk + PartFormat.THREAD_ID, thread.threadId());
        return true;
    }

    /** Writing claims the space. A store into a hole would be a SIGBUS on a full disk. */
    private boolean hasDiskSpace() {
        try {
            if (chunksUsed % CHUNKS_PER_GROWTH == 0) {
                file.seek(CHUNKS + (long) chunksUsed * CHUNK_BYTES);
                file.write(new byte[CHUNKS_PER_GROWTH * CHUNK_BYTES]);
            }
            return true;
        } catch (IOException fullOrClosed) {
            return false;
        }
    }

    private void drop(int events) {
        memory.putLong(PartFormat.DROPPED, memory.getLong(PartFormat.DROPPED) + events);
    }

    @Override
    public synchronized void close() {
        try {
            file.close();
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }
}
