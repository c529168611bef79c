package dev.weft.study.model.coherence;

import java.util.SplittableRandom;

/** Runs the processors with random times, using neither the state space nor its solver. */
final class Simulation {
    private static final int WARM_UP_ROUNDS = 100;

    private Simulation() {}

    static double microsPerRound(Multiprocessor machine, Latencies latencies, int rounds, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        short[] state = machine.start();
        double micros = 0;
        for (int begun = -WARM_UP_ROUNDS; begun < rounds; ) {
            int first = 0;
            double soonest = Double.POSITIVE_INFINITY;
            for (int id = 0; id < machine.processors; id++) {
                double wait = random.nextExponential()
                        * latencies.phases(machine.pending(state, id)).get(machine.phase(state, id));
                if (wait < soonest) {
                    soonest = wait;
                    first = id;
                }
            }
            Multiprocessor.Action action = machine.act(state, first);
            micros += begun >= 0 ? soonest : 0;
            begun += action.rounds();
            state = action.next();
        }
        return micros / rounds;
    }
}
