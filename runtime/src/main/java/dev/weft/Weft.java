package dev.weft;

import dev.weft.job.Node;
import dev.weft.job.ProcessNode;
import dev.weft.job.Settings;
import dev.weft.message.Communicator;
import dev.weft.message.Messaging;
import dev.weft.team.ClusterBody;
import dev.weft.team.ClusterNode;
import dev.weft.trace.Phase;
import java.util.List;

/**
 * The entry points. Every process of a job runs {@code main}; started by plain {@code java}, a program is a job of one
 * node. An exception that leaves a body, on any thread of any node, ends the whole job.
 */
public final class Weft {
    private Weft() {}

    /** Runs the body on every rank. */
    public static void spmd(RankBody body) {
        if (ProcessNode.isPartOfJob()) {
            ProcessNode.get().run(body);
        } else {
            new LocalJob(1, Settings.fromProperties(), List.of()).spmdOnCallingThread(body);
        }
    }

    /** Runs the body once, on node 0. The other nodes serve it, and return when it has. */
    public static void run(ClusterBody body) {
        spmd(world -> run(world, body));
    }

    /** As {@link #run(ClusterBody)}, on a communicator's ranks. They all call it, from inside {@link #spmd}. */
    public static void run(Communicator ranks, ClusterBody body) {
        Messaging node = Messaging.of(ranks);
        if (ranks.size() == node.world().size()) {
            node.settings().membership().confirmAllWeft();
        }
        ClusterNode.run(ranks, body);
    }

    /** A job whose nodes all live in this JVM, for unit tests and debuggers. Each has one thread, unless told. */
    public static LocalJob local(int nodes) {
        return new LocalJob(
                        nodes, Settings.fromProperties().without(Settings.TRACE).without(Settings.TIMEOUT), List.of())
                .threads(1);
    }

    /**
     * Has this rank run a hook, once, before the job is ended by a failure anywhere, by Ctrl-C or by a timeout.
     *
     * <p>The hook runs on a thread of its own while the program's threads may still be running, and has one second
     * ({@code --grace}). It must not use messages or shared arrays. An exception that leaves a {@code try} block
     * closes the registration before the job has failed; to save work then too, leave it open.
     */
    public static Registration onAbort(Runnable hook) {
        return Node.currentHooks().add(hook);
    }

    /** Names what the calling thread does until the result is closed, for {@code --trace} and listeners. */
    public static Phase phase(String name) {
        return Node.currentTracer().phase(name);
    }
}
