package dev.weft.apps.plan.search;

import dev.weft.apps.plan.dose.Direction;
import dev.weft.apps.plan.patient.Point;
import dev.weft.apps.plan.search.Candidates.Parts;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes new plans: at random, or from a population by selection, crossover and mutation. */
final class Breeder {
    private static final double CROSSOVER = 0.3;
    private static final double ANOTHER_MUTATION = 0.4;
    private static final int NEIGHBOURS = 6;

    private enum Mutation {
        NUDGE,
        TURN,
        WEDGE,
        ENERGY,
        SHAPE,
        REPLACE,
        REPLACE_WEAKEST
    }

    /** Small changes of angle and of wedge are drawn twice as often as the others. */
    private static final List<Mutation> MUTATIONS = Stream.concat(
                    Stream.of(Mutation.values()), Stream.of(Mutation.NUDGE, Mutation.WEDGE))
            .sorted()
            .toList();

    private final Candidates candidates;
    private final int size;
    private final double prescription;
    private final long firstSeed;
    private final int population;
    private final Point[] axes;
    private final int[][] nearest;
    private SplittableRandom random;

    Breeder(Problem problem) {
        candidates = problem.candidates();
        size = problem.beams();
        prescription = problem.terms().scale();
        population = problem.population();
        random = new SplittableRandom(problem.seed());
        firstSeed = random.nextLong();
        axes = candidates.directions().stream().map(Direction::toSource).toArray(Point[]::new);
        nearest = Arrays.stream(axes)
                .map(axis -> IntStream.range(0, axes.length)
                        .boxed()
                        .sorted(Comparator.comparingDouble(other -> -axis.dot(axes[other])))
                        .mapToInt(Integer::intValue)
                        .toArray())
                .toArray(int[][]::new);
    }

    /** Each child has random numbers of its own, so it is the same whichever thread breeds it. */
    Genome child(Parents parents, int number) {
        random = new SplittableRandom(firstSeed + (long) parents.round() * population + number);
        return parents.count() == 0 ? founder() : offspring(parents);
    }

    private Genome founder() {
        int[] beams = new int[size];
        double[] weights = new double[size];
        Arrays.setAll(beams, _ -> randomBeam());
        Arrays.fill(weights, prescription / size);
        return tidy(beams, weights);
    }

    private Genome offspring(Parents parents) {
        Genome mother = select(parents);
        int[] beams = mother.beams().clone();
        double[] weights = mother.weights().clone();
        if (random.nextDouble() < CROSSOVER) {
            cross(beams, weights, select(parents));
        }
        while (Arrays.equals(beams, mother.beams())
                ? candidates.count() > size
                : random.nextDouble() < ANOTHER_MUTATION) {
            mutate(beams, weights);
        }
        for (int k = 0; k < size; k++) {
            // A beam without weight holds a place that another might use.
            beams[k] = weights[k] == 0 ? randomBeam() : beams[k];
        }
        return tidy(beams, weights);
    }

    /** A tournament of two. */
    private Genome select(Parents parents) {
        int first = random.nextInt(parents.count());
        return parents.get(Math.min(first, random.nextInt(parents.count())));
    }

    /** Takes the father's beams in place of the mother's on one side of the patient, as neighbours work together. */
    private void cross(int[] beams, double[] weights, Genome father) {
        Point side = axes[random.nextInt(axes.length)];
        int[] mine = byNearness(beams, side);
        int[] his = byNearness(father.beams(), side);
        for (int i = random.nextInt(Math.max(1, size - 1)); i >= 0; i--) {
            beams[mine[i]] = father.beams()[his[i]];
            weights[mine[i]] = father.weights()[his[i]];
        }
    }

    private int[] byNearness(int[] beams, Point side) {
        return order(k -> -side.dot(axes[candidates.parts(beams[k]).direction()]));
    }

    /** The places of a plan's beams, by an ascending key. */
    private int[] order(IntToDoubleFunction key) {
        int[] places = new int[size];
        double[] keys = new double[size];
        for (int k = 0; k < size; k++) {
            keys[k] = key.applyAsDouble(k);
            int at = k;
            for (; at > 0 && keys[places[at - 1]] > keys[k]; at--) {
                places[at] = places[at - 1];
            }
            places[at] = k;
        }
        return places;
    }

    private void mutate(int[] beams, double[] weights) {
        Mutation mutation = MUTATIONS.get(random.nextInt(MUTATIONS.size()));
        int k = mutation == Mutation.REPLACE_WEAKEST ? order(place -> weights[place])[0] : random.nextInt(size);
        Parts old = candidates.parts(beams[k]);
        Parts fresh = candidates.parts(randomBeam());
        beams[k] = candidates.number(
                switch (mutation) {
                    case NUDGE ->
                        new Parts(
                                nearest[old.direction()][random.nextInt(Math.min(NEIGHBOURS + 1, axes.length))],
                                old.opening(),
                                old.shield(),
                                old.energy(),
                                old.wedge());
                    case TURN ->
                        new Parts(
                                fresh.direction(),
                                old.opening(),
                                old.shield(),
                                old.energy(),
                                random.nextBoolean() ? old.wedge() : fresh.wedge());
                    case WEDGE -> new Parts(old.direction(), old.opening(), old.shield(), old.energy(), fresh.wedge());
                    case ENERGY -> new Parts(old.direction(), old.opening(), old.shield(), fresh.energy(), old.wedge());
                    case SHAPE ->
                        new Parts(
                                old.direction(),
                                random.nextBoolean() ? old.opening() : fresh.opening(),
                                fresh.shield(),
                                old.energy(),
                                old.wedge());
                    case REPLACE, REPLACE_WEAKEST -> fresh;
                });
    }

    private int randomBeam() {
        return random.nextInt(candidates.count());
    }

    /** Replaces beams that appear twice, and sorts them. */
    private Genome tidy(int[] beams, double[] weights) {
        Set<Integer> seen = new HashSet<>();
        for (int k = 0; k < size; k++) {
            while (!seen.add(beams[k])) {
                beams[k] = randomBeam();
            }
        }
        int[] places = order(k -> beams[k]);
        Genome genome = new Genome(new int[size], new double[size], 0);
        for (int k = 0; k < size; k++) {
            genome.beams()[k] = beams[places[k]];
            genome.weights()[k] = weights[places[k]];
        }
        return genome;
    }
}
