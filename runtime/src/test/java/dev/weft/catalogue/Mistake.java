package dev.weft.catalogue;

import dev.weft.LocalJob;
import dev.weft.message.Communicator;
import dev.weft.team.Cluster;
import java.util.function.BiConsumer;

/**
 * A small program that is wrong or right as its argument says. The line that the error must name ends in "// here".
 *
 * @param needsCheck whether only {@code --check} finds it
 * @param message a pattern that the error contains
 */
record Mistake(String name, boolean needsCheck, String message, BiConsumer<LocalJob, Boolean> program) {
    interface Ranks {
        void run(Communicator world, boolean wrong) throws Exception;
    }

    interface Nodes {
        void run(Cluster cluster, boolean wrong) throws Exception;
    }

    static Mistake withMessages(String name, String message, Ranks body) {
        return new Mistake(name, false, message, (job, wrong) -> job.spmd(world -> body.run(world, wrong)));
    }

    static Mistake withMemory(String name, String message, Nodes body) {
        return new Mistake(
                name, false, message, (job, wrong) -> job.threads(2).run(cluster -> body.run(cluster, wrong)));
    }

    Mistake underCheck() {
        return new Mistake(name, true, message, program);
    }

    @Override
    public String toString() {
        return name;
    }
}
