package dev.weft.study.model.coherence;

import dev.weft.BadInputException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.jspecify.annotations.Nullable;

/**
 * Solves πQ = 0 by block Gauss-Seidel. Wait loops make the chain stiff, so each is solved exactly, and a sweep then
 * carries the probability through at least one whole round. Transient states drain by themselves.
 */
final class MarkovChain {
    private static final int LARGEST_INVERTED = 128;
    private static final double TOLERANCE = 1e-11;
    private static final long MOST_WORK = 500_000_000;

    /** The long-run means of one round: a round trip, or a barrier. Misses are by variable, of all processors together. */
    record Round(double micros, double[] misses) {}

    private final StateSpace space;
    private final int fanOut;
    private final List<int[]> blocks;
    private final int[] blockOf;
    private final int[] targets;
    private final boolean[] staysInBlock;
    private final double[] chances;
    private final double[] holdingMicros;
    private final @Nullable DMatrixRMaj[] inverses;
    private final double[] visits;
    private long work;

    private MarkovChain(StateSpace space, Latencies latencies) {
        this.space = space;
        fanOut = space.fanOut;
        blocks = Blocks.of(space);
        blockOf = new int[space.size()];
        for (int block = 0; block < blocks.size(); block++) {
            for (int state : blocks.get(block)) {
                blockOf[state] = block;
            }
        }
        targets = space.edges.stream().mapToInt(StateSpace.Edge::target).toArray();
        chances = space.edges.stream()
                .mapToDouble(edge -> 1 / latencies.phases(edge.transfer()).get(edge.phase()))
                .toArray();
        holdingMicros = IntStream.range(0, space.size())
                .mapToDouble(state -> 1
                        / Arrays.stream(chances, state * fanOut, (state + 1) * fanOut)
                                .sum())
                .toArray();
        staysInBlock = new boolean[targets.length];
        for (int edge = 0; edge < targets.length; edge++) {
            chances[edge] *= holdingMicros[edge / fanOut];
            staysInBlock[edge] =
                    space.edges.get(edge).rounds() == 0 && blockOf[targets[edge]] == blockOf[edge / fanOut];
        }
        inverses = new DMatrixRMaj[blocks.size()];
        visits = new double[space.size()];
    }

    static Round solve(StateSpace space, Latencies latencies) {
        return new MarkovChain(space, latencies).solve();
    }

    private Round solve() {
        double[] entering = new double[space.size()];
        entering[0] = 1;
        for (double change = 1; change > TOLERANCE; ) {
            double[] returning = sweep(entering.clone());
            // A long wait loop loses a little probability to rounding.
            double total = Arrays.stream(returning).sum();
            change = 0;
            for (int state = 0; state < entering.length; state++) {
                change += Math.abs(returning[state] / total - entering[state]);
                // Keeping some of the old distribution stops a periodic chain from going round for ever.
                entering[state] += 0.7 * (returning[state] / total - entering[state]);
            }
            spend(targets.length);
        }
        double rounds = 0;
        double micros = 0;
        double[] misses = new double[space.machine.primitive.variables.size()];
        for (int edge = 0; edge < targets.length; edge++) {
            double taken = visits[edge / fanOut] * chances[edge];
            rounds += taken * space.edges.get(edge).rounds();
            micros += taken * holdingMicros[edge / fanOut];
            if (space.edges.get(edge).missed() >= 0) {
                misses[space.edges.get(edge).missed()] += taken;
            }
        }
        double count = rounds;
        return new Round(
                micros / count,
                Arrays.stream(misses).map(total -> total / count).toArray());
    }

    /** Returns the probability that flows back to blocks already passed. */
    private double[] sweep(double[] inflow) {
        double[] returning = new double[inflow.length];
        for (int block = 0; block < blocks.size(); block++) {
            int[] states = blocks.get(block);
            if (states.length <= LARGEST_INVERTED) {
                visitExactly(block, inflow);
            } else {
                visitByRelaxing(states, inflow);
            }
            for (int state : states) {
                for (int edge = state * fanOut; edge < (state + 1) * fanOut; edge++) {
                    if (!staysInBlock[edge]) {
                        (blockOf[targets[edge]] > block ? inflow : returning)[targets[edge]] +=
                                visits[state] * chances[edge];
                    }
                }
            }
        }
        return returning;
    }

    private void visitExactly(int block, double[] inflow) {
        int[] states = blocks.get(block);
        DMatrixRMaj inverse = inverses[block];
        if (inverse == null) {
            Arrays.sort(states);
            inverse = CommonOps_DDRM.identity(states.length);
            for (int from = 0; from < states.length; from++) {
                for (int edge = states[from] * fanOut; edge < (states[from] + 1) * fanOut; edge++) {
                    if (staysInBlock[edge]) {
                        inverse.add(Arrays.binarySearch(states, targets[edge]), from, -chances[edge]);
                    }
                }
            }
            CommonOps_DDRM.invert(inverse);
            inverses[block] = inverse;
        }
        for (int to = 0; to < states.length; to++) {
            double total = 0;
            for (int from = 0; from < states.length; from++) {
                total += inverse.unsafe_get(to, from) * inflow[states[from]];
            }
            visits[states[to]] = total;
        }
    }

    /** Pushes the inflow round the block until next to none of it is left inside. */
    private void visitByRelaxing(int[] states, double[] inflow) {
        double enough = 0;
        for (int state : states) {
            visits[state] = 0;
            enough += inflow[state] * TOLERANCE / 100;
        }
        for (double moved = Double.POSITIVE_INFINITY; moved > enough + Double.MIN_NORMAL; ) {
            moved = 0;
            for (int state : states) {
                double mass = inflow[state];
                inflow[state] = 0;
                visits[state] += mass;
                moved += mass;
                for (int edge = state * fanOut; edge < (state + 1) * fanOut; edge++) {
                    inflow[targets[edge]] += staysInBlock[edge] ? mass * chances[edge] : 0;
                }
            }
            spend((long) states.length * fanOut);
        }
    }

    private void spend(long edges) {
        work += edges;
        if (work > MOST_WORK) {
            throw new BadInputException("the Markov chain of " + space.machine.primitive.name()
                    + " mixes too slowly to solve; use fewer processors or phases, or latencies that differ less");
        }
    }
}
