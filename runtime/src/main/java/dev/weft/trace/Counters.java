package dev.weft.trace;

import java.io.Serial;
import java.io.Serializable;
import java.util.Arrays;

/** A value for each {@link Counter}. Not thread-safe. */
public final class Counters implements Serializable {
    @Serial
    private static final long serialVersionUID = 1;

    private final long[] values = new long[Counter.values().length];

    public void add(Counter counter, long amount) {
        values[counter.ordinal()] += amount;
    }

    public void addAll(Counters other) {
        Arrays.setAll(values, i -> values[i] + other.values[i]);
    }

    public long get(Counter counter) {
        return values[counter.ordinal()];
    }

    public Counters copy() {
        Counters copy = new Counters();
        copy.addAll(this);
        return copy;
    }
}
