package dev.weft.study.model.predict;

import dev.weft.common.Style;
import dev.weft.message.algorithm.Step;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One time step of an application, as work that divides among ranks and the messages that the division costs. */
public interface Application {
    /**
     * One way to divide a step.
     *
     * @param share the busiest rank's part of the work
     * @param steps each rank's messages
     */
    record Split(String grid, double share, IntFunction<List<Step>> steps) {}

    /** The sweep or the shallow-water step, if that is the name. */
    static Optional<Application> named(String name, @Nullable Integer size, int levels) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "sweep", "laplace" -> Optional.of(new Sweep(size == null ? 2048 : size));
            case "swm" -> Optional.of(ShallowWaterStep.of(size == null ? 85 : size, levels));
            default -> Optional.empty();
        };
    }

    String description();

    /** The ways to divide it among so many ranks, of which there may be none. */
    List<Split> splits(int ranks);

    /** How often a node's threads meet in a step. */
    int barriers();

    /** Times a step on so many cores of this machine, as ranks or as threads. */
    double measureMicros(Style style, int cores);
}
