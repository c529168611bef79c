package dev.weft.message;

import dev.weft.message.algorithm.Algorithm;
import dev.weft.message.algorithm.Protocol;
import java.io.ObjectInputFilter;
import java.util.Optional;

/** A group of ranks that exchange messages, with MPI's names and rules. Thread-safe. */
public sealed interface Communicator extends CollectiveOperations, AutoCloseable permits ContextCommunicator {
    int ANY_SOURCE = -1;
    int ANY_TAG = -1;
    /** A rank with which every exchange completes at once and moves nothing. */
    int NULL_RANK = -2;

    int rank();

    int size();

    /** Returns once the data may be changed again, which can be before the receive or only after it. */
    void send(Span data, int to, int tag);

    /** Returns only once the receive has matched. */
    void ssend(Span data, int to, int tag);

    /** Sends a copy. It waits only while 64 MiB of earlier copies are still unreceived. */
    default void bsend(Span data, int to, int tag) {
        ibsend(data, to, tag).await();
    }

    /** Sends to a receive that the program knows to be posted already. */
    void rsend(Span data, int to, int tag);

    Request isend(Span data, int to, int tag);

    Request issend(Span data, int to, int tag);

    Request ibsend(Span data, int to, int tag);

    Request irsend(Span data, int to, int tag);

    /** Receives a message of the span's type and at most its length. */
    Status recv(Span into, int from, int tag);

    Request irecv(Span into, int from, int tag);

    /** A {@link #send} to start many times. Each start sends what the span then holds. */
    PersistentRequest sendInit(Span data, int to, int tag);

    PersistentRequest ssendInit(Span data, int to, int tag);

    PersistentRequest bsendInit(Span data, int to, int tag);

    PersistentRequest rsendInit(Span data, int to, int tag);

    PersistentRequest recvInit(Span into, int from, int tag);

    default Status sendrecv(Span data, int to, Span into, int from, int tag) {
        return sendrecv(data, to, tag, into, from, tag);
    }

    Status sendrecv(Span data, int to, int sendTag, Span into, int from, int tag);

    /** Waits for a message without receiving it. The count is in bytes. */
    Status probe(int from, int tag);

    Optional<Status> iprobe(int from, int tag);

    /** Waits for a message and claims it, so that no other thread's receive can take it. */
    Message mprobe(int from, int tag);

    Optional<Message> improbe(int from, int tag);

    /** Sends a serializable object. */
    default void sendObject(Object value, int to, int tag) {
        send(Span.of(ObjectCodec.encode(value)), to, tag);
    }

    <T> T recvObject(Class<T> type, int from, int tag);

    /** Collective. Ranks of one color, which is not negative, make a communicator, ordered by key and then by rank. */
    Communicator split(int color, int key);

    /** Collective. The same ranks, with messages that never match this communicator's. */
    default Communicator dup() {
        return split(0, rank());
    }

    /** Collective. The ranks that share this rank's host. */
    Communicator splitByHost();

    /** This communicator's ranks. */
    Group group();

    /** Collective. A communicator of a group's ranks, in its order, or nothing for a rank outside the group. */
    Optional<Communicator> create(Group group);

    /** Collective. These ranks as a grid. A dimension of 0 is chosen as {@link Cartesian#balance} does. */
    default Cartesian cartesian(int[] dimensions, boolean[] periodic) {
        return Cartesian.of(this, dimensions, periodic, false);
    }

    /** Collective. These ranks as a directed graph, in which each names those that it hears from and sends to. */
    default Topology graph(int[] sources, int[] destinations) {
        return Topology.graph(this, sources, destinations);
    }

    String hostName();

    /** Seconds on a clock that never goes back. Compare only readings from one rank. */
    default double wtime() {
        return System.nanoTime() * 1e-9;
    }

    /** This communicator, using one of Weft's algorithms for the collectives that it serves. Nothing is sent. */
    Communicator with(Algorithm algorithm);

    /** This communicator, using Weft's algorithms under a protocol. Nothing is sent. */
    Communicator with(Protocol protocol);

    /** This communicator, using the MPI library's own collectives on the mpi engine. Nothing is sent. */
    Communicator withLibraryCollectives();

    /** This communicator, with another filter for the objects that it receives. */
    Communicator with(ObjectInputFilter filter);

    /** Frees a communicator that the program made. */
    @Override
    void close();
}
