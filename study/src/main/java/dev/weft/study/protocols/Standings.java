package dev.weft.study.protocols;

import static java.util.Objects.requireNonNull;

import dev.weft.common.Samples;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Rivals by their median time, which tells those that are slower from those that only noise sets apart. */
final class Standings<T> {
    /** Closer than this, two medians count as equal however steady they are. */
    private static final double SMALLEST_DIFFERENCE = 1.01;

    private final Map<T, Samples> times;
    private final List<T> order;
    private final double margin;

    Standings(Map<T, Samples> times) {
        this(times, SMALLEST_DIFFERENCE);
    }

    Standings(Map<T, Samples> times, double margin) {
        this.times = times;
        this.margin = margin;
        order = times.keySet().stream()
                .sorted(Comparator.comparingDouble(rival -> of(rival).median()))
                .toList();
    }

    Samples of(T rival) {
        return requireNonNull(times.get(rival));
    }

    /** The fastest first. */
    List<T> order() {
        return order;
    }

    double best() {
        return of(order.getFirst()).median();
    }

    /** How much longer than the fastest it takes, as a fraction. */
    double loss(T rival) {
        return of(rival).median() / best() - 1;
    }

    /** The fastest, and all that it is not clearly faster than. */
    List<T> leaders() {
        return order.stream()
                .filter(rival ->
                        1 + loss(rival) < margin || !of(order.getFirst()).isClearlyBelow(of(rival)))
                .toList();
    }

    Optional<T> winner() {
        return leaders().size() == 1 && order.size() > 1 ? Optional.of(order.getFirst()) : Optional.empty();
    }

    String verdict() {
        List<T> leaders = leaders();
        if (leaders.size() == order.size()) {
            return "no difference beyond the noise";
        }
        return winner().map(Object::toString)
                .orElseGet(() -> leaders.size() <= 4
                        ? "tie: " + leaders.stream().map(Object::toString).collect(Collectors.joining("; "))
                        : leaders.size() + " of " + order.size() + " tie");
    }
}
