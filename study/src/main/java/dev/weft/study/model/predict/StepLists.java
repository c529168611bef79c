package dev.weft.study.model.predict;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.Collective;
import dev.weft.message.algorithm.Algorithm;
import dev.weft.message.algorithm.Range;
import dev.weft.message.algorithm.Shape;
import dev.weft.message.algorithm.Step;
import dev.weft.study.model.machine.MachineModel;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The runtime's steps for every rank. Two algorithms send few messages but take time in proportion to the number of
 * ranks to list each rank's steps, so theirs are derived from fewer lists.
 */
record StepLists(Collective kind, Algorithm algorithm, long count, int[] nodes, MachineModel machine) {
    private static final int[] NONE = {};

    IntFunction<Itinerary> itineraries() {
        if (algorithm == Algorithm.LOGTRANS && Integer.bitCount(nodes.length) == 1) {
            Itinerary first = Itinerary.of(steps(0), machine);
            return rank -> first.withPeers(peer -> peer ^ rank);
        }
        IntFunction<List<Step>> steps = algorithm == Algorithm.TWOLEVEL ? treeOfTrees() : this::steps;
        return rank -> Itinerary.of(steps.apply(rank), machine);
    }

    List<Step> steps(int rank) {
        int root = kind == Collective.SHIFT ? 1 : kind == Collective.SWAP ? Math.min(rank ^ 1, nodes.length - 1) : 0;
        return algorithm.steps(kind, new Shape(rank, nodes.length, count, root, 1, true, NONE, NONE, nodes));
    }

    private IntFunction<List<Step>> treeOfTrees() {
        Map<Integer, List<Integer>> byNode =
                IntStream.range(0, nodes.length).boxed().collect(Collectors.groupingBy(rank -> nodes[rank]));
        List<Integer> leaders =
                byNode.values().stream().map(List::getFirst).sorted().toList();
        return rank -> Stream.of(leaders, requireNonNull(byNode.get(nodes[rank])))
                .flatMap(level -> tree(level, Collections.binarySearch(level, rank)))
                .toList();
    }

    private Stream<Step> tree(List<Integer> ranks, int place) {
        return place < 0
                ? Stream.empty()
                : renamed(Algorithm.BINOMIAL.steps(kind, Shape.of(place, ranks.size(), count)), ranks::get).stream();
    }

    /** A group's steps, with its places turned into the ranks of the whole job. */
    static List<Step> renamed(List<Step> steps, IntUnaryOperator rankAt) {
        IntUnaryOperator peer = place -> place == Step.NOBODY ? place : rankAt.applyAsInt(place);
        return steps.stream()
                .map(step -> step instanceof Step.Exchange(int to, Range sent, int from, Range received, boolean leads)
                        ? new Step.Exchange(peer.applyAsInt(to), sent, peer.applyAsInt(from), received, leads)
                        : step)
                .toList();
    }
}
