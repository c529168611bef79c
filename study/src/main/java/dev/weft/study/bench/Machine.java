package dev.weft.study.bench;

import dev.weft.engine.Engine;
import dev.weft.engine.Kernel;
import dev.weft.job.Settings;
import dev.weft.message.Communicator;
import dev.weft.message.Messaging;
import dev.weft.message.Op;
import dev.weft.message.Span;
import dev.weft.message.algorithm.MachineShape;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Where a measurement was made. {@code ranksOnHost} and {@code cores} are those of rank 0's host. */
public record Machine(
        String engine, int ranks, int hosts, int ranksOnHost, int cores, boolean oversubscribed, String java) {
    /** Collective. Every rank gets the same answer. */
    public static Machine of(Communicator world) {
        List<String> names = world.allgatherObject(world.hostName(), String.class);
        int cores = Integer.getInteger(Settings.CORES, Kernel.cores());
        int[] first = {Collections.frequency(names, world.hostName()), cores};
        int[] crowded = {first[0] > cores ? 1 : 0};
        world.allreduce(Span.of(crowded), Op.MAX);
        world.bcast(Span.of(first), 0);
        Engine engine = Messaging.of(world).engine();
        return new Machine(
                new MachineShape(engine.name(), world.size(), first[0], first[1])
                        .withLibrary(engine.library())
                        .engine(),
                world.size(),
                Set.copyOf(names).size(),
                first[0],
                first[1],
                crowded[0] > 0,
                world.bcastObject(Runtime.version().toString(), String.class, 0));
    }

    public MachineShape shape() {
        return new MachineShape(engine, ranks, ranksOnHost, cores);
    }

    @Override
    public String toString() {
        return shape()
                + (oversubscribed
                        ? ". There are more ranks than cores, so times show the scheduler more than the messages"
                        : "");
    }
}
