package dev.weft.apps.kernels.lu;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** LU's gas, its discretisation, and the steady state that the iteration approaches. */
final class Flow {
    static final double OMEGA = 1.2;
    static final double C1 = 1.4;
    static final double C2 = 0.4;
    static final double MU = 0.1;
    static final double KAPPA = 1.96;
    static final double FOURTH_ORDER_DAMPING = 0.25;
    /** Along i, j and k. */
    static final double[] DAMPING = {0.75, 0.75, 1};

    static final double TOTAL_DAMPING = 2.5;
    /** A velocity's viscosity is 4/3 along itself and 1 across: this is the sum over the three directions. */
    static final double TOTAL_VISCOSITY = 10.0 / 3;
    /** From index 2 − d, the unit vector of direction d. */
    static final double[] UNIT = {0, 0, 1, 0, 0};

    /** By component: the constant, then x, y and z to the powers 1 to 4. */
    private static final double[][] COEFFICIENTS = {
        {2, 0, 0, 4, 5, 3, 0.5, 0.02, 0.01, 0.03, 0.5, 0.4, 0.3},
        {1, 0, 0, 0, 1, 2, 3, 0.01, 0.03, 0.02, 0.4, 0.3, 0.5},
        {2, 2, 0, 0, 0, 2, 3, 0.04, 0.03, 0.05, 0.3, 0.5, 0.4},
        {2, 2, 0, 0, 0, 2, 3, 0.03, 0.05, 0.04, 0.2, 0.1, 0.3},
        {5, 4, 3, 2, 0.1, 0.4, 0.3, 0.05, 0.04, 0.03, 0.1, 0.3, 0.2}
    };

    private final Grid grid;
    private final int last;
    /** The steady state is a sum of one polynomial for each axis: by component, axis and index. */
    private final double[][][] terms;

    Flow(Grid grid) {
        this.grid = grid;
        last = grid.n - 1;
        terms = new double[Grid.COMPONENTS][3][grid.n];
        for (int component = 0; component < Grid.COMPONENTS; component++) {
            double[] c = COEFFICIENTS[component];
            for (int axis = 0; axis < 3; axis++) {
                for (int index = 0; index <= last; index++) {
                    double x = (double) index / last;
                    terms[component][axis][index] =
                            x * (c[1 + axis] + x * (c[4 + axis] + x * (c[7 + axis] + x * c[10 + axis])));
                }
            }
        }
    }

    /** A value for each component of each point. */
    @FunctionalInterface
    interface Field {
        double at(int i, int j, int k, int component);
    }

    double steady(int i, int j, int k, int component) {
        double[][] along = terms[component];
        return COEFFICIENTS[component][0] + along[0][i] + along[1][j] + along[2][k];
    }

    /** Steady on the boundary, and inside a blend of the opposite faces. */
    double initial(int i, int j, int k, int component) {
        if (Math.min(i, Math.min(j, k)) == 0 || Math.max(i, Math.max(j, k)) == last) {
            return steady(i, j, k, component);
        }
        double x = between(steady(0, j, k, component), steady(last, j, k, component), i);
        double y = between(steady(i, 0, k, component), steady(i, last, k, component), j);
        double z = between(steady(i, j, 0, component), steady(i, j, last, component), k);
        return x + y + z - x * y - y * z - z * x + x * y * z;
    }

    private double between(double first, double second, int index) {
        return first + (second - first) * index / last;
    }

    /** Stores a field in a run of rows. Cells that are no point get 1, which is safe to divide by. */
    void fill(MemorySegment memory, int fromRow, int toRow, Field field) {
        double[] cells = new double[grid.rowLength()];
        for (int row = fromRow; row < toRow; row++) {
            Arrays.fill(cells, 1);
            int j = Grid.j(row);
            if (j >= 0 && j <= last) {
                fillRow(cells, j, field);
            }
            MemorySegment.copy(cells, 0, memory, JAVA_DOUBLE, (row - fromRow) * grid.rowBytes, cells.length);
        }
    }

    private void fillRow(double[] cells, int j, Field field) {
        int plane = (int) (grid.componentBytes / Grid.CELL);
        for (int k = 0; k <= last; k++) {
            for (int i = 0; i <= last; i++) {
                int first = (int) (grid.offset(i, k, 0) / Grid.CELL);
                for (int component = 0; component < Grid.COMPONENTS; component++) {
                    cells[first + component * plane] = field.at(i, j, k, component);
                }
            }
        }
    }
}
