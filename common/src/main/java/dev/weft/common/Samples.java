package dev.weft.common;

import java.util.Arrays;

/** Repeated timings of one thing, in seconds. */
public final class Samples {
    /** With fewer, the whole range is not even a 90% interval of the median. */
    public static final int FEWEST_TO_COMPARE = 5;

    private final double[] sorted;

    public Samples(double... seconds) {
        if (seconds.length == 0) {
            throw new IllegalArgumentException("there are no samples");
        }
        sorted = seconds.clone();
        Arrays.sort(sorted);
    }

    public int count() {
        return sorted.length;
    }

    public double median() {
        return (sorted[(count() - 1) / 2] + sorted[count() / 2]) / 2;
    }

    /** The lower end of the median's 95% confidence interval, from order statistics, which assume no distribution. */
    public double low() {
        return sorted[outside()];
    }

    public double high() {
        return sorted[count() - 1 - outside()];
    }

    /** Whether the two intervals are apart, with this one below. */
    public boolean isClearlyBelow(Samples other) {
        return Math.min(count(), other.count()) >= FEWEST_TO_COMPARE && high() < other.low();
    }

    private int outside() {
        return (int) Math.max(0, Math.round((count() - 1.96 * Math.sqrt(count())) / 2) - 1);
    }
}
