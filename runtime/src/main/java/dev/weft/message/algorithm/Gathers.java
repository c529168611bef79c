package dev.weft.message.algorithm;

import java.util.function.IntFunction;

/** Gather, scatter and allgather, with even blocks or uneven. */
final class Gathers {
    private Gathers() {}

    static void gather(Steps steps) {
        Shape shape = steps.shape;
        if (shape.rank() != shape.root()) {
            steps.send(shape.root(), shape.whole());
            return;
        }
        IntFunction<Range> blocks = shape.intoBlocks();
        steps.copy(shape.whole(), blocks.apply(shape.rank()));
        for (int k = 1; k < shape.size(); k++) {
            steps.receive(shape.rankAt(k), blocks.apply(shape.rankAt(k)));
        }
    }

    static void scatter(Steps steps) {
        Shape shape = steps.shape;
        Range mine = Range.into(0, shape.count());
        if (shape.rank() != shape.root()) {
            steps.receive(shape.root(), mine);
            return;
        }
        IntFunction<Range> blocks = shape.dataBlocks();
        for (int k = 1; k < shape.size(); k++) {
            steps.send(shape.rankAt(k), blocks.apply(shape.rankAt(k)));
        }
        steps.copy(blocks.apply(shape.rank()), mine);
    }

    static void ring(Steps steps) {
        Shape shape = steps.shape;
        IntFunction<Range> blocks = shape.intoBlocks();
        steps.copy(shape.whole(), blocks.apply(shape.rank()));
        for (int k = 0; k < shape.size() - 1; k++) {
            steps.shift(1, blocks.apply(shape.rankAt(-k)), blocks.apply(shape.rankAt(-k - 1)));
        }
    }

    /** Bruck's allgather: what a rank holds doubles each round, starting with its own block. */
    static void doubling(Steps steps) {
        Shape shape = steps.shape;
        long block = shape.count();
        steps.copy(shape.whole(), Range.scratch(0, block));
        for (int held = 1; held < shape.size(); held *= 2) {
            long length = Math.min(held, shape.size() - held) * block;
            steps.shift(-held, Range.scratch(0, length), Range.scratch(held * block, length));
        }
        long before = shape.rank() * block;
        long rest = shape.size() * block - before;
        steps.copy(Range.scratch(0, rest), Range.into(before, rest));
        steps.copy(Range.scratch(rest, before), Range.into(0, before));
    }
}
