package dev.weft.memory.coherence;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Nodes of the protocol with no threads: one seed decides which message is handled, or which thread moves, next. */
final class SimulatedCluster {
    private static final int MOST_MOVES = 2_000_000;

    /** Batches that have yet to leave their sender, and copies of those that have. */
    private static final class Channel {
        final ArrayDeque<Batch> queued = new ArrayDeque<>();
        final ArrayDeque<byte[]> gone = new ArrayDeque<>();

        boolean isEmpty() {
            return queued.isEmpty() && gone.isEmpty();
        }
    }

    final Coherence[] nodes;
    final List<SimulatedThread> threads = new ArrayList<>();

    private final SplittableRandom random;
    private final boolean delivers;
    private final List<Channel> channels = new ArrayList<>();
    /** Some channels and threads are far slower than others, which is what brings rare orders about. */
    private final double[] speeds;

    SimulatedCluster(SplittableRandom random, int size, long allowance, int mostDirect) {
        this.random = random;
        delivers = random.nextBoolean();
        nodes = new Coherence[size];
        for (int node = 0; node < size; node++) {
            int from = node;
            nodes[node] = new Coherence(node, size, allowance, mostDirect, new Outbox.Transport() {
                @Override
                public void send(int to, Batch batch) {
                    channels.get(from * size + to).queued.add(batch);
                }

                @Override
                public boolean delivers() {
                    return delivers;
                }
            });
            Stream.generate(Channel::new).limit(size).forEach(channels::add);
        }
        speeds = new double[size * size + 3 * size];
    }

    void runToEnd() {
        for (int moves = 0;
                threads.stream().anyMatch(SimulatedThread::hasWork)
                        || channels.stream().anyMatch(c -> !c.isEmpty());
                moves++) {
            assertThat(moves).as("the program hangs").isLessThan(MOST_MOVES);
            if (moves % 1500 == 0) {
                Arrays.setAll(speeds, _ -> random.nextInt(3) == 0 ? 0.03 : 1);
            }
            for (int tries = 0; tries < 8; tries++) {
                move(random.nextInt(channels.size() + threads.size()));
            }
        }
    }

    private void move(int actor) {
        if (random.nextDouble() > speeds[actor]) {
            return;
        }
        if (actor >= channels.size()) {
            threads.get(actor - channels.size()).move();
        } else if (random.nextBoolean() && !channels.get(actor).queued.isEmpty()) {
            Batch batch = channels.get(actor).queued.remove();
            channels.get(actor)
                    .gone
                    .add(MEMORY.asSlice(batch.address, batch.length).toArray(JAVA_BYTE));
            nodes[actor / nodes.length].sent(batch);
            nodes[actor / nodes.length].settle();
        } else if (!channels.get(actor).gone.isEmpty()) {
            handle(actor);
        }
    }

    private void handle(int channel) {
        try (Arena arena = Arena.ofConfined()) {
            byte[] bytes = channels.get(channel).gone.remove();
            long address = arena.allocate(bytes.length, 8)
                    .copyFrom(MemorySegment.ofArray(bytes))
                    .address();
            nodes[channel % nodes.length].receive(channel / nodes.length, address, bytes.length);
            nodes[channel % nodes.length].settle();
        }
    }

    /** What an acquire does if sent batches count as delivered. With two nodes, only a flush needs it. */
    void catchUp(Coherence node, boolean atFlush) {
        for (int channel = List.of(nodes).indexOf(node); channel < channels.size(); channel += nodes.length) {
            while (delivers
                    && (atFlush || nodes.length > 2)
                    && !channels.get(channel).gone.isEmpty()) {
                handle(channel);
            }
        }
    }

    void close() {
        Arrays.stream(nodes).forEach(Coherence::close);
    }
}
