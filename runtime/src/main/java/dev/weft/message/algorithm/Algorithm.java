package dev.weft.message.algorithm;

import static dev.weft.engine.Collective.ALLGATHER;
import static dev.weft.engine.Collective.ALLGATHERV;
import static dev.weft.engine.Collective.ALLREDUCE;
import static dev.weft.engine.Collective.ALLTOALL;
import static dev.weft.engine.Collective.ALLTOALLV;
import static dev.weft.engine.Collective.BARRIER;
import static dev.weft.engine.Collective.BCAST;
import static dev.weft.engine.Collective.EXSCAN;
import static dev.weft.engine.Collective.GATHER;
import static dev.weft.engine.Collective.GATHERV;
import static dev.weft.engine.Collective.REDUCE;
import static dev.weft.engine.Collective.REDUCE_SCATTER;
import static dev.weft.engine.Collective.SCAN;
import static dev.weft.engine.Collective.SCATTER;
import static dev.weft.engine.Collective.SCATTERV;
import static dev.weft.engine.Collective.SHIFT;
import static dev.weft.engine.Collective.SWAP;

import dev.weft.engine.Collective;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** Weft's collective algorithms: pure functions from a rank's {@link Shape} to its steps, for any number of ranks. */
public enum Algorithm {
    CENTRAL(Map.of(BARRIER, Barriers::central)),
    DISSEMINATION(Map.of(BARRIER, Barriers::dissemination)),
    TREE(Map.of(BARRIER, Barriers::tree)),
    BINOMIAL(Map.of(BCAST, Broadcasts::binomial, REDUCE, Reductions::reduce)),
    PIPELINE(Map.of(BCAST, Broadcasts::pipeline)),
    TWOLEVEL(Map.of(BCAST, Broadcasts::twoLevel)),
    EXCHSUM(Map.of(ALLREDUCE, Sums::exchsum)),
    HALFSUM(Map.of(ALLREDUCE, Sums::halfsum)),
    RINGSUM(Map.of(ALLREDUCE, Sums::ringsum)),
    SRTRANS(Map.of(ALLTOALL, Transposes::srtrans, ALLTOALLV, Transposes::srtrans)),
    SWTRANS(Map.of(ALLTOALL, Transposes::swtrans, ALLTOALLV, Transposes::swtrans)),
    /** Even blocks only: a rank forwards others' blocks, and must know their lengths. */
    LOGTRANS(Map.of(ALLTOALL, Transposes::logtrans)),
    RING(Map.of(ALLGATHER, Gathers::ring, ALLGATHERV, Gathers::ring)),
    DOUBLING(Map.of(ALLGATHER, Gathers::doubling, SCAN, Reductions::scan, EXSCAN, Reductions::exscan)),
    /** Every block goes straight to the rank that wants it. */
    DIRECT(Map.of(
            GATHER, Gathers::gather,
            GATHERV, Gathers::gather,
            SCATTER, Gathers::scatter,
            SCATTERV, Gathers::scatter,
            REDUCE_SCATTER, Reductions::reduceScatter,
            SHIFT,
                    steps -> steps.shift(
                            steps.shape.root(),
                            steps.shape.whole(),
                            steps.shape.intoBlocks().apply(0)),
            SWAP,
                    steps -> steps.swap(
                            steps.shape.root(),
                            steps.shape.whole(),
                            steps.shape.intoBlocks().apply(0))));

    private final Map<Collective, Consumer<Steps>> schedules;

    Algorithm(Map<Collective, Consumer<Steps>> schedules) {
        this.schedules = schedules;
    }

    /** The algorithm of that name, in any letter case. */
    public static Algorithm named(String name) {
        return Arrays.stream(values())
                .filter(algorithm -> algorithm.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "no algorithm is named '" + name + "'; there are " + Arrays.toString(values())));
    }

    public static List<Algorithm> of(Collective kind) {
        return Arrays.stream(values())
                .filter(algorithm -> algorithm.serves(kind))
                .toList();
    }

    /** The choice when nobody names one. {@code bytes} is the size of the data, or of one block. */
    public static Algorithm defaultFor(Collective kind, int ranks, long bytes) {
        return switch (kind) {
            case BARRIER -> DISSEMINATION;
            case BCAST -> ranks > 4 && bytes >= 1 << 20 ? PIPELINE : BINOMIAL;
            case ALLREDUCE -> bytes < 16 << 10 ? EXCHSUM : HALFSUM;
            case ALLTOALL -> ranks >= 8 && bytes <= 256 ? LOGTRANS : SRTRANS;
            case ALLGATHER -> ranks > 3 && bytes <= 2048 ? DOUBLING : RING;
            default -> of(kind).getFirst();
        };
    }

    public boolean serves(Collective kind) {
        return schedules.containsKey(kind);
    }

    public List<Step> steps(Collective kind, Shape shape) {
        Consumer<Steps> schedule = schedules.get(kind);
        if (schedule == null) {
            throw new IllegalArgumentException(this + " is no algorithm for " + kind + "; those are " + of(kind));
        }
        Steps steps = new Steps(shape);
        schedule.accept(steps);
        return steps.list();
    }

    /** The steps of a broadcast or a reduction that works through its data in so many slices, one after another. */
    public List<Step> steps(Collective kind, Shape shape, int slices) {
        return slices == 1 ? steps(kind, shape) : Slices.of(shape, slices, slice -> steps(kind, slice));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
