package dev.weft.study.protocols;

import static java.util.Objects.requireNonNull;

import dev.weft.apps.swm.Decomposition;
import dev.weft.apps.swm.Forecast;
import dev.weft.apps.swm.FourierAlgorithm;
import dev.weft.apps.swm.LegendreAlgorithm;
import dev.weft.apps.swm.Order;
import dev.weft.apps.swm.Problem;
import dev.weft.apps.swm.ProcessGrid;
import dev.weft.apps.swm.Result;
import dev.weft.apps.swm.ShallowWater;
import dev.weft.apps.swm.State;
import dev.weft.apps.swm.TestCase;
import dev.weft.message.Communicator;
import dev.weft.message.algorithm.Protocol;
import java.util.Locale;

/** The shallow-water model, set up for one trial. */
final class TimedModel implements AutoCloseable {
    static final int STEPS = 12;

    private static final Protocol OTHER_STAGE = Protocol.parse("1,6");
    /** Untilted, the flow has one wavenumber, and most messages would hold only zeros. */
    private static final double TILT = Math.PI / 4;

    private static final double TOLERANCE = 1e-11;

    private final ProcessGrid grid;
    private final Trial trial;
    private final Forecast forecast;

    TimedModel(Communicator world, Trial trial) {
        grid = new ProcessGrid(world, decomposition(trial, Protocol.DEFAULT));
        this.trial = trial;
        forecast = Forecast.from(State.initial(problem(trial)), STEPS);
    }

    /** The grid points of one level. */
    static int points(int truncation) {
        Problem problem = Problem.of(TestCase.STEADY, truncation);
        return problem.longitudes() * problem.latitudes();
    }

    static boolean allows(Trial trial) {
        return decomposition(trial, Protocol.DEFAULT).suits(problem(trial));
    }

    /** Collective. The seconds that the steps take, without the set-up. Throws if the result is wrong. */
    double time(Protocol protocol) {
        Result result = ShallowWater.run(grid, decomposition(trial, protocol), forecast);
        double error = Math.max(
                requireNonNull(result.last().heightError()).linf(),
                requireNonNull(result.last().windError()).linf());
        if (!(error < TOLERANCE)) {
            throw new IllegalStateException(
                    trial + ", under protocol " + protocol + ", is off the exact solution by " + error);
        }
        return result.seconds();
    }

    @Override
    public void close() {
        grid.close();
    }

    private static Problem problem(Trial trial) {
        return Problem.of(TestCase.STEADY, trial.truncation())
                .withLevels(trial.levels())
                .withTilt(TILT);
    }

    private static Decomposition decomposition(Trial trial, Protocol protocol) {
        boolean studiesFourier = trial.stage() == Trial.Stage.FOURIER;
        return Decomposition.of(trial.px(), trial.py())
                .withOrder(trial.experiment() == Trial.Experiment.C ? Order.COLUMN : Order.ROW)
                .withFourier(
                        FourierAlgorithm.valueOf(trial.fourier().toUpperCase(Locale.ROOT)),
                        studiesFourier ? protocol : OTHER_STAGE)
                .withLegendre(
                        LegendreAlgorithm.valueOf(trial.legendre().toUpperCase(Locale.ROOT)),
                        studiesFourier ? OTHER_STAGE : protocol)
                .withSendAhead(trial.sendAhead());
    }
}
