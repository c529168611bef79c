package dev.weft.apps.plan.search;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** One genetic search, as node 0 runs it: the nodes breed the children, and it chooses who survives. */
final class Evolution {
    /** Beams of one shape that are nearer than this, in degrees, are alike. */
    private static final double ALIKE_DEGREES = 15;
    /** A further plan must give this share of its weight by beams unlike those of each earlier plan. */
    private static final double LEAST_NOVELTY = 0.5;
    /** In prescriptions, the cost of no novelty at all. It outweighs any gain in score. */
    private static final double SAMENESS_COST = 100;

    private record Ranked(Genome genome, double cost) {}

    private final Problem problem;
    private final SearchOptions options;
    private final Exchange exchange;

    private final List<Genome> earlier;
    private final List<Generation> history = new ArrayList<>();
    private final List<Double> costs = new ArrayList<>();
    private List<Ranked> population = List.of();

    Evolution(Problem problem, SearchOptions options, Exchange exchange, List<Genome> earlier) {
        this.problem = problem;
        this.options = options;
        this.exchange = exchange;

        this.earlier = earlier;
    }

    /** Breeds one generation. Parents compete with their children, so the best plan is never lost. */
    Generation advance() {
        List<Genome> parents = population.stream().map(Ranked::genome).toList();
        int round = earlier.size() * options.generations() + history.size();
        float[] improved =
                exchange.run(Job.BREED, Parents.of(parents, round, problem).packed());
        List<Ranked> all = new ArrayList<>(population);
        for (int i = 0; i < problem.population(); i++) {
            Genome child = Genome.unpack(improved, i, problem.beams());
            all.add(new Ranked(
                    child, child.score() + SAMENESS_COST * problem.terms().scale() * lackOfNovelty(child)));
        }
        all.sort(Comparator.comparingDouble(Ranked::cost));
        Set<IntBuffer> seen = new HashSet<>();
        population = all.stream()
                .filter(ranked -> seen.add(layout(ranked.genome)))
                .limit(options.population())
                .toList();
        costs.add(population.getFirst().cost);
        history.add(new Generation(
                history.size() + 1,
                best().score(),
                population.get(population.size() / 2).genome.score()));
        return history.getLast();
    }

    /** Plans with the same directions would soon crowd out all others, so only the best of them survives. */
    private IntBuffer layout(Genome genome) {
        int[] directions = new int[genome.beams().length];
        Arrays.setAll(
                directions,
                k -> genome.weights()[k] == 0
                        ? -1
                        : problem.candidates().parts(genome.beams()[k]).direction());
        Arrays.sort(directions);
        return IntBuffer.wrap(directions);
    }

    boolean hasEnded() {
        int count = costs.size();
        return count >= options.generations()
                || problem.candidates().count() == problem.beams()
                || (count > options.patience()
                        && costs.get(count - 1 - options.patience()) - costs.getLast()
                                <= options.threshold() * costs.getLast());
    }

    Genome best() {
        return population.getFirst().genome;
    }

    boolean isNovel() {
        return lackOfNovelty(best()) == 0;
    }

    List<Generation> history() {
        return List.copyOf(history);
    }

    private double lackOfNovelty(Genome genome) {
        double lack = 0;
        for (Genome other : earlier) {
            double novel = 0;
            for (int k = 0; k < problem.beams(); k++) {
                novel += hasLike(other, genome.beams()[k]) ? 0 : genome.weights()[k];
            }
            lack += Math.max(0, LEAST_NOVELTY - (novel == 0 ? 0 : novel / genome.totalWeight()));
        }
        return lack;
    }

    private boolean hasLike(Genome plan, int beam) {
        Candidates candidates = problem.candidates();
        Candidates.Parts one = candidates.parts(beam);
        for (int k = 0; k < problem.beams(); k++) {
            Candidates.Parts other = candidates.parts(plan.beams()[k]);
            if (plan.weights()[k] > 0
                    && one.opening() == other.opening()
                    && candidates
                                    .directions()
                                    .get(one.direction())
                                    .degreesFrom(candidates.directions().get(other.direction()))
                            < ALIKE_DEGREES) {
                return true;
            }
        }
        return false;
    }
}
