package dev.weft.study.service;

import dev.weft.Weft;
import dev.weft.apps.kernels.ProblemClass;
import dev.weft.apps.kernels.Timing;
import dev.weft.apps.kernels.ep.Ep;
import dev.weft.study.scaling.Sample;

/** One job of {@link ServiceStudy}. */
public final class EpRank {
    private EpRank() {}

    /** The arguments are EP's class, and the seconds of warm-up. */
    public static void main(String[] arguments) {
        Ep kernel = new Ep(ProblemClass.valueOf(arguments[0]));
        Timing timing = new Timing(Double.parseDouble(arguments[1]), 1);
        Weft.run(cluster -> Sample.of(
                        timing.run(cluster, kernel).requireVerified().seconds(), 0, 0)
                .print());
    }
}
