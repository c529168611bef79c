package dev.weft.study.model.coherence;

import java.io.Serial;
import java.util.List;

/** A primitive or a cache table breaks a rule. */
public final class Violation extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    private final String[] trace;

    Violation(String rule, List<String> trace) {
        super(rule);
        this.trace = trace.toArray(String[]::new);
    }

    /** A shortest run of actions from the start to the violation. */
    public List<String> trace() {
        return List.of(trace);
    }
}
