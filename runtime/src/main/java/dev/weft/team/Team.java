package dev.weft.team;

import dev.weft.memory.SharedArray;
import dev.weft.message.Communicator;
import dev.weft.message.Op;
import dev.weft.message.Span;
import dev.weft.message.Status;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;

/**
 * One thread's place in a parallel region. The team is all threads of all nodes, numbered node by node. Every thread
 * calls the loops, barriers, singles and reductions, in the same order. Lambdas given to them do not travel.
 */
public sealed interface Team extends Tasks permits Member {
    int id();

    int size();

    int nodes();

    /** The nodes, as ranks. One thread of each node calls its collectives. */
    Communicator world();

    /** Waits for all threads, and makes all their writes visible. */
    void barrier();

    /** Publishes this thread's writes, and brings in those that others have published. */
    void flush();

    /** As {@link #flush()}, but publishes only the writes to these arrays. */
    void flush(SharedArray... arrays);

    /** Runs this thread's contiguous share of a loop, and ends in a barrier. */
    default void forEach(long from, long to, IndexBody body) {
        forEach(from, to, Schedule.STATIC, body);
    }

    void forEach(long from, long to, Schedule schedule, IndexBody body);

    /** As {@link #forEach}, with one call for each of this thread's chunks, none of which is empty. */
    default void forRange(long from, long to, RangeBody body) {
        forRange(from, to, Schedule.STATIC, body);
    }

    void forRange(long from, long to, Schedule schedule, RangeBody body);

    /** Two nested loops collapsed into one, with j running fastest. */
    void forEachPair(long iFrom, long iTo, long jFrom, long jTo, Schedule schedule, PairBody body);

    /**
     * Deals chunks to the threads in turn. The actions that the bodies return run in the order of their indices,
     * each seeing the writes of those before. Ends in a barrier.
     */
    void forEachOrdered(long from, long to, long chunk, OrderedBody body);

    /** Runs each section on some thread, and ends in a barrier. */
    default void sections(Action... sections) {
        forEach(0, sections.length, Schedule.dynamic(1), i -> sections[(int) i].run());
    }

    /** Runs on one thread, and ends in a barrier. */
    void single(Action action);

    /** Runs on one thread, and gives all threads the value, or on other nodes a copy. A barrier. */
    <T> T singleValue(Computation<T> computation);

    /** Runs on thread 0, with no barrier. */
    void master(Action action);

    /** Excludes every other unnamed critical section of the team. */
    default void critical(Action action) {
        critical("", action);
    }

    /** Excludes the team's critical sections of the same name. */
    void critical(String name, Action action);

    /** A barrier that gives all threads the same bits, added in the order of their ids. */
    double sum(double mine);

    /** As {@link #sum}, by any associative operation. */
    double reduceDouble(double mine, DoubleBinaryOperator operation);

    long reduceLong(long mine, LongBinaryOperator operation);

    /** Replaces each thread's own data by the reduction over all threads. A barrier. */
    void reduce(Span data, Op op);

    /** Sends a copy to a thread, without waiting. Its receiver sees all that this thread wrote before. */
    void send(Span data, int thread, int tag);

    /** Receives the oldest message with that tag from a thread. Both may be the communicator's wildcards. */
    Status recv(Span into, int thread, int tag);
}
