package dev.weft.apps.kernels.lu;

import dev.weft.apps.kernels.Check;
import dev.weft.apps.kernels.Crew;
import dev.weft.apps.kernels.Kernel;
import dev.weft.apps.kernels.ProblemClass;
import dev.weft.apps.kernels.Rows;
import dev.weft.memory.Layout;
import dev.weft.memory.Policy;
import dev.weft.memory.SharedDoubles;
import dev.weft.memory.SharedLongs;
import dev.weft.message.Communicator;
import dev.weft.team.Cluster;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.List;

/** NPB's LU benchmark: symmetric over-relaxation of the compressible Navier-Stokes equations, as a pipeline of bands. */
public record Lu(ProblemClass size) implements Kernel {
    @Override
    public String name() {
        return "lu";
    }

    @Override
    public String problem() {
        return "class " + size;
    }

    /** NPB's count for its own formulation, so that rates compare. This one does fewer. */
    @Override
    public double operations() {
        Problem problem = Problem.of(size);
        double n = problem.n();
        return problem.steps() * (((1984.77 * n - 10923.3) * n + 27770.9) * n - 144010);
    }

    @Override
    public TeamWork withMemory(Cluster cluster) {
        Grid shape = new Grid(Problem.of(size).n());
        SharedDoubles state = cluster.doubles(
                Layout.of(shape.rows(), shape.rowLength()).policy(Policy.UPDATE).named("state"));
        SharedDoubles edges = cluster.doubles(
                Pipeline.Flushes.layout(cluster.teamSize(), shape.edgeBytes()).named("edges"));
        SharedLongs flags = cluster.longs(
                Pipeline.Flushes.layout(cluster.teamSize(), Long.BYTES).named("flags"));
        return (team, arena) -> {
            Problem problem = Problem.of(size);
            Grid grid = new Grid(problem.n());
            return new Band(
                    problem,
                    grid,
                    Crew.of(team),
                    new Rows.Shared(team, state, grid.rowLength()),
                    new Pipeline.Flushes(team, edges, flags),
                    arena);
        };
    }

    @Override
    public Work withMessages(Communicator world, Arena arena) {
        Problem problem = Problem.of(size);
        Grid grid = new Grid(problem.n());
        Rows state = new Rows.Private(
                world, arena, grid.rows(), grid.rowLength(), grid.band(world.rank(), world.size()), Grid.HALO);
        return new Band(problem, grid, Crew.of(world), state, new Pipeline.Messages(world), arena);
    }

    @Override
    public List<Check> check(double[] figures) {
        Problem problem = Problem.of(size);
        double points = Math.pow(problem.n() - 2, 3);
        List<Check> checks = new ArrayList<>();
        for (int m = 0; m < Grid.COMPONENTS; m++) {
            checks.add(Check.close(
                    "residual " + m,
                    Math.sqrt(figures[Band.RESIDUAL_SQUARES + m] / points),
                    problem.residuals().get(m)));
            checks.add(Check.close(
                    "error " + m,
                    Math.sqrt(figures[Band.ERROR_SQUARES + m] / points),
                    problem.errors().get(m)));
        }
        checks.add(Check.close("surface integral", figures[Band.SURFACE_INTEGRAL], problem.surfaceIntegral()));
        return checks;
    }
}
