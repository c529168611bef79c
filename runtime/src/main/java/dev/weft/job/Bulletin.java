package dev.weft.job;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the processes of a job learn each other's status. */
interface Bulletin {
    /** Once a tick. */
    void publish(NodeStatus own);

    /** The latest status of every node, in order; empty until all are known, and on a node that does not judge. */
    List<NodeStatus> all();

    /** Once a tick: why the job must end, if a node has gone silent. */
    default @Nullable String silence() {
        return null;
    }

    /** After publishing that this node has finished: whether its process may go. Ask again until it may. */
    default boolean mayLeave() {
        return true;
    }
}
