package dev.weft.team;

import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_CHAR;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;
import static java.util.Objects.requireNonNull;

import dev.weft.engine.Awaited;
import dev.weft.engine.ElementType;
import dev.weft.memory.access.MemoryNode;
import dev.weft.memory.coherence.Calls;
import dev.weft.memory.race.Sync;
import dev.weft.message.Communicator;
import dev.weft.message.Span;
import dev.weft.message.Status;
import dev.weft.trace.EventKind;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Messages between the team's threads. Each follows a release, so it can stand in for a flag and two flushes. */
final class ThreadMail {
    /** The turn of an ordered loop. No wildcard matches it. */
    static final int TURN_TAG = -2;

    private record Letter(int from, int tag, ElementType type, MemorySegment payload) {}

    private static final int HEADER_BYTES = 12;

    private final ClusterNode cluster;
    private final MemoryNode memory;
    private final List<Queue<Letter>> boxes;

    ThreadMail(ClusterNode cluster, int threads) {
        this.cluster = cluster;
        memory = cluster.memory;
        boxes = Stream.<Queue<Letter>>generate(ConcurrentLinkedQueue::new)
                .limit(threads)
                .toList();
        memory.coherence.calls.serve(Calls.Service.THREAD_MESSAGE, (_, to, bytes, _) -> {
            ByteBuffer header = ByteBuffer.wrap(bytes);
            Letter letter = new Letter(
                    header.getInt(), header.getInt(), ElementType.at(header.getInt()), MemorySegment.ofBuffer(header));
            boxes.get((int) to - cluster.firstId()).add(letter);
        });
    }

    void send(Worker worker, Span data, int to, int tag) {
        MemorySegment payload = data.copy().segment();
        ByteBuffer bytes = ByteBuffer.allocate(Math.toIntExact(HEADER_BYTES + payload.byteSize()));
        bytes.putInt(cluster.firstId() + worker.local)
                .putInt(tag)
                .putInt(ElementType.of(data.elementType()).ordinal());
        MemorySegment.ofBuffer(bytes).copyFrom(payload);
        int node = cluster.nodeOf(to);
        worker.accessor.released(Sync.Kind.MESSAGE, (long) cluster.firstId() + worker.local, to);
        Runnable post = () -> memory.coherence.calls.post(node, Calls.Service.THREAD_MESSAGE, to, bytes.array());
        worker.accessor.enter();
        if (node == memory.self) {
            post.run();
        } else {
            memory.coherence.changes.releaseFor(node, post);
        }
        worker.accessor.leave();
        if (memory.nodes > 2) {
            memory.stalled(); // this thread does not stay to see a busy third node acknowledge
        }
    }

    Status recv(Worker worker, Span into, int from, int tag) {
        Queue<Letter> box = boxes.get(worker.local);
        Search search = new Search(box, from, tag);
        long start = worker.accessor.tracer.begin();
        worker.accessor.enter();
        worker.accessor.leaveAfter(search);
        worker.accessor.tracer.slice(EventKind.WAIT, start, "thread message");
        Letter letter = requireNonNull(search.found);
        worker.accessor.acquired(Sync.Kind.MESSAGE, letter.from(), (long) cluster.firstId() + worker.local);
        Span payload = Span.of(letter.payload(), layoutOf(letter.type()));
        if (payload.count() > into.count() || (payload.count() > 0 && payload.elementType() != into.elementType())) {
            throw new IllegalArgumentException(
                    "thread " + letter.from() + " sent " + payload + ", but the receive has room for " + into);
        }
        into.copyFrom(payload);
        return new Status(letter.from(), letter.tag(), payload.count());
    }

    private static ValueLayout layoutOf(ElementType type) {
        return switch (type) {
            case BYTE -> JAVA_BYTE;
            case SHORT -> JAVA_SHORT;
            case CHAR -> JAVA_CHAR;
            case INT -> JAVA_INT;
            case LONG -> JAVA_LONG;
            case FLOAT -> JAVA_FLOAT;
            case DOUBLE -> JAVA_DOUBLE;
            case BOOLEAN -> JAVA_BOOLEAN;
        };
    }

    private static final class Search implements Awaited {
        private final Queue<Letter> box;
        private final int from;
        private final int tag;
        private @Nullable Letter found;

        Search(Queue<Letter> box, int from, int tag) {
            this.box = box;
            this.from = from;
            this.tag = tag;
        }

        @Override
        public boolean isDone() {
            for (Iterator<Letter> letters = box.iterator(); found == null && letters.hasNext(); ) {
                Letter letter = letters.next();
                if ((letter.from() == from || from == Communicator.ANY_SOURCE)
                        && (letter.tag() == tag || (tag == Communicator.ANY_TAG && letter.tag() >= 0))) {
                    letters.remove();
                    found = letter;
                }
            }
            return found != null;
        }

        @Override
        public String describe() {
            String sender = from == Communicator.ANY_SOURCE ? "any thread" : "thread " + from;
            return (tag == TURN_TAG ? "its turn in an ordered loop, after " : "a message with tag " + tag + " from ")
                    + sender;
        }
    }
}
