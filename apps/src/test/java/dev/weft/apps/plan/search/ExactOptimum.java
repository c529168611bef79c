package dev.weft.apps.plan.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.apps.plan.dose.Plan;
import dev.weft.apps.plan.goal.Aim;
import dev.weft.apps.plan.goal.Goals;
import dev.weft.apps.plan.patient.Patient;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ojalgo.optimisation.Expression;
import org.ojalgo.optimisation.ExpressionsBasedModel;
import org.ojalgo.optimisation.Optimisation;
import org.ojalgo.optimisation.Variable;

/**
 * The lowest linear score over all sets of a few beams, from ojAlgo. It shares only the beams' doses with the search.
 *
 * <p>There are 14 million sets of 5 from 72, and a mixed-integer solver gets no useful bound for them. So each set is
 * either solved as a linear programme, or ruled out by the dual solution of one that was.
 */
final class ExactOptimum {
    private static final double TOLERANCE = 1e-5;

    /** One voxel's term. */
    private record Term(double level, double under, double over, double[] doses) {}

    private final List<Term> terms = new ArrayList<>();
    private final int beams;
    private final double prescription;
    private final double[] meanTargetDose;
    /** For each beam, the dual solutions that hold with it. One that holds with all beams of a set rules that set out. */
    private final BitSet[] duals;

    private int solved;
    private double best = Double.POSITIVE_INFINITY;

    /** For one target of weight 1. */
    ExactOptimum(Patient patient, Goals goals, Candidates candidates) {
        beams = candidates.count();
        prescription = goals.highestPrescription();
        List<float[]> doses = IntStream.range(0, beams)
                .mapToObj(beam -> new Plan(patient.grid(), candidates.isocentre(), List.of(candidates.beam(beam, 1)))
                        .dose(patient))
                .toList();
        for (Aim aim : goals.aims()) {
            BitSet owned = patient.structure(aim.structure()).mask();
            goals.aims().stream()
                    .filter(other -> other.priority() < aim.priority())
                    .forEach(other ->
                            owned.andNot(patient.structure(other.structure()).mask()));
            double share = aim.weight() / owned.cardinality();
            owned.stream()
                    .forEach(voxel -> terms.add(new Term(
                            aim.gray(),
                            aim.isTarget() ? 2 * share : 0,
                            share,
                            doses.stream().mapToDouble(dose -> dose[voxel]).toArray())));
        }
        meanTargetDose = IntStream.range(0, beams)
                .mapToDouble(beam -> terms.stream()
                        .filter(term -> term.under > 0)
                        .mapToDouble(term -> term.doses[beam])
                        .average()
                        .orElseThrow())
                .toArray();
        duals = Stream.generate(BitSet::new).limit(beams).toArray(BitSet[]::new);
    }

    int voxels() {
        return terms.size();
    }

    /** By duals. A good set to start from only saves time. */
    double ofAnySet(int[] start) {
        solve(start);
        visit(new int[start.length], 0);
        return best;
    }

    /** By solving every set. */
    double ofAnyThree() {
        double lowest = Double.POSITIVE_INFINITY;
        for (int a = 0; a < beams; a++) {
            for (int b = 0; b < a; b++) {
                for (int c = 0; c < b; c++) {
                    lowest = Math.min(lowest, solve(new int[] {c, b, a}));
                }
            }
        }
        return lowest;
    }

    private void visit(int[] set, int depth) {
        if (depth < set.length - 1) {
            for (set[depth] = depth == 0 ? 0 : set[depth - 1] + 1; set[depth] < beams; set[depth]++) {
                visit(set, depth + 1);
            }
            return;
        }
        BitSet common = common(set, depth);
        for (set[depth] = set[depth - 1] + 1; set[depth] < beams; set[depth]++) {
            if (!common.intersects(duals[set[depth]])) {
                solve(set);
                common = common(set, depth);
            }
        }
    }

    private BitSet common(int[] set, int count) {
        BitSet common = (BitSet) duals[set[0]].clone();
        for (int i = 1; i < count; i++) {
            common.and(duals[set[i]]);
        }
        return common;
    }

    /** The dual programme, which has a slope for each voxel and only one constraint for each beam. */
    double solve(int[] set) {
        ExpressionsBasedModel model = new ExpressionsBasedModel();
        List<Expression> constraints =
                Arrays.stream(set).mapToObj(_ -> model.addExpression().lower(0)).toList();
        for (Term term : terms) {
            Variable slope =
                    model.addVariable().lower(-term.under).upper(term.over).weight(-term.level);
            for (int k = 0; k < set.length; k++) {
                constraints.get(k).set(slope, term.doses[set[k]]);
            }
        }
        Optimisation.Result result = model.maximise();
        assertThat(result.getState().isOptimal())
                .as("ojAlgo's state %s", result.getState())
                .isTrue();
        best = Math.min(best, result.getValue());
        remember(IntStream.range(0, terms.size())
                .mapToDouble(i -> Math.clamp(result.doubleValue(i), -terms.get(i).under, terms.get(i).over))
                .toArray());
        return result.getValue();
    }

    /**
     * For any slopes within their bounds, score >= bound + sum of weight * price over the beams. A plan better than the
     * best gives the target a mean of at most prescription + best, which limits what negative prices can gain.
     */
    private void remember(double[] slopes) {
        double bound = IntStream.range(0, slopes.length)
                .mapToDouble(i -> -slopes[i] * terms.get(i).level)
                .sum();
        double leastPrice = (best * (1 - TOLERANCE) - bound) / (prescription + best);
        assertThat(leastPrice).isNegative();
        double[] prices = new double[beams];
        for (int i = 0; i < slopes.length; i++) {
            for (int beam = 0; beam < beams; beam++) {
                prices[beam] += slopes[i] * terms.get(i).doses[beam];
            }
        }
        for (int beam = 0; beam < beams; beam++) {
            duals[beam].set(solved, prices[beam] >= leastPrice * meanTargetDose[beam]);
        }
        solved++;
    }
}
