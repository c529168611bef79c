package dev.weft.apps.swm;

import java.io.Serializable;
import java.util.Map;

/**
 * What a run ended with, and what it cost.
 *
 * @param step the last step's number, counted from the initial state
 * @param first the diagnostics of the state that this run started from
 * @param phases seconds in the time steps, as the mean over the workers; set-up and output are left out
 */
public record Result(Problem problem, long step, Diagnostics first, Diagnostics last, Map<Phase, Double> phases)
        implements Serializable {
    /** The time in all phases. */
    public double seconds() {
        return phases.values().stream().mapToDouble(Double::doubleValue).sum();
    }
}
