package dev.weft.study.model.topology;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A mesh or a torus of any dimension, so also a line, a ring and a hypercube. Routes correct one coordinate at a time. */
final class Grid extends Topology {
    private final int[] sides;
    private final boolean wraps;

    /** The sides ascend, and the first coordinate varies fastest. */
    Grid(String name, int[] sides, boolean wraps) {
        super(name, product(sides), build(sides, wraps));
        this.sides = sides;
        this.wraps = wraps;
    }

    private static int product(int[] sides) {
        return Arrays.stream(sides).reduce(1, Math::multiplyExact);
    }

    /** The links of one straight line are consecutive, so that a straight part of a route is one leg. */
    private static Graph build(int[] sides, boolean wraps) {
        int nodes = product(sides);
        IntStream.Builder ends = IntStream.builder();
        int stride = 1;
        for (int side : sides) {
            for (int line = 0; line < nodes / side; line++) {
                int start = line / stride * stride * side + line % stride;
                for (int at = 0; at < (wraps ? side : side - 1); at++) {
                    ends.add(start + at * stride).add(start + (at + 1) % side * stride);
                }
            }
            stride *= side;
        }
        return Graph.ofPlainLinks(nodes, ends.build().toArray());
    }

    @Override
    public void route(int from, int to, Legs legs) {
        int firstOfDimension = 0;
        int stride = 1;
        int fromRest = from;
        int toRest = to;
        for (int dimension = 0; fromRest != toRest; dimension++) {
            int side = sides[dimension];
            int perLine = wraps ? side : side - 1;
            int start = fromRest % side;
            int end = toRest % side;
            fromRest /= side;
            toRest /= side;
            if (start != end) {
                alongLine(firstOfDimension + (fromRest * stride + to % stride) * perLine, side, start, end, legs);
            }
            firstOfDimension += nodes() / side * perLine;
            stride *= side;
        }
    }

    private void alongLine(int firstLink, int side, int start, int end, Legs legs) {
        boolean forward = wraps ? 2 * Math.floorMod(end - start, side) <= side : start < end;
        if (forward == (start < end)) {
            legs.cross(firstLink + Math.min(start, end), Math.abs(end - start), forward);
        } else if (forward) {
            legs.cross(firstLink + start, side - start, true);
            legs.cross(firstLink, end, true);
        } else {
            legs.cross(firstLink, start, false);
            legs.cross(firstLink + end, side - end, false);
        }
    }

    /** A mesh has too many different viewpoints to search from, but its distances add up over its dimensions. */
    @Override
    public Distances distances() {
        return wraps
                ? super.distances()
                : new Distances(
                        Arrays.stream(sides).map(side -> side - 1).sum(),
                        Arrays.stream(sides)
                                .mapToDouble(side -> (side - 1.0 / side) / 3)
                                .sum());
    }

    /** The reflected Gray code, with the sides as its radices: successive nodes are neighbours. */
    @Override
    public int along(int place) {
        int node = 0;
        int stride = 1;
        for (int side : sides) {
            int digit = place / stride % side;
            node += stride * (place / stride / side % 2 == 0 ? digit : side - 1 - digit);
            stride *= side;
        }
        return node;
    }

    @Override
    public List<Point> layout() {
        return sides.length == 1 && wraps
                ? circle(nodes())
                : IntStream.range(0, nodes()).mapToObj(this::project).toList();
    }

    private Point project(int node) {
        double x = 0;
        double y = 0;
        int rest = node;
        for (int dimension = 0; dimension < sides.length; dimension++) {
            int coordinate = rest % sides[dimension];
            rest /= sides[dimension];
            // Further dimensions go off at a slant, and far enough to keep their layers apart.
            double angle = dimension < 2 ? dimension * Math.PI / 2 : dimension % 2 == 0 ? 0.3 : Math.PI / 2 + 0.3;
            double length = dimension < 2 ? 1 : (sides[0] + 0.4) * Math.pow(2.3, (dimension >> 1) - 1);
            x += coordinate * length * Math.cos(angle);
            y += coordinate * length * Math.sin(angle);
        }
        return new Point(x, y);
    }
}
