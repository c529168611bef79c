package dev.weft.apps.kernels.lu;

import static dev.weft.apps.kernels.lu.Flow.C1;
import static dev.weft.apps.kernels.lu.Flow.C2;
import static dev.weft.apps.kernels.lu.Flow.KAPPA;
import static dev.weft.apps.kernels.lu.Flow.OMEGA;
import static dev.weft.apps.kernels.lu.Flow.TOTAL_VISCOSITY;
import static dev.weft.apps.kernels.lu.Grid.BLOCK;
import static dev.weft.apps.kernels.lu.Grid.CELL;
import static dev.weft.apps.kernels.lu.Grid.COMPONENTS;
import static dev.weft.apps.kernels.lu.Grid.LANES;
import static dev.weft.apps.kernels.lu.Grid.ORDER;
import static dev.weft.apps.kernels.lu.Grid.SPECIES;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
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
    /** A band up to this size stays in the caches. */
    private static final long CACHED_BYTES = 4 << 20;

    private static final int PREFETCHED_DIAGONALS = 8;

    // What solve() notes for scatter(), a vector each, and three for the first two.
    private static final int VELOCITY = 0;
    private static final int Q = 3 * LANES;
    private static final int Y0 = 6 * LANES;
    private static final int Y4 = 7 * LANES;
    private static final int DRAG = 8 * LANES;
    private static final int PUSH = 9 * LANES;
    private static final int ENTHALPY = 10 * LANES;
    private static final int HEAT = 11 * LANES;
    private static final int NOTES = 12;

    private final Grid grid;
    private final int rows;
    private final MemorySegment sides;
    /** The carries along j, as an edge. Then for each row, and for even and odd diagonals, a line each along i and k. */
    private final MemorySegment carries;
    /** By diagonal and i: 1 at its interior points, and 0 in the other lanes. */
    private final double[][] inside;

    @SuppressWarnings("UnusedVariable") // It keeps the JIT from dropping the loads.
    private int prefetched;

    private final double[] notes;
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
        notes = new double[NOTES * grid.width];
        double perArea = timeStep * (grid.n - 1) * (grid.n - 1);
        convection = OMEGA * timeStep * (grid.n - 1) / 2;
        diffusion = OMEGA * perArea;
        implicitViscosity = 2 * perArea * Flow.MU;
        diagonalOfDensity = 1 + 2 * perArea * Flow.TOTAL_DAMPING;
    }

    private long lineCarries(int row, int diagonal) {
        return grid.edgeBytes() + (2L * row + (diagonal & 1)) * 2 * COMPONENTS * grid.lineBytes;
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
        // The processor's own prefetcher copes with the forward order.
        boolean prefetches = sweep == Sweep.BACKWARD && sides.byteSize() > CACHED_BYTES;
        for (int rowTurn = 0; rowTurn < rows; rowTurn++) {
            int row = sweep.pick(rowTurn, 0, rows);
            for (int turn = 0; turn < diagonals.count(); turn++) {
                if (prefetches && turn % PREFETCHED_DIAGONALS == 0) {
                    for (int ahead = turn; ahead < Math.min(turn + PREFETCHED_DIAGONALS, diagonals.count()); ahead++) {
                        prefetch(state, row, sweep.pick(ahead, diagonals.from(), diagonals.to()));
                    }
                }
                relaxDiagonal(state, row, sweep.pick(turn, diagonals.from(), diagonals.to()), sweep.sign);
            }
        }
    }

    /** Java has no prefetch. Plain loads with nothing between them at least miss the cache together. */
    private void prefetch(MemorySegment state, int row, int diagonal) {
        long start = row * grid.rowBytes + grid.line(diagonal);
        long end = start + grid.highest(diagonal) * CELL;
        long c = grid.componentBytes;
        int seen = 0;
        for (long at = start + (grid.lowest(diagonal) & -BLOCK) * CELL; at <= end; at += BLOCK * CELL) {
            for (int m = 0; m < COMPONENTS; m++) {
                seen |= state.get(JAVA_BYTE, at + m * c) | sides.get(JAVA_BYTE, at + m * c);
            }
        }
        prefetched = seen;
    }

    // Three passes, since C1 gives up on one vector method of this size, and it may then never reach C2.
    private void relaxDiagonal(MemorySegment state, int row, int diagonal, int sign) {
        long start = row * grid.rowBytes + grid.line(diagonal);
        long edge = grid.edgeOffset(diagonal) - (grid.lowest(diagonal) & -BLOCK) * CELL;
        long edgeLine = (grid.edgeOffset(diagonal + 1) - grid.edgeOffset(diagonal)) / COMPONENTS;
        long incoming = lineCarries(row, diagonal + 1);
        long outgoing = lineCarries(row, diagonal);
        long alongK = COMPONENTS * grid.lineBytes;
        int first = grid.lowest(diagonal) & -LANES;
        int last = grid.highest(diagonal);
        double[] weights = inside[diagonal];
        for (int i = first; i <= last; i += LANES) {
            long lane = i * CELL;
            gather(
                    start + lane,
                    weights,
                    i,
                    incoming + lane - sign * CELL,
                    edge + lane,
                    edgeLine,
                    incoming + alongK + lane);
        }
        for (int i = first; i <= last; i += LANES) {
            solve(state, start + i * CELL, weights, i, sign);
        }
        for (int i = first; i <= last; i += LANES) {
            long lane = i * CELL;
            scatter(i, outgoing + lane, edge + lane, edgeLine, sign);
        }
    }

    /** Adds the carries to the right-hand sides of a vector's interior points. */
    private void gather(long at, double[] weights, int i, long fromI, long fromJ, long edgeLine, long fromK) {
        for (int m = 0; m < COMPONENTS; m++) {
            long side = at + m * grid.componentBytes;
            fromMemorySegment(SPECIES, carries, fromI + m * grid.lineBytes, ORDER)
                    .add(fromMemorySegment(SPECIES, carries, fromJ + m * edgeLine, ORDER))
                    .add(fromMemorySegment(SPECIES, carries, fromK + m * grid.lineBytes, ORDER))
                    .fma(fromArray(SPECIES, weights, i), fromMemorySegment(SPECIES, sides, side, ORDER))
                    .intoMemorySegment(sides, side, ORDER);
        }
    }

    /** Solves the diagonal blocks, and notes what {@link #scatter} needs. Other lanes than interior points get 0. */
    private void solve(MemorySegment state, long at, double[] weights, int i, int sign) {
        long c = grid.componentBytes;
        DoubleVector weight = fromArray(SPECIES, weights, i);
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

        // The block is nearly diagonal in q: the density times the changes of velocity and energy.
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
        DoubleVector y4 = energy.fma(y0, q4);

        int note = i * NOTES;
        DoubleVector drag = volume.mul(diffusion * Flow.MU);
        v1.intoArray(notes, note + VELOCITY);
        v2.intoArray(notes, note + VELOCITY + LANES);
        v3.intoArray(notes, note + VELOCITY + 2 * LANES);
        q1.intoArray(notes, note + Q);
        q2.intoArray(notes, note + Q + LANES);
        q3.intoArray(notes, note + Q + 2 * LANES);
        y0.intoArray(notes, note + Y0);
        y4.intoArray(notes, note + Y4);
        drag.intoArray(notes, note + DRAG);
        y4.sub(kinetic.fma(y0, power)).mul(sign * convection * C2).intoArray(notes, note + PUSH);
        energy.fma(broadcast(SPECIES, C1), kinetic.mul(-C2)).intoArray(notes, note + ENTHALPY);
        q4.fma(broadcast(SPECIES, KAPPA), power.mul(1 - KAPPA)).mul(drag).intoArray(notes, note + HEAT);
        // Last, since C2 boxes vectors that are used both in a branch and after it.
        if (sign < 0) {
            DoubleVector gain = broadcast(SPECIES, 1 / (OMEGA * (2 - OMEGA)));
            y0.fma(gain, u0).intoMemorySegment(state, at, ORDER);
            v1.fma(y0, q1).fma(gain, u1).intoMemorySegment(state, at + c, ORDER);
            v2.fma(y0, q2).fma(gain, u2).intoMemorySegment(state, at + 2 * c, ORDER);
            v3.fma(y0, q3).fma(gain, u3).intoMemorySegment(state, at + 3 * c, ORDER);
            y4.fma(gain, u4).intoMemorySegment(state, at + 4 * c, ORDER);
        }
    }

    /** Works out the carries along i, j and k. */
    private void scatter(int i, long toI, long toJ, long edgeLine, int sign) {
        int note = i * NOTES;
        DoubleVector inflow = broadcast(SPECIES, sign * convection);
        DoubleVector drag = fromArray(SPECIES, notes, note + DRAG);
        for (int direction = 0; direction < 3; direction++) {
            long step = direction == 1 ? edgeLine : grid.lineBytes;
            long to = direction == 1 ? toJ : toI + (long) (direction / 2) * COMPONENTS * step;
            DoubleVector speed = fromArray(SPECIES, notes, note + VELOCITY + direction * LANES);
            DoubleVector q = fromArray(SPECIES, notes, note + Q + direction * LANES);
            DoubleVector carried = speed.fma(inflow, broadcast(SPECIES, diffusion * Flow.DAMPING[direction]));
            DoubleVector flux = q.mul(inflow);
            DoubleVector mass = carried.fma(fromArray(SPECIES, notes, note + Y0), flux);
            DoubleVector normal = q.fma(drag.mul(1.0 / 3), fromArray(SPECIES, notes, note + PUSH));
            mass.intoMemorySegment(carries, to, ORDER);
            for (int axis = 0; axis < 3; axis++) {
                DoubleVector momentum = mass.fma(
                        fromArray(SPECIES, notes, note + VELOCITY + axis * LANES),
                        carried.add(drag).mul(fromArray(SPECIES, notes, note + Q + axis * LANES)));
                normal.fma(broadcast(SPECIES, Flow.UNIT[2 + axis - direction]), momentum)
                        .intoMemorySegment(carries, to + (1 + axis) * step, ORDER);
            }
            DoubleVector heat =
                    flux.fma(fromArray(SPECIES, notes, note + ENTHALPY), fromArray(SPECIES, notes, note + HEAT));
            normal.fma(speed, carried.fma(fromArray(SPECIES, notes, note + Y4), heat))
                    .intoMemorySegment(carries, to + 4 * step, ORDER);
        }
    }
}
