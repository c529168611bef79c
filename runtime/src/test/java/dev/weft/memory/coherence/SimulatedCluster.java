package dev.weft.memory.coherence;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Nodes of the protocol with no threads: one seed decides which message is handled, or which thread moves, next. */
final class SimulatedCluster {
    private static final int MOST_MOVES = 2_000_000;

    final Coherence[] nodes;
    final List<SimulatedThread> threads = new ArrayList<>();

    private final SplittableRandom random;
    private final List<ArrayDeque<Batch>> channels = new ArrayList<>();
    /** Some channels and threads are far slower than others, which is what brings rare orders about. */
    private final double[] speeds;

    SimulatedCluster(SplittableRandom random, int size, long allowance, int mostDirect) {
        this.random = random;
        nodes = new Coherence[size];
        for (int node = 0; node < size; node++) {
            int from = node;
            nodes[node] = new Coherence(
                    node,
                    size,
                    allowance,
                    mostDirect,
                    (to, batch) -> channels.get(from * size + to).add(batch));
            Stream.generate(ArrayDeque<Batch>::new).limit(size).forEach(channels::add);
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
        } else if (!channels.get(actor).isEmpty()) {
            Batch batch = channels.get(actor).remove();
            Coherence receiver = nodes[actor % nodes.length];
            receiver.receive(actor / nodes.length, batch.address, batch.length);
            nodes[actor / nodes.length].outbox.recycle(batch);
            receiver.settle();
        }
    }

    void close() {
        Arrays.stream(nodes).forEach(Coherence::close);
    }
}
