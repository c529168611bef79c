package dev.weft.engine;

import java.util.List;
import java.util.Map;

/** Matches and moves one node's messages. Thread-safe, and no method waits for another node unless it says so. */
public interface Engine {
    String name();

    /** The context of all nodes, in which a node's rank is its number. */
    Context world();

    int maxTag();

    /** Returns whether anything moved. */
    boolean progress();

    /** Where this node's waiting threads sleep. */
    Bell bell();

    /** Where this node's service thread sleeps. */
    Bell serviceBell();

    /** Whether an arriving message rings {@link #bell}. If not, sleepers must keep looking. */
    boolean ringsOnArrival();

    /** How long a thread may sleep between looks, in nanoseconds. */
    default long longestSleep() {
        return ringsOnArrival() ? 10_000_000 : 1_000_000;
    }

    /** Wakes another node's service thread, where the engine can. */
    void prod(int node);

    /** The threads that are inside a library's blocking call. */
    default Map<Thread, Sleep> blocked() {
        return Map.of();
    }

    /** The unfinished operations that can advance without {@link #progress} saying so. */
    default List<Underway> underway() {
        return List.of();
    }

    /** Collective, for an engine whose nodes have no other way to reach each other. */
    default SideChannel openSideChannel() {
        throw new UnsupportedOperationException("the " + name() + " engine has no side channel");
    }

    /** Leaves the job in good order. It may wait for the other nodes. */
    void close();
}
