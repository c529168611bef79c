package dev.weft.apps.plan.score;

import static dev.weft.apps.plan.dose.Rows.BLOCK;
import static dev.weft.apps.plan.dose.Rows.LANES;
import static dev.weft.apps.plan.dose.Rows.SPECIES;

import dev.weft.apps.plan.dose.Rows;
import dev.weft.apps.plan.goal.Goal;
import dev.weft.apps.plan.goal.Goals;
import dev.weft.apps.plan.patient.Patient;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;

/** The score of a row of doses, and its slope by each of them. Lower is better. Not thread-safe. */
public final class Score {
    /** The share of the prescription within which points count as standing at a dose-volume goal's rank. */
    private static final double BAND = 0.002;

    private final Terms terms;
    private final float[] slopes;
    private final float[] beyond;
    private final int[] beyondPoints;
    private final float[] strands = new float[BLOCK];

    public Score(Terms terms) {
        this.terms = terms;
        slopes = new float[terms.rowLength()];
        beyond = new float[terms.rowLength()];
        beyondPoints = new int[terms.rowLength()];
    }

    /** The score of a dose on the whole grid, over every voxel. */
    public static double of(Patient patient, Goals goals, float[] dose) {
        Terms terms = Terms.of(patient, goals, Terms.Sampling.ALL);
        return new Score(terms).of(Rows.gather(dose, terms.voxels()));
    }

    public double of(float[] doses) {
        for (int strand = 0; strand < BLOCK; strand += LANES) {
            addLinearTerms(doses, strand);
        }
        double score = Rows.total(strands, 0);
        for (Terms.Bound bound : terms.bounds()) {
            score += bound.goal().weight() * (bound.rank() == 0 ? missedMean(bound, doses) : missedRank(bound, doses));
        }
        return score;
    }

    /** The slopes at the doses last scored. */
    public float[] slopes() {
        return slopes;
    }

    private void addLinearTerms(float[] doses, int strand) {
        float[] levels = terms.levels();
        float[] under = terms.under();
        float[] over = terms.over();
        FloatVector sum = FloatVector.zero(SPECIES);
        for (int i = strand; i < levels.length; i += BLOCK) {
            FloatVector excess =
                    FloatVector.fromArray(SPECIES, doses, i).sub(FloatVector.fromArray(SPECIES, levels, i));
            FloatVector slope = FloatVector.fromArray(SPECIES, under, i)
                    .neg()
                    .blend(FloatVector.fromArray(SPECIES, over, i), excess.compare(VectorOperators.GT, 0f));
            slope.intoArray(slopes, i);
            sum = slope.fma(excess, sum);
        }
        sum.intoArray(strands, strand);
    }

    private double missedMean(Terms.Bound bound, float[] doses) {
        int count = bound.to() - bound.from();
        double sum = 0;
        for (int i = bound.from(); i < bound.to(); i++) {
            sum += doses[i];
        }
        float sign = bound.goal().atLeast() ? -1 : 1;
        double missed = sign * (sum / count - bound.goal().gray());
        if (missed <= 0) {
            return 0;
        }
        float slope = (float) (sign * bound.goal().weight() / count);
        for (int i = bound.from(); i < bound.to(); i++) {
            slopes[i] += slope;
        }
        return missed;
    }

    /** Only the points beyond the goal's dose can decide it, and they are usually few. */
    private double missedRank(Terms.Bound bound, float[] doses) {
        Goal goal = bound.goal();
        float sign = goal.atLeast() ? -1 : 1;
        float limit = (float) goal.gray();
        int allowed = goal.atLeast() ? bound.to() - bound.from() - bound.rank() : bound.rank() - 1;
        int count = collectBeyond(doses, bound.from(), bound.to(), sign, limit);
        if (count <= allowed) {
            return 0;
        }
        float missed = select(beyond, count, count - 1 - allowed);
        // The point at the rank changes with every step, so its neighbours together give the better slope.
        float band = (float) (BAND * terms.scale());
        int near = 0;
        for (int i = 0; i < count; i++) {
            int point = beyondPoints[i];
            beyondPoints[near] = point;
            near += Math.abs(sign * (doses[point] - limit) - missed) <= band ? 1 : 0;
        }
        for (int i = 0; i < near; i++) {
            slopes[beyondPoints[i]] += (float) (sign * goal.weight() / near);
        }
        return missed;
    }

    private int collectBeyond(float[] doses, int from, int to, float sign, float limit) {
        int count = 0;
        for (int start = from / LANES * LANES; start < to; start += LANES) {
            long lanes = FloatVector.fromArray(SPECIES, doses, start)
                    .sub(limit)
                    .mul(sign)
                    .compare(VectorOperators.GT, 0f)
                    .toLong();
            for (; lanes != 0; lanes &= lanes - 1) {
                int point = start + Long.numberOfTrailingZeros(lanes);
                if (point >= from && point < to) {
                    beyondPoints[count] = point;
                    beyond[count++] = sign * (doses[point] - limit);
                }
            }
        }
        return count;
    }

    /** Quickselect: the value that sorting would put at an index. */
    private static float select(float[] values, int count, int index) {
        int low = 0;
        int high = count - 1;
        while (low < high) {
            float pivot = values[index];
            int i = low;
            int j = high;
            while (i <= j) {
                while (values[i] < pivot) {
                    i++;
                }
                while (values[j] > pivot) {
                    j--;
                }
                if (i <= j) {
                    float swapped = values[i];
                    values[i++] = values[j];
                    values[j--] = swapped;
                }
            }
            low = j < index ? i : low;
            high = index < i ? j : high;
        }
        return values[index];
    }
}
