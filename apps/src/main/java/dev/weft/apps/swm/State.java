package dev.weft.apps.swm;

import dev.weft.apps.swm.sphere.Derivative;
import dev.weft.apps.swm.sphere.GaussGrid;
import dev.weft.apps.swm.sphere.SphericalTransform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/** The whole model at one step: all that a run needs to go on with the same bits. */
public final class State {
    /** Two times, three fields, real and imaginary. */
    static final int LISTS_PER_LEVEL = 2 * Slots.PROGNOSTIC * 2;

    private final Problem problem;
    private final long step;
    private final double meanGeopotential;
    private final double[] ground;
    private final double[][] levels;

    /**
     * @param ground the lists of real and imaginary parts of the ground's geopotential
     * @param levels for each, the lists of vorticity, geopotential and divergence now, and then a step before
     */
    State(Problem problem, long step, double meanGeopotential, double[] ground, double[][] levels) {
        this.problem = problem;
        this.step = step;
        this.meanGeopotential = meanGeopotential;
        this.ground = ground;
        this.levels = levels;
    }

    /** The test case's flow, truncated. */
    public static State initial(Problem problem) {
        GaussGrid grid = new GaussGrid(problem.truncation());
        SphericalTransform transform = new SphericalTransform(grid, Slots.ALL, false);
        for (int row = 0; row < grid.latitudes(); row++) {
            var along = problem.testCase().along(grid.latitude(row), problem.tilt());
            for (int column = 0; column < grid.longitudes(); column++) {
                TestCase.Flow flow = along.apply(grid.longitude(column));
                transform.setValue(Slots.U, row, column, flow.u() / grid.cosine(row));
                transform.setValue(Slots.V, row, column, flow.v() / grid.cosine(row));
                transform.setValue(Slots.GEOPOTENTIAL, row, column, Earth.GRAVITY * flow.depth());
                // The ground borrows the slot that vorticity will take.
                transform.setValue(Slots.VORTICITY, row, column, Earth.GRAVITY * flow.ground());
            }
        }
        transform.analyseForDerivatives();
        int list = transform.spectrum().listLength();
        double[] ground = new double[2 * list];
        transform.getCoefficients(Slots.VORTICITY, ground, 0);
        Derivative derivative = Derivative.ofVectors(transform.spectrum(), 1, Earth.RADIUS);
        derivative.curl(1, transform.rows(), Slots.U, Slots.V, transform.rows(), Slots.VORTICITY);
        derivative.divergence(1, transform.rows(), Slots.U, Slots.V, transform.rows(), Slots.DIVERGENCE);

        double[] level = new double[LISTS_PER_LEVEL * list];
        for (int field = 0; field < Slots.PROGNOSTIC; field++) {
            transform.getCoefficients(Slots.VORTICITY + field, level, 2 * field * list);
        }
        int constant = 2 * (Slots.GEOPOTENTIAL - Slots.VORTICITY) * list;
        double mean = level[constant] * Math.sqrt(0.5);
        level[constant] = 0;
        System.arraycopy(level, 0, level, level.length / 2, level.length / 2);
        return new State(
                problem,
                0,
                mean,
                ground,
                Collections.nCopies(problem.levels(), level).toArray(double[][]::new));
    }

    public Problem problem() {
        return problem;
    }

    public long step() {
        return step;
    }

    /** Seconds since the initial state. */
    public double time() {
        return step * problem.dt();
    }

    /** One level on the grid. */
    public Fields fields(int level) {
        return new Fields(this, level);
    }

    /** A function of each level's fields. Levels with the same bits, as they usually are, share one evaluation. */
    <T> List<T> byLevel(Function<Fields, T> function) {
        List<T> results = new ArrayList<>();
        for (int level = 0; level < levels.length; level++) {
            results.add(
                    level > 0 && Arrays.equals(levels[level], levels[level - 1])
                            ? results.getLast()
                            : function.apply(fields(level)));
        }
        return results;
    }

    double meanGeopotential() {
        return meanGeopotential;
    }

    double[] ground() {
        return ground;
    }

    double[] level(int level) {
        return levels[level];
    }

    /** A later state of this run, whose levels the workers are yet to fill. */
    State blank(long later) {
        return new State(problem, later, meanGeopotential, ground, new double[levels.length][levels[0].length]);
    }
}
