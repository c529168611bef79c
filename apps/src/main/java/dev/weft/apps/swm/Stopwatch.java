package dev.weft.apps.swm;

import java.util.EnumMap;
import java.util.Map;

/** Divides one worker's time among the phases. */
final class Stopwatch {
    private final double[] seconds = new double[Phase.values().length];
    private long last;

    /** Names the values of {@link #seconds}. */
    static Map<Phase, Double> byPhase(double[] seconds) {
        Map<Phase, Double> phases = new EnumMap<>(Phase.class);
        for (Phase phase : Phase.values()) {
            phases.put(phase, seconds[phases.size()]);
        }
        return phases;
    }

    void start() {
        last = System.nanoTime();
    }

    /** The time since the last lap, or the start, belongs to this phase. */
    @SuppressWarnings("EnumOrdinal") // Travels as an array.
    void lap(Phase phase) {
        long now = System.nanoTime();
        seconds[phase.ordinal()] += (now - last) * 1e-9;
        last = now;
    }

    /** In the order of the phases. */
    double[] seconds() {
        return seconds.clone();
    }
}
