package dev.weft.memory.coherence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.engine.ElementType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A random program without data races. Between barriers each element has one role, so every read must see the latest
 * write in the order in which the moves happened, which is what a sequential run in that order gives.
 */
final class RandomProgram {
    private static final int ELEMENTS = 14;
    private static final int PHASES = 3;

    private final SplittableRandom random;
    private final SimulatedCluster cluster;
    private final List<SimulatedThread> threads;
    private final long[] elements;
    private final Map<Long, Long> sequential = new HashMap<>();
    private int relays;

    RandomProgram(long seed) {
        random = new SplittableRandom(seed);
        int nodes = 2 + random.nextInt(3);
        int pageShift = 12 + random.nextInt(4) / 3;
        int pages = 1 + random.nextInt(4);
        ElementType type =
                List.of(ElementType.BYTE, ElementType.INT, ElementType.LONG).get(random.nextInt(3));
        long perPage = 1L << (pageShift - type.shift());
        RegionSpec spec = new RegionSpec(
                0,
                "array",
                type,
                new long[] {pages * perPage},
                pageShift,
                random.nextInt(-2, nodes),
                random.nextInt(3));
        long home = IntStream.range(0, nodes)
                .mapToLong(node -> spec.homeBytes(node, nodes))
                .max()
                .orElseThrow();
        long allowance = random.nextBoolean() ? 1 << 20 : home + home / 16 + random.nextInt(2) * 9000L;
        cluster = new SimulatedCluster(random, nodes, allowance, random.nextInt(4) == 0 ? 1 : Barriers.MOST_DIRECT);
        if (random.nextBoolean()) {
            // These programs write a few elements of a page, so none would otherwise be sent whole.
            Arrays.stream(cluster.nodes).forEach(node -> node.changes.denseShare = 0);
        }
        cluster.nodes[0].regions.allocate(spec, verdicts -> assertThat(verdicts).containsOnly(-1));
        cluster.nodes[0].settle();
        cluster.runToEnd();
        threads = cluster.threads;
        for (Coherence node : cluster.nodes) {
            SimulatedThread.Meeting meeting = new SimulatedThread.Meeting();
            for (int left = 1 + random.nextInt(3); left > 0; left--) {
                threads.add(new SimulatedThread(cluster, node, node.regions.find(0), meeting));
            }
        }
        // Neighbours, at both ends of the pages.
        elements = LongStream.generate(
                        () -> random.nextInt(pages) * perPage + Math.floorMod(random.nextInt(-8, 8), perPage))
                .distinct()
                .limit(ELEMENTS)
                .toArray();
    }

    void run() {
        for (int phase = 0; phase < PHASES; phase++) {
            planPhase();
            threads.forEach(SimulatedThread::barrier);
        }
        for (SimulatedThread thread : threads) {
            Arrays.stream(elements).forEach(element -> read(thread, element));
        }
        cluster.runToEnd();
        threads.forEach(thread -> thread.barrier());
        cluster.runToEnd();
        cluster.close();
    }

    private void planPhase() {
        List<Long> free = new ArrayList<>(Arrays.stream(elements).boxed().toList());
        Collections.shuffle(free, random);
        long[] guarded = {free.removeLast(), free.removeLast()};
        long counter = free.removeLast();
        long constant = free.removeLast();
        long flag = free.removeLast();
        long handed = free.removeLast();
        for (int id = 0; id < threads.size(); id++) {
            List<Long> own = new ArrayList<>();
            for (int i = id; i < free.size(); i += threads.size()) {
                own.add(free.get(i));
            }
            planThread(threads.get(id), own, guarded, counter, constant);
        }
        if (random.nextBoolean()) {
            planRelay(flag, handed);
        }
        Collections.shuffle(threads, random);
    }

    private void planThread(SimulatedThread thread, List<Long> own, long[] guarded, long counter, long constant) {
        for (int left = random.nextInt(7); left > 0; left--) {
            long mine = own.isEmpty() ? -1 : own.get(random.nextInt(own.size()));
            switch (random.nextInt(own.isEmpty() ? 6 : 11)) {
                case 0 -> read(thread, constant);
                case 1, 2 -> {
                    int lock = random.nextInt(2);
                    thread.lock(lock);
                    read(thread, guarded[lock]);
                    write(thread, guarded[lock]);
                    thread.unlock(lock);
                }
                case 3 -> {
                    // Adds may be answered in another order than the home applied them, so only the total is known.
                    thread.atomic(counter, Atomics.Operation.ADD, 1, _ -> sequential.merge(counter, 1L, Long::sum));
                }
                case 4 -> thread.flush();
                case 5 -> thread.drop(elements[random.nextInt(ELEMENTS)]);
                case 6 -> read(thread, mine);
                case 7 -> {
                    thread.openView(mine, Region.WRITE);
                    store(thread, mine);
                    read(thread, constant);
                    thread.safePoint();
                    check(thread, mine);
                    store(thread, mine);
                    thread.endViews();
                }
                default -> write(thread, mine);
            }
        }
    }

    /** An element passes along up to three threads, by flags with flushes or by atomics. */
    private void planRelay(long flag, long handed) {
        boolean atomically = random.nextBoolean();
        List<SimulatedThread> relay = new ArrayList<>(threads);
        Collections.shuffle(relay, random);
        // Each turn has a value that the flag cannot have had before, even as a counter.
        long first = 120 - 30L * relays++;
        for (int turn = 0; turn < Math.min(3, relay.size()); turn++) {
            SimulatedThread thread = relay.get(turn);
            long value = first + turn;
            if (turn > 0) {
                awaitFlag(thread, flag, value - 1, atomically);
            }
            read(thread, handed);
            write(thread, handed);
            if (atomically) {
                thread.atomic(flag, Atomics.Operation.STORE, value, _ -> {});
            } else {
                thread.flush();
                thread.need(flag, Region.WRITE);
                thread.then(() -> thread.store(flag, value));
                thread.flush();
            }
            thread.then(() -> sequential.merge(
                    flag, value, (old, fresh) -> old >= first && old < first + 4 ? Math.max(old, fresh) : fresh));
        }
    }

    private void awaitFlag(SimulatedThread thread, long flag, long value, boolean atomically) {
        long[] seen = {0};
        thread.repeat(
                () -> {
                    if (atomically) {
                        thread.atomic(flag, Atomics.Operation.LOAD, 0, old -> seen[0] = old);
                    } else {
                        thread.flush();
                        thread.need(flag, Region.READ);
                        thread.then(() -> seen[0] = thread.load(flag));
                    }
                },
                () -> seen[0] == value);
        if (!atomically) {
            thread.flush();
        }
    }

    private void read(SimulatedThread thread, long element) {
        thread.need(element, Region.READ);
        check(thread, element);
    }

    private void check(SimulatedThread thread, long element) {
        thread.then(() -> assertThat(thread.load(element))
                .as("element %d", element)
                .isEqualTo(sequential.getOrDefault(element, 0L).byteValue()));
    }

    private void write(SimulatedThread thread, long element) {
        thread.need(element, Region.WRITE);
        store(thread, element);
    }

    /** Few values, so that an element often returns to what it was. */
    private void store(SimulatedThread thread, long element) {
        long value = random.nextInt(3);
        thread.then(() -> {
            thread.store(element, value);
            sequential.put(element, value);
        });
    }
}
