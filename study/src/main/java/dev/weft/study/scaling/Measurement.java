package dev.weft.study.scaling;

import static java.util.Objects.requireNonNull;

import dev.weft.common.Style;
import java.util.Map;

/**
 * A configuration's medians, flat so that it reads well as JSON.
 *
 * @param series the variant, or without one the style
 * @param speedUp against the first configuration of the same series
 * @param oversubscribed whether a host had more workers than cores, so that the time says nothing about scaling
 */
public record Measurement(
        String series,
        Style style,
        int nodes,
        int threads,
        double seconds,
        double speedUp,
        double bytes,
        double waitSeconds,
        boolean oversubscribed,
        Map<String, Double> values) {
    public double value(String name) {
        return requireNonNull(values.get(name), name);
    }
}
