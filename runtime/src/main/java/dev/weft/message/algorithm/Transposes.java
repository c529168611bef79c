package dev.weft.message.algorithm;

import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;

/** All-to-all exchanges. */
final class Transposes {
    private Transposes() {}

    static void srtrans(Steps steps) {
        Shape shape = steps.shape;
        IntFunction<Range> sent = shape.dataBlocks();
        IntFunction<Range> received = shape.intoBlocks();
        for (int k = 1; k <= shape.size(); k++) {
            steps.shift(k, sent.apply(shape.rankAt(k)), received.apply(shape.rankAt(-k)));
        }
    }

    static void swtrans(Steps steps) {
        Shape shape = steps.shape;
        IntFunction<Range> sent = shape.dataBlocks();
        IntFunction<Range> received = shape.intoBlocks();
        for (int k = 0; k < 2 * Integer.highestOneBit(shape.size()); k++) {
            int partner = shape.rank() ^ k;
            if (partner < shape.size()) {
                steps.swap(partner, sent.apply(partner), received.apply(partner));
            }
        }
    }

    static void logtrans(Steps steps) {
        Shape shape = steps.shape;
        if (Cube.of(shape.size()).isSurplus(shape.rank())) {
            steps.send(shape.rank() - 1, Range.data(0, shape.size() * shape.count()));
            steps.receive(shape.rank() - 1, Range.into(0, shape.size() * shape.count()));
        } else {
            new Corner(steps).transpose();
        }
    }

    /** A corner of the cube halves the destinations that it serves, and doubles the sources that it holds. */
    private static final class Corner {
        private final Steps steps;
        private final Cube cube;
        private final int rank;
        private final int corner;
        private final long block;
        /** For each source, its blocks for the destinations still served. */
        private final Map<Integer, Range> held = new TreeMap<>();

        private long scratchUsed;

        Corner(Steps steps) {
            this.steps = steps;
            cube = Cube.of(steps.shape.size());
            rank = steps.shape.rank();
            corner = cube.cornerOf(rank);
            block = steps.shape.count();
        }

        void transpose() {
            long all = steps.shape.size() * block;
            held.put(rank, Range.data(0, all));
            if (cube.hasSurplus(rank)) {
                Range neighbour = take(all);
                steps.receive(rank + 1, neighbour);
                held.put(rank + 1, neighbour);
            }
            for (int bit = cube.corners() / 2; bit > 0; bit /= 2) {
                round(bit);
            }
            unpack(0, Range.into(0, all));
            if (cube.hasSurplus(rank)) {
                Range neighbour = take(all);
                unpack(1, neighbour);
                steps.send(rank + 1, neighbour);
            }
        }

        private void round(int bit) {
            int partner = corner ^ bit;
            long kept = share(corner, bit);
            long given = share(partner, bit);
            boolean keepsLow = corner < partner;
            Range sent = take(held.size() * given);
            long packed = 0;
            for (Map.Entry<Integer, Range> source : held.entrySet()) {
                steps.copy(source.getValue().slice(keepsLow ? kept : 0, given), sent.slice(packed, given));
                source.setValue(source.getValue().slice(keepsLow ? 0 : given, kept));
                packed += given;
            }
            long start = scratchUsed;
            for (int other = partner % (2 * bit); other < cube.corners(); other += 2 * bit) {
                for (int source = cube.rankOf(other); source < cube.rankOf(other + 1); source++) {
                    held.put(source, take(kept));
                }
            }
            steps.swap(cube.rankOf(partner), sent, Range.scratch(start, scratchUsed - start));
        }

        /** One source's elements for the aligned group of so many corners around one. */
        private long share(int around, int corners) {
            int first = around & -corners;
            return (cube.rankOf(first + corners) - cube.rankOf(first)) * block;
        }

        private void unpack(int destination, Range target) {
            held.forEach((source, blocks) ->
                    steps.copy(blocks.slice(destination * block, block), target.slice(source * block, block)));
        }

        private Range take(long count) {
            scratchUsed += count;
            return Range.scratch(scratchUsed - count, count);
        }
    }
}
