package dev.weft.apps.plan.search;

import dev.weft.BadInputException;
import dev.weft.Weft;
import dev.weft.apps.plan.dose.Plan;
import dev.weft.apps.plan.dose.RayTracer;
import dev.weft.apps.plan.dose.Rows;
import dev.weft.apps.plan.goal.Goals;
import dev.weft.apps.plan.patient.Patient;
import dev.weft.apps.plan.score.Assessment;
import dev.weft.apps.plan.score.Terms;
import dev.weft.common.Style;
import dev.weft.message.Communicator;
import dev.weft.team.Cluster;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Chooses beams and their weights for a case, by a genetic search. One seed gives the same plans, bit for bit, in
 * either style on any number of nodes. For research and teaching only.
 *
 * {@snippet :
 * Patient patient = Patient.read(Path.of("pt_100"));
 * FoundPlan best = new Planner(patient, patient.defaultGoals(), BeamOptions.DEFAULT, SearchOptions.DEFAULT).plan().best();
 * }
 */
public final class Planner {
    private static final Terms.Sampling SEARCH_SAMPLE = new Terms.Sampling(2000, 600, 1500);
    private static final Terms.Sampling POLISH_SAMPLE = new Terms.Sampling(100_000, 100_000, 20_000);

    /** Hears of each generation, on node 0. */
    @FunctionalInterface
    public interface Listener {
        /** Searches count from 1. {@code bestSoFar} may be called later, from any thread. */
        void onGeneration(int search, Generation generation, Supplier<Plan> bestSoFar);
    }

    /** The plans from the best on. There are fewer than asked for if no more differ enough. */
    public record Result(List<FoundPlan> plans, Traffic traffic) {
        public FoundPlan best() {
            return plans.getFirst();
        }
    }

    private final Patient patient;
    private final Goals goals;
    private final SearchOptions options;
    private final Problem problem;
    private Listener listener = (_, _, _) -> {};

    /** Checks the case and the options, and computes no dose yet. */
    public Planner(Patient patient, Goals goals, BeamOptions beams, SearchOptions options) {
        this.patient = patient;
        this.goals = goals;
        this.options = options;
        Candidates candidates = Candidates.of(patient, goals, beams);
        if (goals.targets().stream().allMatch(target -> target.weight() == 0)) {
            throw new BadInputException("at least one target needs a weight above 0");
        }
        problem = new Problem(
                candidates,
                new RayTracer(patient.grid(), patient.density()),
                Terms.of(patient, goals, SEARCH_SAMPLE),
                patient.doseVoxels(),
                Math.min(options.beams(), candidates.count()),
                options.population(),
                options.seed());
    }

    public Planner listen(Listener other) {
        listener = other;
        return this;
    }

    public Candidates candidates() {
        return problem.candidates();
    }

    /** Searches with this JVM's cores. */
    public Result plan() {
        List<Result> result = new ArrayList<>();
        Weft.local(1).threads(Runtime.getRuntime().availableProcessors()).run(cluster -> result.add(plan(cluster)));
        return result.getFirst();
    }

    /** As {@link #plan()}, with shared memory on a cluster. */
    public Result plan(Cluster cluster) {
        return search(new MemoryExchange(cluster, problem));
    }

    /** As {@link #plan()}, called by rank 0 while all other ranks call {@link #assist} in the same style. */
    public Result plan(Communicator world, Style style) {
        if (world.rank() != 0) {
            throw new IllegalStateException("rank 0 plans, and rank " + world.rank() + " must call Planner.assist");
        }
        if (style == Style.MESSAGES) {
            return search(new MessageExchange(world, problem));
        }
        List<Result> result = new ArrayList<>();
        Weft.run(world, cluster -> result.add(plan(cluster)));
        return result.getFirst();
    }

    /** Works for rank 0 until its plans are done. This rank needs no file of the case. */
    public static void assist(Communicator world, Style style) {
        if (world.rank() == 0) {
            throw new IllegalStateException("rank 0 plans, and only the others assist");
        }
        if (style == Style.MESSAGES) {
            new MessageExchange(world, null).serve();
        } else {
            Weft.run(world, _ -> {});
        }
    }

    private Result search(Exchange exchange) {

        Terms fine = Terms.of(patient, goals, POLISH_SAMPLE);
        List<Genome> winners = new ArrayList<>();
        List<FoundPlan> plans = new ArrayList<>();
        while (plans.size() < options.plans()) {
            Evolution evolution = new Evolution(problem, options, exchange, List.copyOf(winners));
            do {
                Generation generation = evolution.advance();
                Genome best = evolution.best();
                listener.onGeneration(
                        plans.size() + 1,
                        generation,
                        plans.isEmpty() ? () -> toPlan(best.beams(), weights(best)) : plans.getFirst()::plan);
            } while (!evolution.hasEnded());
            if (!evolution.isNovel()) {
                break;
            }
            winners.add(evolution.best());
            plans.add(finish(evolution, fine, exchange));
            plans.sort(Comparator.comparingDouble(found -> found.assessment().score()));
        }
        return new Result(List.copyOf(plans), exchange.finish());
    }

    /** Computes the winner's dose everywhere, and polishes its weights on whole targets and organs. */
    private FoundPlan finish(Evolution evolution, Terms fine, Exchange exchange) {
        int[] beams = evolution.best().beams();
        float[][] unitDoses = unitDoses(beams, exchange);
        int[] places = Arrays.stream(fine.voxels())
                .map(voxel -> Arrays.binarySearch(problem.doseVoxels(), voxel))
                .toArray();
        float[][] rows =
                Arrays.stream(unitDoses).map(dose -> Rows.gather(dose, places)).toArray(float[][]::new);
        double[] weights = weights(evolution.best());
        new WeightOptimiser(fine, beams.length).polish(rows, weights);
        Plan plan = toPlan(beams, weights);
        float[] dose = plan.dose(
                problem.doseVoxels(), used(weights).mapToObj(k -> unitDoses[k]).toArray(float[][]::new));
        return new FoundPlan(plan, dose, Assessment.of(patient, goals, dose), evolution.history());
    }

    private float[][] unitDoses(int[] beams, Exchange exchange) {
        float[] numbers = new float[beams.length];
        for (int k = 0; k < beams.length; k++) {
            numbers[k] = beams[k];
        }
        float[] all = exchange.run(Job.DOSE, numbers);
        int length = all.length / beams.length;
        return IntStream.range(0, beams.length)
                .mapToObj(k -> Arrays.copyOfRange(all, k * length, (k + 1) * length))
                .toArray(float[][]::new);
    }

    private double[] weights(Genome genome) {
        return IntStream.range(0, problem.beams())
                .mapToDouble(k -> genome.weights()[k] / candidates().transmission(genome.beams()[k]))
                .toArray();
    }

    private Plan toPlan(int[] beams, double[] weights) {
        return new Plan(
                patient.grid(),
                candidates().isocentre(),
                used(weights)
                        .mapToObj(k -> candidates().beam(beams[k], weights[k]))
                        .toList());
    }

    private static IntStream used(double[] weights) {
        return IntStream.range(0, weights.length).filter(k -> weights[k] > 0);
    }
}
