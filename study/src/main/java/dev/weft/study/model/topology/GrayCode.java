package dev.weft.study.model.topology;

import dev.weft.BadInputException;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Embeds rings and tori in a hypercube, so that neighbours stay neighbours. */
public final class GrayCode {
    private GrayCode() {}

    /** The hypercube's node for each point of a torus, with the first coordinate varying fastest. One side makes a ring. */
    public static int[] embed(int nodes, int... sides) {
        if (Integer.bitCount(nodes) != 1
                || Arrays.stream(sides).asDoubleStream().reduce(1, (a, b) -> a * b) != nodes) {
            throw new BadInputException("the sides " + Arrays.toString(sides)
                    + " must be powers of two whose product is the hypercube's " + nodes + " nodes");
        }
        // Each coordinate is coded by itself, so no coordinate's lowest bit may reach into the one below.
        int lowestBits = 0;
        int stride = 1;
        for (int side : sides) {
            lowestBits |= stride;
            stride *= side;
        }
        int carried = ~lowestBits;
        return IntStream.range(0, nodes)
                .map(point -> point ^ ((point & carried) >> 1))
                .toArray();
    }
}
