package dev.weft.apps.kernels;

import dev.weft.message.Communicator;
import dev.weft.team.Cluster;
import dev.weft.team.Team;
import java.io.Serializable;
import java.lang.foreign.Arena;
import java.util.List;

/** A benchmark problem that can run in either style. {@link Timing} runs, times and checks it. */
public interface Kernel extends Serializable {
    /** One worker's part. All workers call each method together. */
    interface Work {
        /** Sets the starting state. */
        void reset();

        /** A short stretch of the same code as {@link #run}. */
        void rehearse();

        void run();

        /** After a run: the figures that {@link Kernel#check} needs, the same on every worker. */
        double[] figures();
    }

    /** Starts a thread's part. It travels to every node, with the shared arrays that it captures. */
    @FunctionalInterface
    interface TeamWork extends Serializable {
        Work start(Team team, Arena arena);
    }

    /** Such as "lu". */
    String name();

    /** Such as "class W". */
    String problem();

    /** What a run counts as, for its rate. */
    double operations();

    /** Allocates the shared arrays. */
    TeamWork withMemory(Cluster cluster);

    Work withMessages(Communicator world, Arena arena);

    List<Check> check(double[] figures);
}
