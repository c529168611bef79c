package dev.weft.study.model.predict;

import dev.weft.study.model.topology.Graph;
import dev.weft.study.model.topology.Topology;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Routes the messages of a round, and finds how far each is slowed by those that share its links. Thread-safe. */
final class Traffic {
    private static final long MOST_REMEMBERED = 8_000_000;

    /** For each message, the links that it crosses and the factor by which its bandwidth falls. */
    record Sharing(int[] hops, double[] slowdown) {}

    private final Topology topology;
    private final Map<IntBuffer, Sharing> known = new ConcurrentHashMap<>();
    private final AtomicLong remembered = new AtomicLong();

    Traffic(Topology topology) {
        this.topology = topology;
    }

    /** Message i goes from node {@code ends[2i]} to {@code ends[2i + 1]}. Rounds repeat, within an algorithm and at every size. */
    Sharing of(int[] ends) {
        IntBuffer key = IntBuffer.wrap(ends);
        if (remembered.get() > MOST_REMEMBERED && !known.containsKey(key)) {
            return share(ends);
        }
        return known.computeIfAbsent(key, _ -> {
            remembered.addAndGet(ends.length);
            return share(ends);
        });
    }

    private Sharing share(int[] ends) {
        Graph graph = topology.graph();
        int[] load = new int[2 * graph.links()];
        Sharing sharing = new Sharing(new int[ends.length / 2], new double[ends.length / 2]);
        Topology.Legs count =
                (first, links, forward) -> increment(load, forward ? first : graph.links() + first, links);
        for (int message = 0; message < ends.length / 2; message++) {
            topology.route(ends[2 * message], ends[2 * message + 1], count);
        }
        Arrays.fill(sharing.slowdown, 1);
        for (int index = 0; index < ends.length / 2; index++) {
            int message = index;
            topology.route(ends[2 * message], ends[2 * message + 1], (first, links, forward) -> {
                if (links > 0) {
                    sharing.hops[message] += links;
                    sharing.slowdown[message] = Math.max(
                            sharing.slowdown[message],
                            greatest(load, forward ? first : graph.links() + first, links) / graph.capacity(first));
                }
            });
        }
        return sharing;
    }

    private static void increment(int[] load, int from, int count) {
        for (int at = from; at < from + count; at++) {
            load[at]++;
        }
    }

    private static int greatest(int[] load, int from, int count) {
        int greatest = 0;
        for (int at = from; at < from + count; at++) {
            greatest = Math.max(greatest, load[at]);
        }
        return greatest;
    }
}
