package dev.weft.common.fft;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One pass of Stockham's self-sorting transform. Butterfly t reads elements t + j * butterflies. With t = p * run + q,
 * it writes its output k, turned back by p * run * k parts in the length, to element (p * radix + k) * run + q.
 */
record Pass(int radix, int butterflies, int run) {
    private static final List<Integer> WRITTEN_OUT = List.of(8, 4, 2, 3, 5);

    static List<Pass> of(int length) {
        List<Pass> passes = new ArrayList<>();
        for (int run = 1; run < length; run *= passes.getLast().radix) {
            int radix = nextRadix(length / run);
            passes.add(new Pass(radix, length / radix, run));
        }
        if (passes.size() == 1 && !WRITTEN_OUT.contains(length)) {
            // The general butterfly cannot work in place, so a second pass copies its result back.
            passes.add(new Pass(1, length, length));
        }
        return passes;
    }

    private static int nextRadix(int rest) {
        if (Integer.lowestOneBit(rest) == 16) {
            return 4;
        }
        return IntStream.concat(WRITTEN_OUT.stream().mapToInt(radix -> radix), IntStream.rangeClosed(7, rest))
                .filter(radix -> rest % radix == 0)
                .findFirst()
                .orElseThrow();
    }

    /** Cosines and sines: in the order of use for a butterfly that is written out, and of every angle otherwise. */
    double[] turns() {
        int length = radix * butterflies;
        int[] parts = WRITTEN_OUT.contains(radix)
                ? IntStream.range(0, butterflies / run * (radix - 1))
                        .map(i -> i / (radix - 1) * run * (i % (radix - 1) + 1))
                        .toArray()
                : IntStream.range(0, length).toArray();
        double[] turns = new double[2 * parts.length];
        for (int i = 0; i < parts.length; i++) {
            turns[2 * i] = Math.cos(2 * Math.PI * parts[i] / length);
            turns[2 * i + 1] = Math.sin(2 * Math.PI * parts[i] / length);
        }
        return turns;
    }
}
