package dev.weft.message.algorithm;

import java.util.function.IntUnaryOperator;

/** Barriers, as empty messages. */
final class Barriers {
    private Barriers() {}

    static void central(Steps steps) {
        if (steps.shape.rank() != 0) {
            steps.send(0, Range.EMPTY);
            steps.receive(0, Range.EMPTY);
            return;
        }
        for (int rank = 1; rank < steps.shape.size(); rank++) {
            steps.receive(rank, Range.EMPTY);
        }
        for (int rank = 1; rank < steps.shape.size(); rank++) {
            steps.send(rank, Range.EMPTY);
        }
    }

    static void dissemination(Steps steps) {
        for (int distance = 1; distance < steps.shape.size(); distance *= 2) {
            steps.shift(distance, Range.EMPTY, Range.EMPTY);
        }
    }

    static void tree(Steps steps) {
        BinomialTree tree = new BinomialTree(steps.shape.rank(), steps.shape.size());
        for (int child : tree.children()) {
            steps.receive(child, Range.EMPTY);
        }
        if (!tree.isRoot()) {
            steps.send(tree.parent(), Range.EMPTY);
        }
        Broadcasts.down(steps, tree, IntUnaryOperator.identity(), Range.EMPTY);
    }
}
