package dev.weft.apps.kernels.lu;

import static dev.weft.apps.kernels.lu.Flow.C2;
import static dev.weft.apps.kernels.lu.Flow.KAPPA;
import static dev.weft.apps.kernels.lu.Flow.TOTAL_VISCOSITY;
import static dev.weft.apps.kernels.lu.Flow.UNIT;
import static dev.weft.apps.kernels.lu.Grid.CELL;
import static dev.weft.apps.kernels.lu.Grid.LANES;
import static dev.weft.apps.kernels.lu.Grid.ORDER;
import static dev.weft.apps.kernels.lu.Grid.SPECIES;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromMemorySegment;

import dev.weft.apps.kernels.Share;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;

/**
 * The time step times the residual of a band: the spatial operator of the state, less that of the steady state.
 *
 * <p>NPB leaves out the damping terms that fall on or beyond the boundary. Here every point has the same stencil. Those
 * terms read cells that never change, so they are in both operators and cancel. What it leaves at boundary points is
 * finite, and never used.
 */
final class Residual {
    private static final int NEIGHBOURS = 6;

    private final Grid grid;
    private final Share band;
    private final MemorySegment forcing;
    private final MemorySegment result;
    private final double convection;
    private final double viscosity;
    private final double damping;
    /** By direction, the weight of a neighbour's own state. */
    private final double[] smoothing = new double[3];
    /** By line and i, the weight of a point's own state, away from the ends of j. */
    private final double[][] centre;
    /** By line and neighbour, from the start of the row: the lines one and two points away. */
    private final long[][] near;

    private final long[][] far;

    Residual(Grid grid, Share band, double timeStep, Flow flow, MemorySegment result, Arena arena) {
        this.grid = grid;
        this.band = band;
        this.result = result;
        int n = grid.n;
        double diffusion = timeStep * (n - 1) * (n - 1);
        convection = timeStep * (n - 1) / 2;
        viscosity = diffusion * Flow.MU;
        damping = timeStep * Flow.FOURTH_ORDER_DAMPING;
        Arrays.setAll(smoothing, direction -> diffusion * Flow.DAMPING[direction] + 4 * damping);
        centre = new double[n][grid.width];
        near = new long[n][];
        far = new long[n][];
        for (int line = 0; line < n; line++) {
            for (int i = 0; i < n; i++) {
                centre[line][i] = -2 * diffusion * Flow.TOTAL_DAMPING
                        - damping * (18 - nextToBoundary(i) - nextToBoundary(Math.floorMod(line - i, n)));
            }
            near[line] = neighbours(line, 1);
            far[line] = neighbours(line, 2);
        }

        forcing = arena.allocate(result.byteSize(), Grid.BLOCK * CELL);
        try (Arena temporary = Arena.ofConfined()) {
            MemorySegment steady =
                    temporary.allocate((band.count() + 2L * Grid.HALO) * grid.rowBytes, Grid.BLOCK * CELL);
            flow.fill(steady, band.from() - Grid.HALO, band.to() + Grid.HALO, flow::steady);
            compute(steady);
        }
        forcing.copyFrom(result);
    }

    private int nextToBoundary(int index) {
        return index == 1 || index == grid.n - 2 ? 1 : 0;
    }

    /** Behind and ahead, along i, j and k. */
    private long[] neighbours(int line, int distance) {
        return new long[] {
            grid.line(line - distance) - distance * CELL,
            grid.line(line + distance) + distance * CELL,
            grid.line(line) - distance * grid.rowBytes,
            grid.line(line) + distance * grid.rowBytes,
            grid.line(line - distance),
            grid.line(line + distance)
        };
    }

    /** The state is the band's rows with their halo. */
    void compute(MemorySegment state) {
        for (int row = 0; row < band.count(); row++) {
            double endOfJ = damping * nextToBoundary(Grid.j(band.from() + row));
            for (int line = 0; line < grid.n; line++) {
                computeLine(state, (row + Grid.HALO) * grid.rowBytes, line, row * grid.rowBytes, endOfJ);
            }
        }
    }

    // One long method: C2 stops inlining helpers in vector code of this size, and then boxes every vector.
    // It may also box one that a loop carries and that a method is called on, so the sums are only ever arguments.
    private void computeLine(MemorySegment state, long stateRow, int line, long resultRow, double endOfJ) {
        long c = grid.componentBytes;
        for (int i = 0; i < grid.n - 1; i += LANES) {
            long at = stateRow + line * grid.lineBytes + i * CELL;
            DoubleVector u0 = fromMemorySegment(SPECIES, state, at, ORDER);
            DoubleVector u1 = fromMemorySegment(SPECIES, state, at + c, ORDER);
            DoubleVector u2 = fromMemorySegment(SPECIES, state, at + 2 * c, ORDER);
            DoubleVector u3 = fromMemorySegment(SPECIES, state, at + 3 * c, ORDER);
            DoubleVector u4 = fromMemorySegment(SPECIES, state, at + 4 * c, ORDER);
            DoubleVector volume = broadcast(SPECIES, 1.0).div(u0);
            DoubleVector own = DoubleVector.fromArray(SPECIES, centre[line], i).add(endOfJ);
            DoubleVector drag = volume.mul(-2 * viscosity);
            DoubleVector ofMomentum = drag.fma(broadcast(SPECIES, TOTAL_VISCOSITY), own);
            DoubleVector kinetic = u1.fma(u1, u2.fma(u2, u3.mul(u3))).mul(volume);
            DoubleVector r0 = own.mul(u0);
            DoubleVector r1 = ofMomentum.mul(u1);
            DoubleVector r2 = ofMomentum.mul(u2);
            DoubleVector r3 = ofMomentum.mul(u3);
            DoubleVector r4 = u4.fma(broadcast(SPECIES, 3 * KAPPA), kinetic.mul((TOTAL_VISCOSITY - 3 * KAPPA) / 2))
                    .fma(drag, own.mul(u4));

            for (int neighbour = 0; neighbour < NEIGHBOURS; neighbour++) {
                int direction = neighbour >> 1;
                DoubleVector inflow = broadcast(SPECIES, convection * (1 - 2 * (neighbour & 1)));
                at = stateRow + near[line][neighbour] + i * CELL;
                u0 = fromMemorySegment(SPECIES, state, at, ORDER);
                u1 = fromMemorySegment(SPECIES, state, at + c, ORDER);
                u2 = fromMemorySegment(SPECIES, state, at + 2 * c, ORDER);
                u3 = fromMemorySegment(SPECIES, state, at + 3 * c, ORDER);
                u4 = fromMemorySegment(SPECIES, state, at + 4 * c, ORDER);
                volume = broadcast(SPECIES, 1.0).div(u0);
                DoubleVector speed = fromMemorySegment(SPECIES, state, at + (1 + direction) * c, ORDER)
                        .mul(volume);
                // Twice the kinetic energy in a unit of volume.
                kinetic = u1.fma(u1, u2.fma(u2, u3.mul(u3))).mul(volume);
                DoubleVector push = kinetic.fma(broadcast(SPECIES, -0.5), u4).mul(inflow.mul(C2));
                DoubleVector carried = speed.fma(inflow, broadcast(SPECIES, smoothing[direction]));
                drag = volume.mul(viscosity);
                ofMomentum = carried.add(drag);
                DoubleVector normal = speed.fma(broadcast(SPECIES, viscosity / 3), push);
                DoubleVector heat = u4.fma(broadcast(SPECIES, KAPPA), kinetic.mul((1 - KAPPA) / 2));
                DoubleVector work = speed.fma(broadcast(SPECIES, viscosity / 6), push);
                r0 = carried.fma(u0, r0);
                r1 = normal.fma(broadcast(SPECIES, UNIT[2 - direction]), ofMomentum.fma(u1, r1));
                r2 = normal.fma(broadcast(SPECIES, UNIT[3 - direction]), ofMomentum.fma(u2, r2));
                r3 = normal.fma(broadcast(SPECIES, UNIT[4 - direction]), ofMomentum.fma(u3, r3));
                r4 = work.fma(speed, heat.fma(drag, carried.fma(u4, r4)));

                at = stateRow + far[line][neighbour] + i * CELL;
                DoubleVector damped = broadcast(SPECIES, -damping);
                r0 = fromMemorySegment(SPECIES, state, at, ORDER).fma(damped, r0);
                r1 = fromMemorySegment(SPECIES, state, at + c, ORDER).fma(damped, r1);
                r2 = fromMemorySegment(SPECIES, state, at + 2 * c, ORDER).fma(damped, r2);
                r3 = fromMemorySegment(SPECIES, state, at + 3 * c, ORDER).fma(damped, r3);
                r4 = fromMemorySegment(SPECIES, state, at + 4 * c, ORDER).fma(damped, r4);
            }

            DoubleVector minusOne = broadcast(SPECIES, -1.0);
            at = resultRow + line * grid.lineBytes + i * CELL;
            fromMemorySegment(SPECIES, forcing, at, ORDER).fma(minusOne, r0).intoMemorySegment(result, at, ORDER);
            fromMemorySegment(SPECIES, forcing, at + c, ORDER)
                    .fma(minusOne, r1)
                    .intoMemorySegment(result, at + c, ORDER);
            fromMemorySegment(SPECIES, forcing, at + 2 * c, ORDER)
                    .fma(minusOne, r2)
                    .intoMemorySegment(result, at + 2 * c, ORDER);
            fromMemorySegment(SPECIES, forcing, at + 3 * c, ORDER)
                    .fma(minusOne, r3)
                    .intoMemorySegment(result, at + 3 * c, ORDER);
            fromMemorySegment(SPECIES, forcing, at + 4 * c, ORDER)
                    .fma(minusOne, r4)
                    .intoMemorySegment(result, at + 4 * c, ORDER);
        }
    }
}
