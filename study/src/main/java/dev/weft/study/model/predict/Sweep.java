package dev.weft.study.model.predict;

import dev.weft.BadInputException;
import dev.weft.Weft;
import dev.weft.apps.kernels.Timing;
import dev.weft.apps.kernels.laplace.Laplace;
import dev.weft.common.Style;
import dev.weft.message.algorithm.Range;
import dev.weft.message.algorithm.Step;
import java.util.List;

/** The 5-point sweep of a square grid. Each rank has a band of rows, and trades one row with each neighbour. */
public record Sweep(int size) implements Application {
    private static final long CELLS_TIMED = 100_000_000;

    public Sweep {
        if (size < 3 || size > 1 << 20) {
            throw new BadInputException("the sweep's side must be from 3 to " + (1 << 20) + ", not " + size);
        }
    }

    @Override
    public String description() {
        return "a sweep of " + size + " x " + size;
    }

    @Override
    public List<Split> splits(int ranks) {
        int rows = size - 2;
        Range row = new Range(Range.Store.DATA, 0, size);
        return ranks > Math.min(rows, Platform.MOST_RANKS)
                ? List.of()
                : List.of(new Split("1x" + ranks, (double) Math.ceilDiv(rows, ranks) / rows, rank -> {
                    int above = rank > 0 ? rank - 1 : Step.NOBODY;
                    int below = rank < ranks - 1 ? rank + 1 : Step.NOBODY;
                    return ranks == 1
                            ? List.of()
                            : List.of(
                                    new Step.Exchange(below, row, above, row, true),
                                    new Step.Exchange(above, row, below, row, true));
                }));
    }

    @Override
    public int barriers() {
        return 1;
    }

    @Override
    public double measureMicros(Style style, int cores) {
        if (2L * Double.BYTES * size * size > Runtime.getRuntime().maxMemory() / 2) {
            throw new BadInputException(
                    description() + " is too large to measure here; give the time of a step with --one-node");
        }
        Laplace laplace = new Laplace(size, Math.clamp(CELLS_TIMED / size / size, 2, 5000));
        double[] seconds = {0};
        Weft.local(style == Style.MESSAGES ? cores : 1)
                .threads(style == Style.MESSAGES ? 1 : cores)
                .spmd(world -> new Timing(0.8, 5)
                        .run(world, laplace, style)
                        .ifPresent(
                                result -> seconds[0] = result.requireVerified().seconds()));
        return 1e6 * seconds[0] / laplace.steps();
    }
}
