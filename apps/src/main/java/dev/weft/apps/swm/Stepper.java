package dev.weft.apps.swm;

/** One rank's or one thread's time steps. Both styles run this, with their own stages. */
final class Stepper {
    final Leapfrog leapfrog;
    final Stopwatch stopwatch;

    private final Problem problem;
    private final FourierStage fourier;
    private final LegendreStage legendre;

    Stepper(Workspace space, FourierStage fourier, LegendreStage legendre) {
        problem = space.share.problem;
        stopwatch = space.stopwatch;
        this.fourier = fourier;
        this.legendre = legendre;
        leapfrog = new Leapfrog(problem, space.share.own, space.share.levels);
    }

    /** Goes from one step's number to a later one. Returns whether this worker's coefficients are still sound. */
    boolean advance(long from, long to) {
        stopwatch.start();
        for (long step = from; step < to; step++) {
            if (step == 0) {
                leapfrog.start(tendencies(), problem.dt() / 2);
                leapfrog.start(tendencies(), problem.dt());
            } else {
                leapfrog.leap(tendencies(), 2 * problem.dt(), problem.filter());
            }
            stopwatch.lap(Phase.SPECTRAL);
        }
        return leapfrog.isSound();
    }

    private double[] tendencies() {
        legendre.synthesize(leapfrog.now());
        fourier.multiply();
        return legendre.analyse();
    }
}
