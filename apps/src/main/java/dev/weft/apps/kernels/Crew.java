package dev.weft.apps.kernels;

import dev.weft.message.Communicator;
import dev.weft.message.Op;
import dev.weft.message.Span;
import dev.weft.team.Team;

/** The workers that run a kernel, as one of them sees them: a team's threads, or a communicator's ranks. */
public interface Crew {
    int id();

    int size();

    void barrier();

    /** Replaces each worker's terms by their sums over all workers. */
    void sum(double[] terms);

    static Crew of(Team team) {
        return new Crew() {
            @Override
            public int id() {
                return team.id();
            }

            @Override
            public int size() {
                return team.size();
            }

            @Override
            public void barrier() {
                team.barrier();
            }

            @Override
            public void sum(double[] terms) {
                team.reduce(Span.of(terms), Op.SUM);
            }
        };
    }

    static Crew of(Communicator world) {
        return new Crew() {
            @Override
            public int id() {
                return world.rank();
            }

            @Override
            public int size() {
                return world.size();
            }

            @Override
            public void barrier() {
                world.barrier();
            }

            @Override
            public void sum(double[] terms) {
                world.allreduce(Span.of(terms), Op.SUM);
            }
        };
    }
}
