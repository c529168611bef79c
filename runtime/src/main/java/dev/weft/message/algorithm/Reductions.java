package dev.weft.message.algorithm;

import java.util.function.IntFunction;

/** The reductions other than allreduce. All keep the ranks' order where the operation needs it. */
final class Reductions {
    private Reductions() {}

    static void reduce(Steps steps) {
        Shape shape = steps.shape;
        int top = shape.commutative() ? shape.root() : 0;
        BinomialTree tree = new BinomialTree(shape.rankAt(-top), shape.size());
        boolean isRoot = shape.rank() == shape.root();
        Range total = shape.whole();
        if (!isRoot && !tree.children().isEmpty()) {
            total = Range.scratch(shape.count(), shape.count());
            steps.copy(shape.whole(), total);
        }
        for (int child : tree.children()) {
            steps.receive((child + top) % shape.size(), shape.whole().shadow());
            steps.combine(shape.whole().shadow(), total, false);
        }
        if (!tree.isRoot()) {
            steps.send((tree.parent() + top) % shape.size(), total);
            if (isRoot) {
                steps.receive(top, total);
            }
        } else if (!isRoot) {
            steps.send(shape.root(), total);
        }
    }

    static void reduceScatter(Steps steps) {
        Shape shape = steps.shape;
        IntFunction<Range> blocks = shape.dataBlocks();
        long mine = blocks.apply(shape.rank()).count();
        Range result = Range.into(0, mine);
        IntFunction<Range> share = rank -> rank == shape.size() - 1 ? result : Range.scratch(rank * mine, mine);
        for (int k = 0; k < shape.size(); k++) {
            steps.shift(k, blocks.apply(shape.rankAt(k)), share.apply(shape.rankAt(-k)));
        }
        for (int rank = shape.size() - 2; rank >= 0; rank--) {
            steps.combine(share.apply(rank), result, true);
        }
    }

    static void scan(Steps steps) {
        prefix(steps, steps.shape.whole());
    }

    static void exscan(Steps steps) {
        Range whole = steps.shape.whole();
        Range inclusive = Range.scratch(whole.count(), whole.count());
        steps.copy(whole, inclusive);
        prefix(steps, inclusive);
        steps.pass(1, inclusive, whole);
    }

    private static void prefix(Steps steps, Range total) {
        Range incoming = steps.shape.whole().shadow();
        for (int distance = 1; distance < steps.shape.size(); distance *= 2) {
            steps.pass(distance, total, incoming);
            if (steps.shape.rank() >= distance) {
                steps.combine(incoming, total, true);
            }
        }
    }
}
