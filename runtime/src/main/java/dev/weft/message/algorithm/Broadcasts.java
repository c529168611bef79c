package dev.weft.message.algorithm;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;

/** Broadcasts. */
final class Broadcasts {
    private static final long PIPELINE_ELEMENTS = 8192;
    private static final long MOST_PIPELINE_PARTS = 256;

    private Broadcasts() {}

    static void binomial(Steps steps) {
        Shape shape = steps.shape;
        BinomialTree tree = new BinomialTree(shape.rankAt(-shape.root()), shape.size());
        down(steps, tree, place -> (place + shape.root()) % shape.size(), shape.whole());
    }

    static void down(Steps steps, BinomialTree tree, IntUnaryOperator rankOf, Range range) {
        if (!tree.isRoot()) {
            steps.receive(rankOf.applyAsInt(tree.parent()), range);
        }
        for (int child : tree.children().reversed()) {
            steps.send(rankOf.applyAsInt(child), range);
        }
    }

    static void pipeline(Steps steps) {
        Shape shape = steps.shape;
        int place = shape.rankAt(-shape.root());
        long parts = Math.clamp(shape.count() / PIPELINE_ELEMENTS, 1, MOST_PIPELINE_PARTS);
        for (long index = 0; index < parts; index++) {
            Range part = shape.part(shape.whole(), index, parts);
            if (place > 0) {
                steps.receive(shape.rankAt(-1), part);
            }
            if (place < shape.size() - 1) {
                steps.send(shape.rankAt(1), part);
            }
        }
    }

    /** A tree over one rank of each host, then a tree within each host. */
    static void twoLevel(Steps steps) {
        Shape shape = steps.shape;
        IntUnaryOperator hostOf = rank -> shape.hosts().length == 0 ? 0 : shape.hosts()[rank];
        Set<Integer> hostsSeen = new HashSet<>();
        List<Integer> leaders = new ArrayList<>();
        List<Integer> neighbours = new ArrayList<>();
        for (int place = 0; place < shape.size(); place++) {
            int rank = (place + shape.root()) % shape.size();
            if (hostsSeen.add(hostOf.applyAsInt(rank))) {
                leaders.add(rank);
            }
            if (hostOf.applyAsInt(rank) == hostOf.applyAsInt(shape.rank())) {
                neighbours.add(rank);
            }
        }
        for (List<Integer> level : List.of(leaders, neighbours)) {
            int place = level.indexOf(shape.rank());
            if (place >= 0) {
                down(steps, new BinomialTree(place, level.size()), level::get, shape.whole());
            }
        }
    }
}
