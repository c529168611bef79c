package dev.weft.launch;

import dev.weft.Weft;
import dev.weft.memory.SharedDoubles;
import dev.weft.message.Communicator;
import dev.weft.message.Op;
import dev.weft.message.Span;

/** A job that loads the classes which most jobs need, so that they can be archived. */
public final class Rehearsal {
    private Rehearsal() {}

    public static void main(String[] arguments) {
        Weft.spmd(world -> {
            int other = (world.rank() + 1) % world.size();
            world.sendrecv(Span.of(new int[1]), other, Span.of(new int[1]), Communicator.ANY_SOURCE, 0);
            world.barrier();
            world.bcast(Span.of(new long[1]), 0);
            world.allreduce(Span.of(new double[1]), Op.SUM);
        });
        Weft.run(cluster -> {
            SharedDoubles[] values = {cluster.doubles(4096)};
            cluster.parallel(team -> {
                team.forEach(0, values[0].length(), i -> values[0].write(i, 1).set(0, 1));
                team.critical(() -> values[0].set(0, values[0].get(0) + 1));
            });
            System.out.printf("%.1f%n", cluster.sum(0, values[0].length(), values[0]::get));
        });
    }
}
