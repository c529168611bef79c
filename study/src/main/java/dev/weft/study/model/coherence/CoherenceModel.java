package dev.weft.study.model.coherence;

import dev.weft.BadInputException;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One primitive under one protocol, verified, and ready to solve for any latencies.
 *
 * {@snippet :
 * new CoherenceModel(Primitive.find("SR2"), CacheTable.find("A"), 2).solve(Latencies.FITTED.getFirst()).latencyMicros();
 * }
 */
public final class CoherenceModel {
    public static final int MOST_PROCESSORS = 4;

    /**
     * Long-run means. Misses are those of all processors together, in one round trip or one barrier.
     *
     * @param latencyMicros half a round trip, or one barrier
     * @param misses by the groups in which the variables are declared
     */
    public record Solution(
            int states, double latencyMicros, Map<String, Double> misses, Map<String, Double> missesByVariable) {}

    private final Primitive primitive;
    private final CacheTable table;
    private final int processors;
    private final Map<List<Integer>, StateSpace> spaces = new HashMap<>();

    /** @throws Violation if any run breaks a rule */
    public CoherenceModel(Primitive primitive, CacheTable table, int processors) {
        if (processors < 2 || processors > (primitive.isBarrier() ? MOST_PROCESSORS : 2)) {
            throw new BadInputException(primitive.name()
                    + (primitive.isBarrier() ? " runs on 2 to " + MOST_PROCESSORS : " is a ping-pong and runs on 2")
                    + " processors, not " + processors);
        }
        this.primitive = primitive;
        this.table = table;
        this.processors = processors;
        table.verify(processors);
        // With one phase to a transfer, a trace has one line for each access.
        space(Collections.nCopies(Transfer.values().length, 1));
    }

    private StateSpace space(List<Integer> phaseCounts) {
        return spaces.computeIfAbsent(
                phaseCounts,
                _ -> new StateSpace(
                        primitive.name() + " under protocol " + table.name(),
                        new Multiprocessor(primitive, table, processors, phaseCounts)));
    }

    public Solution solve(Latencies latencies) {
        StateSpace space = space(latencies.phaseCounts());
        MarkovChain.Round round = MarkovChain.solve(space, latencies);
        Map<String, Double> byGroup = new LinkedHashMap<>();
        Map<String, Double> byVariable = new LinkedHashMap<>();
        for (int index = 0; index < round.misses().length; index++) {
            // Rounding drops the last trace of the misses at start-up.
            double misses = Math.rint(round.misses()[index] * 1e8) / 1e8;
            byGroup.merge(primitive.variables.get(index).group(), misses, Double::sum);
            byVariable.put(primitive.variables.get(index).name(), misses);
        }
        return new Solution(space.size(), latency(round.micros()), byGroup, byVariable);
    }

    /** The latency in one seeded random run. */
    public double simulate(Latencies latencies, int rounds, long seed) {
        return latency(Simulation.microsPerRound(
                new Multiprocessor(primitive, table, processors, latencies.phaseCounts()), latencies, rounds, seed));
    }

    private double latency(double roundMicros) {
        return primitive.isBarrier() ? roundMicros : roundMicros / 2;
    }
}
