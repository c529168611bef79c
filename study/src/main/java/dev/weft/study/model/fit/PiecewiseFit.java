package dev.weft.study.model.fit;

import dev.weft.BadInputException;
import dev.weft.common.Samples;
import dev.weft.study.model.machine.Curve;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Fits α + βn piecewise, by least squares of the relative error, with the breaks found by dynamic programming. */
public final class PiecewiseFit {
    /** A line through two points would leave no residual to judge it by. */
    public static final int FEWEST_POINTS = 3;

    private static final int MOST_POINTS = 500;
    private static final int MOST_PIECES = 6;
    /** Timings are no more repeatable than this, so a closer fit is not worth another piece. */
    private static final double NOISE = 0.015;

    private record Candidate(List<Curve.Piece> pieces, double squares) {}

    private PiecewiseFit() {}

    /** A size that comes several times counts once, with its median. */
    public static Curve of(List<Point> measured) {
        List<Point> points = measured.stream()
                .collect(Collectors.groupingBy(Point::bytes, TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(size -> new Point(
                        size.getKey(),
                        new Samples(size.getValue().stream()
                                        .mapToDouble(Point::micros)
                                        .toArray())
                                .median()))
                .toList();
        int count = points.size();
        if (count < FEWEST_POINTS || count > MOST_POINTS) {
            throw new BadInputException(
                    "too " + (count < FEWEST_POINTS ? "few" : "many") + " points to fit: it takes times at "
                            + FEWEST_POINTS + " to " + MOST_POINTS + " different sizes, not " + count);
        }
        // best.get(end) holds, by their number of pieces, the best fits to the points before end.
        List<Map<Integer, Candidate>> best = new ArrayList<>(List.of(Map.of(0, new Candidate(List.of(), 0))));
        for (int end = 1; end <= count; end++) {
            Map<Integer, Candidate> here = new TreeMap<>();
            for (int start = 0; start + FEWEST_POINTS <= end; start++) {
                List<Point> part = points.subList(start, end);
                Curve.Piece piece = line(part, start == 0);
                double squares = part.stream()
                        .mapToDouble(point -> Math.pow(piece.micros(point.bytes()) / point.micros() - 1, 2))
                        .sum();
                for (Candidate before : best.get(start).values()) {
                    if (before.pieces.size() < MOST_PIECES) {
                        Candidate longer = new Candidate(
                                Stream.concat(before.pieces.stream(), Stream.of(piece))
                                        .toList(),
                                before.squares + squares);
                        here.merge(
                                longer.pieces.size(),
                                longer,
                                (old, young) -> young.squares < old.squares ? young : old);
                    }
                }
            }
            best.add(here);
        }
        // The Bayesian information criterion, with two parameters and a break for each piece.
        return new Curve(Collections.min(
                        best.get(count).values(),
                        Comparator.comparingDouble(fit -> count * Math.log(fit.squares / count + NOISE * NOISE)
                                + 3 * fit.pieces.size() * Math.log(count)))
                .pieces);
    }

    /** The line never falls, and is not negative where it is used. */
    static Curve.Piece line(List<Point> points, boolean reachesZero) {
        double weights = 0;
        double meanBytes = 0;
        double meanMicros = 0;
        for (Point point : points) {
            double weight = Math.pow(point.micros(), -2);
            weights += weight;
            meanBytes += weight * (double) point.bytes();
            meanMicros += weight * point.micros();
        }
        meanBytes /= weights;
        meanMicros /= weights;
        double beta = Math.max(0, slopeThrough(meanBytes, meanMicros, points));
        Curve.Piece free = new Curve.Piece(
                points.getFirst().bytes(), points.getLast().bytes(), meanMicros - beta * meanBytes, beta);
        return free.micros(reachesZero ? 0 : free.fromBytes()) >= 0
                ? free
                : new Curve.Piece(free.fromBytes(), free.toBytes(), 0, slopeThrough(0, 0, points));
    }

    /** The slope of the best line through one fixed point. */
    static double slopeThrough(double bytes, double micros, List<Point> points) {
        double covariance = 0;
        double variance = 0;
        for (Point point : points) {
            double run = ((double) point.bytes() - bytes) / point.micros();
            covariance += run * (point.micros() - micros) / point.micros();
            variance += run * run;
        }
        return covariance / variance;
    }
}
