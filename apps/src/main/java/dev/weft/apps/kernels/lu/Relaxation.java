package dev.weft.apps.kernels.lu;

import static dev.weft.apps.kernels.lu.Flow.C1;
import static dev.weft.apps.kernels.lu.Flow.C2;
import static dev.weft.apps.kernels.lu.Flow.KAPPA;
import static dev.weft.apps.kernels.lu.Flow.OMEGA;
import static dev.weft.apps.kernels.lu.Flow.TOTAL_VISCOSITY;
import static dev.weft.apps.kernels.lu.Flow.UNIT;
import static dev.weft.apps.kernels.lu.Grid.BLOCK;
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
 * The two sweeps of symmetric over-relaxation over a band, without ever forming a Jacobian.
 *
 * <p>The blocks that couple a point to its three successors all depend on that point's state alone. So a point, once
 * solved, works out what it adds to their right-hand sides, and these <em>carries</em> wait for them. The forward sweep
 * keeps each right-hand side in place of the residual. The backward sweep then is the same computation the other way
 * round, and can add its solution to the state at once.
 */
final class Relaxation {
    private static final int PAD = BLOCK * Double.BYTES;

    private final Grid grid;
    private final int rows;
    private final MemorySegment sides;
    /** The carries along j, as an edge. Then for each row, and for even and odd diagonals, a line each along i and k. */
    private final MemorySegment carries;
    /** By diagonal and i: 1 at its interior points, and 0 in the other lanes. */
    private final double[][] inside;

    private final double convection;
    private final double diffusion;
    private final double implicitViscosity;
    private final double diagonalOfDensity;

    Relaxation(Grid grid, int rows, double timeStep, MemorySegment sides, Arena arena) {
        this.grid = grid;
        this.rows = rows;
        this.sides = sides;
        carries = arena.allocate(lineCarries(rows, 0) + PAD, PAD);
        inside = new double[grid.endDiagonal][grid.width];
        for (int diagonal = Grid.FIRST_DIAGONAL; diagonal < grid.endDiagonal; diagonal++) {
            Arrays.fill(inside[diagonal], grid.lowest(diagonal), grid.highest(diagonal) + 1, 1);
        }
        double perArea = timeStep * (grid.n - 1) * (grid.n - 1);
        convection = OMEGA * timeStep * (grid.n - 1) / 2;
        diffusion = OMEGA * perArea;
        implicitViscosity = 2 * perArea * Flow.MU;
        diagonalOfDensity = 1 + 2 * perArea * Flow.TOTAL_DAMPING;
    }

    private long lineCarries(int row, int diagonal) {
        return grid.edgeBytes() + (4L * row + 2 * (diagonal & 1)) * grid.lineBytes;
    }

    /** Nothing is carried in from the boundary. */
    void beginSweep() {
        carries.fill((byte) 0);
    }

    /** The carries along j of some diagonals: into the band before {@link #relax}, and out of it after. */
    MemorySegment edge(Share diagonals) {
        long from = grid.edgeOffset(diagonals.from());
        return carries.asSlice(from, grid.edgeOffset(diagonals.to()) - from);
    }

    /** Sweeps the next diagonals of every row. The state is the band's rows, which only the backward sweep writes. */
    void relax(MemorySegment state, Share diagonals, Sweep sweep) {
        for (int rowTurn = 0; rowTurn < rows; rowTurn++) {
            int row = sweep.pick(rowTurn, 0, rows);
            for (int turn = 0; turn < diagonals.count(); turn++) {
                relaxDiagonal(state, row, sweep.pick(turn, diagonals.from(), diagonals.to()), sweep.sign);
            }
        }
    }

    // One long method: C2 stops inlining helpers in vector code of this size, and then boxes every vector.
    private void relaxDiagonal(MemorySegment state, int row, int diagonal, int sign) {
        long c = grid.componentBytes;
        long line = row * grid.rowBytes + grid.line(diagonal);
        long edgeStep = (grid.edgeOffset(diagonal + 1) - grid.edgeOffset(diagonal)) / Grid.COMPONENTS;
        long edge = grid.edgeOffset(diagonal) - (grid.lowest(diagonal) & -BLOCK) * CELL;
        long incoming = lineCarries(row, diagonal + 1);
        long outgoing = lineCarries(row, diagonal);
        double inflow = sign * convection;
        int highest = grid.highest(diagonal);
        for (int i = grid.lowest(diagonal) & -LANES; i <= highest; i += LANES) {
            long at = line + i * CELL;
            long alongJ = edge + i * CELL;
            DoubleVector weight = DoubleVector.fromArray(SPECIES, inside[diagonal], i);
            for (int m = 0; m < Grid.COMPONENTS; m++) {
                fromMemorySegment(SPECIES, carries, incoming + (i - sign) * CELL + m * c, ORDER)
                        .add(fromMemorySegment(SPECIES, carries, alongJ + m * edgeStep, ORDER))
                        .add(fromMemorySegment(SPECIES, carries, incoming + grid.lineBytes + i * CELL + m * c, ORDER))
                        .fma(weight, fromMemorySegment(SPECIES, sides, at + m * c, ORDER))
                        .intoMemorySegment(sides, at + m * c, ORDER);
            }

            DoubleVector u0 = fromMemorySegment(SPECIES, state, at, ORDER);
            DoubleVector u1 = fromMemorySegment(SPECIES, state, at + c, ORDER);
            DoubleVector u2 = fromMemorySegment(SPECIES, state, at + 2 * c, ORDER);
            DoubleVector u3 = fromMemorySegment(SPECIES, state, at + 3 * c, ORDER);
            DoubleVector u4 = fromMemorySegment(SPECIES, state, at + 4 * c, ORDER);
            DoubleVector volume = broadcast(SPECIES, 1.0).div(u0);
            DoubleVector v1 = u1.mul(volume);
            DoubleVector v2 = u2.mul(volume);
            DoubleVector v3 = u3.mul(volume);
            DoubleVector energy = u4.mul(volume);
            DoubleVector kinetic = v1.fma(v1, v2.fma(v2, v3.mul(v3))).mul(0.5);

            // The diagonal block is nearly diagonal in q: the density times the changes of velocity and energy.
            DoubleVector stiffness = volume.mul(implicitViscosity);
            DoubleVector base = broadcast(SPECIES, diagonalOfDensity);
            DoubleVector ofMomentum = weight.div(stiffness.fma(broadcast(SPECIES, TOTAL_VISCOSITY), base));
            DoubleVector ofEnergy = weight.div(stiffness.fma(broadcast(SPECIES, 3 * KAPPA), base));
            DoubleVector minusB0 = fromMemorySegment(SPECIES, sides, at, ORDER).neg();
            DoubleVector q1 = v1.fma(minusB0, fromMemorySegment(SPECIES, sides, at + c, ORDER))
                    .mul(ofMomentum);
            DoubleVector q2 = v2.fma(minusB0, fromMemorySegment(SPECIES, sides, at + 2 * c, ORDER))
                    .mul(ofMomentum);
            DoubleVector q3 = v3.fma(minusB0, fromMemorySegment(SPECIES, sides, at + 3 * c, ORDER))
                    .mul(ofMomentum);
            DoubleVector power = v1.fma(q1, v2.fma(q2, v3.mul(q3)));
            DoubleVector q4 = power.fma(
                            stiffness.mul(3 * KAPPA - TOTAL_VISCOSITY),
                            energy.fma(minusB0, fromMemorySegment(SPECIES, sides, at + 4 * c, ORDER)))
                    .mul(ofEnergy);
            DoubleVector y0 = minusB0.mul(weight.mul(-1 / diagonalOfDensity));
            DoubleVector y1 = v1.fma(y0, q1);
            DoubleVector y2 = v2.fma(y0, q2);
            DoubleVector y3 = v3.fma(y0, q3);
            DoubleVector y4 = energy.fma(y0, q4);
            if (sign < 0) {
                DoubleVector gain = broadcast(SPECIES, 1 / (OMEGA * (2 - OMEGA)));
                y0.fma(gain, u0).intoMemorySegment(state, at, ORDER);
                y1.fma(gain, u1).intoMemorySegment(state, at + c, ORDER);
                y2.fma(gain, u2).intoMemorySegment(state, at + 2 * c, ORDER);
                y3.fma(gain, u3).intoMemorySegment(state, at + 3 * c, ORDER);
                y4.fma(gain, u4).intoMemorySegment(state, at + 4 * c, ORDER);
            }

            DoubleVector push = y4.sub(kinetic.fma(y0, power)).mul(inflow * C2);
            DoubleVector enthalpy = energy.fma(broadcast(SPECIES, C1), kinetic.mul(-C2));
            DoubleVector drag = volume.mul(diffusion * Flow.MU);
            DoubleVector heat =
                    q4.fma(broadcast(SPECIES, KAPPA), power.mul(1 - KAPPA)).mul(drag);
            DoubleVector shear1 = drag.mul(q1);
            DoubleVector shear2 = drag.mul(q2);
            DoubleVector shear3 = drag.mul(q3);
            for (int direction = 0; direction < 3; direction++) {
                DoubleVector speed = direction == 0 ? v1 : direction == 1 ? v2 : v3;
                DoubleVector q = direction == 0 ? q1 : direction == 1 ? q2 : q3;
                long to = direction == 1 ? alongJ : outgoing + (direction >> 1) * grid.lineBytes + i * CELL;
                long step = direction == 1 ? edgeStep : c;
                DoubleVector carried =
                        speed.fma(broadcast(SPECIES, inflow), broadcast(SPECIES, diffusion * Flow.DAMPING[direction]));
                DoubleVector flux = q.mul(inflow);
                DoubleVector normal = q.fma(drag.mul(1.0 / 3), push);
                carried.fma(y0, flux).intoMemorySegment(carries, to, ORDER);
                normal.fma(broadcast(SPECIES, UNIT[2 - direction]), carried.fma(y1, flux.fma(v1, shear1)))
                        .intoMemorySegment(carries, to + step, ORDER);
                normal.fma(broadcast(SPECIES, UNIT[3 - direction]), carried.fma(y2, flux.fma(v2, shear2)))
                        .intoMemorySegment(carries, to + 2 * step, ORDER);
                normal.fma(broadcast(SPECIES, UNIT[4 - direction]), carried.fma(y3, flux.fma(v3, shear3)))
                        .intoMemorySegment(carries, to + 3 * step, ORDER);
                normal.fma(speed, carried.fma(y4, flux.fma(enthalpy, heat)))
                        .intoMemorySegment(carries, to + 4 * step, ORDER);
            }
        }
    }
}
