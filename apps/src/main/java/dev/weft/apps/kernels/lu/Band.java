package dev.weft.apps.kernels.lu;

import static dev.weft.apps.kernels.lu.Grid.COMPONENTS;
import static dev.weft.apps.kernels.lu.Grid.HALO;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.weft.apps.kernels.Crew;
import dev.weft.apps.kernels.Kernel;
import dev.weft.apps.kernels.Rows;
import dev.weft.apps.kernels.Share;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** One worker's rows of LU, in either style: it steps them, and measures them at the end. */
final class Band implements Kernel.Work {
    // Places among the figures.
    static final int RESIDUAL_SQUARES = 0;
    static final int ERROR_SQUARES = COMPONENTS;
    static final int SURFACE_INTEGRAL = 2 * COMPONENTS;

    private final Problem problem;
    private final Grid grid;
    private final Crew crew;
    private final Share band;
    private final Rows state;
    private final Pipeline pipeline;
    private final Flow flow;
    private final MemorySegment sides;
    private final Residual residual;
    private final Relaxation relaxation;
    private final List<Share> stages;

    Band(Problem problem, Grid grid, Crew crew, Rows state, Pipeline pipeline, Arena arena) {
        this.problem = problem;
        this.grid = grid;
        this.crew = crew;
        this.state = state;
        this.pipeline = pipeline;
        band = grid.band(crew.id(), crew.size());
        flow = new Flow(grid);
        sides = arena.allocate(band.count() * grid.rowBytes, Grid.BLOCK * Grid.CELL);
        residual = new Residual(grid, band, problem.timeStep(), flow, sides, arena);
        relaxation = new Relaxation(grid, band.count(), problem.timeStep(), sides, arena);
        // More stages fill the pipeline sooner, and cost more hand-overs. This number makes the two losses equal.
        double pointsOfOthers = Math.pow(grid.n - 2, 3) * (crew.size() - 1) / crew.size();
        stages = grid.stages(Math.max(1, (int) Math.round(Math.sqrt(pointsOfOthers / pipeline.pointsPerHandOver()))));
    }

    private boolean isFirst(Sweep sweep) {
        return sweep == Sweep.FORWARD ? band.from() == HALO : band.to() == grid.rows() - HALO;
    }

    private boolean isLast(Sweep sweep) {
        return isFirst(sweep == Sweep.FORWARD ? Sweep.BACKWARD : Sweep.FORWARD);
    }

    @Override
    public void reset() {
        crew.barrier();
        if (band.count() > 0) {
            int from = isFirst(Sweep.FORWARD) ? 0 : band.from();
            int to = isLast(Sweep.FORWARD) ? grid.rows() : band.to();
            flow.fill(state.write(from, to), from, to, flow::initial);
        }
        publishState();
    }

    @Override
    public void rehearse() {
        step();
    }

    @Override
    public void run() {
        for (int step = 0; step < problem.steps(); step++) {
            step();
        }
    }

    /** The backward sweep may overwrite the state, because it starts only after every band's residual is done. */
    private void step() {
        if (band.count() > 0) {
            sweep(Sweep.FORWARD);
            sweep(Sweep.BACKWARD);
        }
        publishState();
    }

    private void publishState() {
        state.publish();
        if (band.count() > 0) {
            residual.compute(state.read(band.from() - HALO, band.to() + HALO));
        }
    }

    private void sweep(Sweep sweep) {
        relaxation.beginSweep();
        for (int turn = 0; turn < stages.size(); turn++) {
            Share diagonals = stages.get(sweep.pick(turn, 0, stages.size()));
            long offset = grid.edgeOffset(diagonals.from());
            if (!isFirst(sweep)) {
                pipeline.take(sweep, offset, relaxation.edge(diagonals));
            }
            relaxation.relax(
                    sweep == Sweep.FORWARD ? state.read(band.from(), band.to()) : state.write(band.from(), band.to()),
                    diagonals,
                    sweep);
            if (!isLast(sweep)) {
                pipeline.give(sweep, offset, relaxation.edge(diagonals));
            }
        }
    }

    @Override
    public double[] figures() {
        double[] figures = new double[SURFACE_INTEGRAL + 1];
        for (int row = band.from(); row < band.to(); row++) {
            measureRow(row, figures);
        }
        crew.sum(figures);
        return figures;
    }

    private void measureRow(int row, double[] figures) {
        MemorySegment cells = state.read(row, row + 1);
        MemorySegment residuals = sides.asSlice((row - band.from()) * grid.rowBytes);
        double[] u = new double[COMPONENTS];
        int j = Grid.j(row);
        for (int k = 1; k < grid.n - 1; k++) {
            for (int i = 1; i < grid.n - 1; i++) {
                for (int component = 0; component < COMPONENTS; component++) {
                    long at = grid.offset(i, k, component);
                    u[component] = cells.get(JAVA_DOUBLE, at);
                    figures[RESIDUAL_SQUARES + component] +=
                            Math.pow(residuals.get(JAVA_DOUBLE, at) / problem.timeStep(), 2);
                    figures[ERROR_SQUARES + component] += Math.pow(u[component] - flow.steady(i, j, k, component), 2);
                }
                double pressure = Flow.C2 * (u[4] - (u[1] * u[1] + u[2] * u[2] + u[3] * u[3]) / (2 * u[0]));
                figures[SURFACE_INTEGRAL] += pressure * surfaceAround(i, j, k);
            }
        }
    }

    /** A point's share of the surface of NPB's box, by the trapezium rule. The box's ranges do differ. */
    private double surfaceAround(int i, int j, int k) {
        int last = grid.n - 2;
        if (j == last || k == 1) {
            return 0;
        }
        int faces = (i == 1 || i == last ? 1 : 0) + (j == 1 || j == last - 1 ? 1 : 0) + (k == 2 || k == last ? 1 : 0);
        return Math.scalb((double) faces, 1 - faces) / Math.pow(grid.n - 1, 2);
    }
}
