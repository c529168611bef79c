package dev.weft.apps.kernels.lu;

import static dev.weft.apps.kernels.lu.Flow.C1;
import static dev.weft.apps.kernels.lu.Flow.C2;
import static dev.weft.apps.kernels.lu.Flow.KAPPA;
import static dev.weft.apps.kernels.lu.Flow.OMEGA;
import static dev.weft.apps.kernels.lu.Flow.TOTAL_VISCOSITY;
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
        return grid.edgeBytes() + (2L * row + (diagonal & 1)) * 2 * Grid.COMPONENTS * grid.lineBytes;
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

    private void relaxDiagonal(MemorySegment state, int row, int diagonal, int sign) {
        long line = row * grid.rowBytes + grid.line(diagonal);
        long edgeLine = (grid.edgeOffset(diagonal + 1) - grid.edgeOffset(diagonal)) / Grid.COMPONENTS;
        long edge = grid.edgeOffset(diagonal) - (grid.lowest(diagonal) & -BLOCK) * CELL;
        long incoming = lineCarries(row, diagonal + 1);
        long outgoing = lineCarries(row, diagonal);
        for (int i = grid.lowest(diagonal) & -LANES; i <= grid.highest(diagonal); i += LANES) {
            long lane = i * CELL;
            relaxVector(
                    state,
                    line + lane,
                    inside[diagonal],
                    i,
                    incoming + lane,
                    outgoing + lane,
                    edge + lane,
                    edgeLine,
                    sign);
        }
    }

    // Straight code without helpers or loops. At this size C2 would not inline a helper, and would box its vectors.
    private void relaxVector(
            MemorySegment state,
            long at,
            double[] weights,
            int i,
            long incoming,
            long toI,
            long alongJ,
            long edgeLine,
            int sign) {
        long c = grid.componentBytes;
        long line = grid.lineBytes;
        long fromI = incoming - sign * CELL;
        long fromK = incoming + Grid.COMPONENTS * line;
        long toK = toI + Grid.COMPONENTS * line;
        DoubleVector weight = DoubleVector.fromArray(SPECIES, weights, i);
        DoubleVector b0 = fromMemorySegment(SPECIES, carries, fromI, ORDER)
                .add(fromMemorySegment(SPECIES, carries, fromK, ORDER))
                .add(fromMemorySegment(SPECIES, carries, alongJ, ORDER))
                .fma(weight, fromMemorySegment(SPECIES, sides, at, ORDER));
        DoubleVector b1 = fromMemorySegment(SPECIES, carries, fromI + line, ORDER)
                .add(fromMemorySegment(SPECIES, carries, fromK + line, ORDER))
                .add(fromMemorySegment(SPECIES, carries, alongJ + edgeLine, ORDER))
                .fma(weight, fromMemorySegment(SPECIES, sides, at + c, ORDER));
        DoubleVector b2 = fromMemorySegment(SPECIES, carries, fromI + 2 * line, ORDER)
                .add(fromMemorySegment(SPECIES, carries, fromK + 2 * line, ORDER))
                .add(fromMemorySegment(SPECIES, carries, alongJ + 2 * edgeLine, ORDER))
                .fma(weight, fromMemorySegment(SPECIES, sides, at + 2 * c, ORDER));
        DoubleVector b3 = fromMemorySegment(SPECIES, carries, fromI + 3 * line, ORDER)
                .add(fromMemorySegment(SPECIES, carries, fromK + 3 * line, ORDER))
                .add(fromMemorySegment(SPECIES, carries, alongJ + 3 * edgeLine, ORDER))
                .fma(weight, fromMemorySegment(SPECIES, sides, at + 3 * c, ORDER));
        DoubleVector b4 = fromMemorySegment(SPECIES, carries, fromI + 4 * line, ORDER)
                .add(fromMemorySegment(SPECIES, carries, fromK + 4 * line, ORDER))
                .add(fromMemorySegment(SPECIES, carries, alongJ + 4 * edgeLine, ORDER))
                .fma(weight, fromMemorySegment(SPECIES, sides, at + 4 * c, ORDER));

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
        DoubleVector minusB0 = b0.neg();
        DoubleVector q1 = v1.fma(minusB0, b1).mul(ofMomentum);
        DoubleVector q2 = v2.fma(minusB0, b2).mul(ofMomentum);
        DoubleVector q3 = v3.fma(minusB0, b3).mul(ofMomentum);
        DoubleVector power = v1.fma(q1, v2.fma(q2, v3.mul(q3)));
        DoubleVector q4 = power.fma(stiffness.mul(3 * KAPPA - TOTAL_VISCOSITY), energy.fma(minusB0, b4))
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
        } else {
            b0.intoMemorySegment(sides, at, ORDER);
            b1.intoMemorySegment(sides, at + c, ORDER);
            b2.intoMemorySegment(sides, at + 2 * c, ORDER);
            b3.intoMemorySegment(sides, at + 3 * c, ORDER);
            b4.intoMemorySegment(sides, at + 4 * c, ORDER);
        }

        DoubleVector push = y4.sub(kinetic.fma(y0, power)).mul(sign * convection * C2);
        DoubleVector enthalpy = energy.fma(broadcast(SPECIES, C1), kinetic.mul(-C2));
        DoubleVector drag = volume.mul(diffusion * Flow.MU);
        DoubleVector heat =
                q4.fma(broadcast(SPECIES, KAPPA), power.mul(1 - KAPPA)).mul(drag);
        DoubleVector shear1 = drag.mul(q1);
        DoubleVector shear2 = drag.mul(q2);
        DoubleVector shear3 = drag.mul(q3);
        DoubleVector inflow = broadcast(SPECIES, sign * convection);
        DoubleVector third = broadcast(SPECIES, 1.0 / 3);

        DoubleVector carried = v1.fma(inflow, broadcast(SPECIES, diffusion * Flow.DAMPING[0]));
        DoubleVector flux = q1.mul(inflow);
        DoubleVector normal = shear1.fma(third, push);
        carried.fma(y0, flux).intoMemorySegment(carries, toI, ORDER);
        carried.fma(y1, flux.fma(v1, shear1)).add(normal).intoMemorySegment(carries, toI + line, ORDER);
        carried.fma(y2, flux.fma(v2, shear2)).intoMemorySegment(carries, toI + 2 * line, ORDER);
        carried.fma(y3, flux.fma(v3, shear3)).intoMemorySegment(carries, toI + 3 * line, ORDER);
        normal.fma(v1, carried.fma(y4, flux.fma(enthalpy, heat))).intoMemorySegment(carries, toI + 4 * line, ORDER);

        carried = v2.fma(inflow, broadcast(SPECIES, diffusion * Flow.DAMPING[1]));
        flux = q2.mul(inflow);
        normal = shear2.fma(third, push);
        carried.fma(y0, flux).intoMemorySegment(carries, alongJ, ORDER);
        carried.fma(y1, flux.fma(v1, shear1)).intoMemorySegment(carries, alongJ + edgeLine, ORDER);
        carried.fma(y2, flux.fma(v2, shear2)).add(normal).intoMemorySegment(carries, alongJ + 2 * edgeLine, ORDER);
        carried.fma(y3, flux.fma(v3, shear3)).intoMemorySegment(carries, alongJ + 3 * edgeLine, ORDER);
        normal.fma(v2, carried.fma(y4, flux.fma(enthalpy, heat)))
                .intoMemorySegment(carries, alongJ + 4 * edgeLine, ORDER);

        carried = v3.fma(inflow, broadcast(SPECIES, diffusion * Flow.DAMPING[2]));
        flux = q3.mul(inflow);
        normal = shear3.fma(third, push);
        carried.fma(y0, flux).intoMemorySegment(carries, toK, ORDER);
        carried.fma(y1, flux.fma(v1, shear1)).intoMemorySegment(carries, toK + line, ORDER);
        carried.fma(y2, flux.fma(v2, shear2)).intoMemorySegment(carries, toK + 2 * line, ORDER);
        carried.fma(y3, flux.fma(v3, shear3)).add(normal).intoMemorySegment(carries, toK + 3 * line, ORDER);
        normal.fma(v3, carried.fma(y4, flux.fma(enthalpy, heat))).intoMemorySegment(carries, toK + 4 * line, ORDER);
    }
}
