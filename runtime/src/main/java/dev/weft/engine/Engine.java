package dev.weft.engine;

import java.util.List;
import java.util.Map;

/** Matches and moves one node's messages. Thread-safe, and no method waits for another node unless it says so. */
public interface Engine {
    /** A tally counts messages: an entry for each element type, and a last one for empty messages. */
    int TALLY_LENGTH = 9;

    String name();

    /** The name and version of the library underneath, or an empty string. */
    default String library() {
        return "";
    }

    /** The context of all nodes, in which a node's rank is its number. */
    Context world();

    int maxTag();

    /** Returns whether anything moved. */
    boolean progress();

    /** Whether a completed send is sure to be found by a {@link #receiveAll} that its receiver starts afterwards. */
    default boolean completesOnDelivery() {
        return false;
    }

    /** Takes in every message that has reached this node, where {@link #progress} takes only some. */
    default void receiveAll() {}

    default Parcels parcels() {
        return Parcels.NONE;
    }

    /** Where this node's waiting threads sleep. */
    Bell bell();

    /** Where this node's service thread sleeps. */
    Bell serviceBell();

    /** Whether an arriving message rings {@link #bell}. If not, sleepers must keep looking. */
    boolean ringsOnArrival();

    /** How long a thread may sleep between looks, in nanoseconds. */
    default long longestSleep() {
        return ringsOnArrival() ? 25_000_000 : 1_000_000;
    }

    /** Wakes another node's service thread, where the engine can. */
    void prod(int node);

    /** Prods the nodes that have more to send here than there was room for, since they may have gone on to compute. */
    default void prodStuckSenders() {}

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

    /** Makes every message carry its type and signature. All nodes call it or none, before their first message. */
    default void enableChecks() {}

    /** A tally of the messages sent to a node. An engine that sees every message and its type may leave it zero. */
    default long[] sentTo(int node) {
        return new long[TALLY_LENGTH];
    }

    default long[] receivedFrom(int node) {
        return new long[TALLY_LENGTH];
    }

    /** Some of the messages that wait here for a receive. Only for the end of a job: it may take them away. */
    List<Unreceived> unreceived();

    /** Leaves the job in good order. It may wait for the other nodes. */
    void close();
}
