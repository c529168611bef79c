package dev.weft.apps.swm;

import dev.weft.message.Communicator;

/** The communicators of a grid of ranks. Making them is slow in some MPI libraries, so many runs can share them. */
public final class ProcessGrid implements AutoCloseable {
    final Communicator world;
    final Communicator row;
    final Communicator column;

    private final Decomposition shape;

    /** Collective. Only the decomposition's grid and order matter. */
    public ProcessGrid(Communicator ranks, Decomposition shape) {
        this.shape = shape;
        world = ranks.dup();
        row = ranks.split(shape.y(ranks.rank()), shape.x(ranks.rank()));
        column = ranks.split(shape.x(ranks.rank()), shape.y(ranks.rank()));
    }

    void check(Problem problem, Decomposition decomposition) {
        decomposition.check(problem, world.size());
        if (!decomposition.grid().equals(shape.grid()) || decomposition.order() != shape.order()) {
            throw new IllegalArgumentException(
                    "a " + shape.grid() + " " + shape.order() + "-major grid cannot run " + decomposition);
        }
    }

    @Override
    public void close() {
        column.close();
        row.close();
        world.close();
    }
}
