package dev.weft.team;

import dev.weft.memory.access.MemoryNode;
import dev.weft.memory.coherence.Calls;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Deals out the indices of dynamic and guided loops. Each node keeps the counter for its own contiguous share, so a
 * thread sends messages only once that is used up, and most indices run where their pages are at home.
 */
final class Chunks {
    private static final long NONE_LEFT = -1;

    private static final class Share {
        final AtomicLong taken = new AtomicLong();
        final AtomicInteger refusals = new AtomicInteger();
    }

    private final MemoryNode memory;
    private final int[] firstIds;
    private final int teamSize;
    private final Map<Long, Share> shares = new ConcurrentHashMap<>();

    Chunks(MemoryNode memory, int[] firstIds) {
        this.memory = memory;
        this.firstIds = firstIds;
        teamSize = firstIds[memory.nodes];
        memory.coherence.calls.serve(Calls.Service.LOOP_CHUNK, (_, loop, request, answer) -> {
            ByteBuffer terms = ByteBuffer.wrap(request);
            answer.give(take(loop, share(loop), terms.getLong(), terms.getLong(), terms.get() != 0), Calls.NO_BYTES);
        });
    }

    /** Where the part for a thread begins, of so many indices. */
    static long boundary(long count, int thread, int threads) {
        return count / threads * thread + Math.min(thread, count % threads);
    }

    void run(Worker worker, long from, long count, Schedule schedule, RangeBody body) throws Exception {
        long loop = worker.loops++;
        boolean guided = schedule.kind() == Schedule.Kind.GUIDED;
        Share own = share(loop);
        for (int distance = 0; distance < memory.nodes; distance++) {
            int node = (memory.self + distance) % memory.nodes;
            long first = boundary(count, firstIds[node], teamSize);
            long length = boundary(count, firstIds[node + 1], teamSize) - first;
            byte[] terms = ByteBuffer.allocate(17)
                    .putLong(length)
                    .putLong(schedule.chunk())
                    .put((byte) (guided ? 1 : 0))
                    .array();
            while (true) {
                long start = distance == 0
                        ? take(loop, own, length, schedule.chunk(), guided)
                        : worker.accessor
                                .call(
                                        "a chunk of a loop",
                                        pending -> memory.coherence.calls.ask(
                                                node, Calls.Service.LOOP_CHUNK, loop, terms, pending))
                                .value();
                if (start == NONE_LEFT) {
                    break;
                }
                body.run(from + first + start, from + first + start + size(start, length, schedule.chunk(), guided));
            }
        }
    }

    private Share share(long loop) {
        return shares.computeIfAbsent(loop, _ -> new Share());
    }

    private long take(long loop, Share share, long length, long chunk, boolean guided) {
        for (long start = share.taken.get(); start < length; start = share.taken.get()) {
            if (share.taken.compareAndSet(start, start + size(start, length, chunk, guided))) {
                return start;
            }
        }
        if (share.refusals.incrementAndGet() == teamSize) {
            shares.remove(loop);
        }
        return NONE_LEFT;
    }

    private long size(long start, long length, long chunk, boolean guided) {
        long left = length - start;
        return Math.min(left, guided ? Math.max(chunk, left / (2L * teamSize)) : chunk);
    }
}
