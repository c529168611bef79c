package dev.weft.apps.plan.goal;

import java.io.Serializable;

/** A bound in Gy, over the whole course, on a figure of a whole structure. Each Gy missed adds the weight to the score. */
public record Goal(Statistic statistic, boolean atLeast, double gray, double weight) implements Serializable {
    /** Half of the last digit that reports show. */
    private static final double TOLERANCE = 0.005;

    public static Goal atLeast(Statistic statistic, double gray, double weight) {
        return new Goal(statistic, true, gray, weight);
    }

    public static Goal atMost(Statistic statistic, double gray, double weight) {
        return new Goal(statistic, false, gray, weight);
    }

    public boolean isMetBy(double value) {
        return (atLeast ? gray - value : value - gray) < TOLERANCE;
    }

    @Override
    public String toString() {
        return statistic + (atLeast ? " >= " : " <= ") + Statistic.plain(gray) + " Gy";
    }
}
