package dev.weft.apps.swm;

import dev.weft.message.Communicator;
import dev.weft.message.Op;
import dev.weft.message.Span;
import java.util.Map;

/**
 * The message-passing model, set up once for many short runs from the initial state under different protocols. Every
 * rank makes the same calls.
 */
public final class Trials implements AutoCloseable {
    private final Problem problem;
    private final Decomposition built;
    private final ProcessGrid grid;
    private final MessageSolver solver;
    private final double[] initial;
    private long step;

    /** Collective. */
    public Trials(Communicator ranks, Problem problem, Decomposition decomposition) {
        this.problem = problem;
        built = decomposition;
        grid = new ProcessGrid(ranks, decomposition);
        solver = new MessageSolver(grid, problem, decomposition);
        solver.load(ranks.rank() == 0 ? State.initial(problem) : null);
        initial = solver.stepper.leapfrog.now().clone();
    }

    /** Goes back to the initial state, with other protocols or send-ahead if they differ. It sends nothing. */
    public void reset(Decomposition decomposition) {
        if (!decomposition
                .withFourier(decomposition.fourier(), built.fourierProtocol())
                .withLegendre(decomposition.legendre(), built.legendreProtocol())
                .withSendAhead(built.sendAhead())
                .equals(built)) {
            throw new IllegalArgumentException(
                    "only the protocols and send-ahead can change, not " + built + " to " + decomposition);
        }
        decomposition.check(problem, built.size());
        solver.stepper.use(decomposition);
        solver.stepper.leapfrog.reset(initial);
        solver.stepper.stopwatch.clear();
        step = 0;
    }

    /** Takes time steps, with no messages but their own. */
    public void advance(int steps) {
        solver.stepper.advance(step, step + steps);
        step += steps;
    }

    /** This rank's seconds since the last reset. */
    public Map<Phase, Double> phases() {
        return Stopwatch.byPhase(solver.stepper.stopwatch.seconds());
    }

    /** Collective. The largest change in any coefficient of the depth, over the mean depth: for case 2, its error. */
    public double departure() {
        double mine = solver.stepper.leapfrog.departureFrom(initial);
        double[] most = {Double.isNaN(mine) ? Double.POSITIVE_INFINITY : mine};
        grid.world.allreduce(Span.of(most), Op.MAX);
        return most[0];
    }

    @Override
    public void close() {
        grid.close();
    }
}
