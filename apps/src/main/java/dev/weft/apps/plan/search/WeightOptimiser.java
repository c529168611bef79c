package dev.weft.apps.plan.search;

import static dev.weft.apps.plan.dose.Rows.LANES;
import static dev.weft.apps.plan.dose.Rows.SPECIES;

import dev.weft.apps.plan.dose.Rows;
import dev.weft.apps.plan.score.Score;
import dev.weft.apps.plan.score.Terms;
import jdk.incubator.vector.FloatVector;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.LinearSolverFactory_DDRM;
import org.ejml.interfaces.linsol.LinearSolverDense;

/**
 * Finds the weights, none negative, for a fixed set of beams. It is a quasi-Newton method on the score itself, kinks and
 * all, with no line search: a step that fails is not taken, but its change of slope tells the model where the kink is.
 * So each step costs one pass over the doses, and the score never rises. Not thread-safe.
 */
final class WeightOptimiser {
    /** As a share of the prescription, how far the first model of the curvature rounds each kink. */
    private static final double ROUNDING = 0.03;
    /** The most that the curvature along a step may fall at once. */
    private static final double LEAST_CURVATURE = 0.25;

    private static final double CURVATURE_AFTER_FAILURE = 2;
    private static final int POLISH_ROUNDS = 12;
    private static final int POLISH_STEPS = 60;

    private final Terms terms;
    private final int size;
    private final Score score;
    private final Rows sums = new Rows();
    private final float[] doses;
    private final float[] scratch;
    private final DMatrixRMaj curvature;
    private final DMatrixRMaj system;
    private final DMatrixRMaj right;
    private final DMatrixRMaj step;
    private final DMatrixRMaj bent;
    private final LinearSolverDense<DMatrixRMaj> solver;
    private final double[] slope;
    private final double[] trial;
    private final double[] trialSlope;
    private final double[] change;
    private final boolean[] atZero;

    WeightOptimiser(Terms terms, int size) {
        this.terms = terms;
        this.size = size;
        score = new Score(terms);
        doses = new float[terms.rowLength()];
        scratch = new float[terms.rowLength()];
        curvature = new DMatrixRMaj(size, size);
        system = new DMatrixRMaj(size, size);
        right = new DMatrixRMaj(size, 1);
        step = new DMatrixRMaj(size, 1);
        bent = new DMatrixRMaj(size, 1);
        solver = LinearSolverFactory_DDRM.chol(size);
        slope = new double[size];
        trial = new double[size];
        trialSlope = new double[size];
        change = new double[size];
        atZero = new boolean[size];
    }

    /** Starts afresh several times, as a model that has learnt many kinks takes only tiny steps. */
    double polish(float[][] rows, double[] weights) {
        double best = Double.POSITIVE_INFINITY;
        for (int round = 0; round < POLISH_ROUNDS; round++) {
            double reached = improve(rows, weights, POLISH_STEPS);
            if (reached >= best) {
                break;
            }
            best = reached;
        }
        return best;
    }

    /** Changes the weights of the rows, and returns their score. */
    double improve(float[][] rows, double[] weights, int steps) {
        double best = evaluate(rows, weights, slope);
        estimateCurvature(rows);
        for (int taken = 0; taken < steps && findStep(weights); taken++) {
            for (int k = 0; k < size; k++) {
                trial[k] = Math.max(0, weights[k] + step.data[k]);
            }
            double reached = evaluate(rows, trial, trialSlope);
            boolean better = reached < best;
            boolean learnt = learn(better ? LEAST_CURVATURE : CURVATURE_AFTER_FAILURE);
            if (better) {
                best = reached;
                System.arraycopy(trial, 0, weights, 0, size);
                System.arraycopy(trialSlope, 0, slope, 0, size);
            }
            if (!learnt) {
                break;
            }
        }
        return best;
    }

    private double evaluate(float[][] rows, double[] weights, double[] gradient) {
        Rows.combine(rows, weights, doses);
        double value = score.of(doses);
        sums.dots(rows, size, score.slopes(), gradient);
        return value;
    }

    /** The curvature of parabolas that touch each linear term at the present doses. */
    private void estimateCurvature(float[][] rows) {
        float rounding = (float) (ROUNDING * terms.scale());
        for (int k = 0; k < size; k++) {
            weigh(rows[k], rounding);
            sums.dots(rows, k + 1, scratch, change);
            for (int j = 0; j <= k; j++) {
                curvature.set(k, j, change[j]);
                curvature.set(j, k, change[j]);
            }
            // Two beams may be alike, or one may be closed.
            curvature.set(k, k, change[k] * (1 + 1e-4) + 1e-6 / terms.scale());
        }
    }

    private void weigh(float[] row, float rounding) {
        float[] levels = terms.levels();
        float[] under = terms.under();
        float[] over = terms.over();
        for (int i = 0; i < scratch.length; i += LANES) {
            FloatVector distance = FloatVector.fromArray(SPECIES, doses, i)
                    .sub(FloatVector.fromArray(SPECIES, levels, i))
                    .abs()
                    .add(rounding);
            FloatVector kink = FloatVector.fromArray(SPECIES, under, i).add(FloatVector.fromArray(SPECIES, over, i));
            FloatVector.fromArray(SPECIES, row, i).mul(kink).div(distance).intoArray(scratch, i);
        }
    }

    /** The model's minimum, with each weight that would turn negative held at 0. */
    private boolean findStep(double[] weights) {
        for (int k = 0; k < size; k++) {
            atZero[k] = weights[k] == 0 && slope[k] > 0;
        }
        while (solveFree(weights)) {
            int first = -1;
            double soonest = 1;
            for (int k = 0; k < size; k++) {
                if (!atZero[k] && weights[k] + soonest * step.data[k] < 0) {
                    soonest = weights[k] / -step.data[k];
                    first = k;
                }
            }
            if (first < 0) {
                return true;
            }
            atZero[first] = true;
        }
        return false;
    }

    private boolean solveFree(double[] weights) {
        for (int k = 0; k < size; k++) {
            double value = -slope[k];
            for (int j = 0; j < size; j++) {
                double element = curvature.data[k * size + j];
                system.data[k * size + j] = atZero[k] || atZero[j] ? (k == j ? 1 : 0) : element;
                value += atZero[j] ? element * weights[j] : 0;
            }
            right.data[k] = atZero[k] ? -weights[k] : value;
        }
        if (!solver.setA(system)) {
            return false;
        }
        solver.solve(right, step);
        return true;
    }

    /** The BFGS update, with Powell's damping to a least share of the old curvature along the step. */
    private boolean learn(double leastShare) {
        CommonOps_DDRM.mult(curvature, step, bent);
        double expected = CommonOps_DDRM.dot(step, bent);
        if (!(expected > 1e-9 * terms.scale())) {
            return false;
        }
        double found = 0;
        for (int k = 0; k < size; k++) {
            change[k] = trialSlope[k] - slope[k];
            found += change[k] * step.data[k];
        }
        double lacking = Math.max(0, leastShare - found / expected);
        found += lacking * expected;
        for (int k = 0; k < size; k++) {
            change[k] += lacking * bent.data[k];
        }
        for (int k = 0; k < size; k++) {
            for (int j = 0; j < size; j++) {
                curvature.data[k * size + j] += change[k] * change[j] / found - bent.data[k] * bent.data[j] / expected;
            }
        }
        return true;
    }
}
