package dev.weft.message;

import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A communicator's collectives. Every rank calls them in the same order, one thread of a rank at a time. Each has a
 * nonblocking form, whose name starts with i.
 */
public sealed interface CollectiveOperations permits Communicator, CollectiveCalls {
    /** Returns when every rank has called it. */
    void barrier();

    Request ibarrier();

    /** Gives every rank the root's data. */
    void bcast(Span data, int root);

    Request ibcast(Span data, int root);

    /** Replaces the root's data by the reduction of all ranks'. The others' stays as it is. */
    void reduce(Span data, Op op, int root);

    Request ireduce(Span data, Op op, int root);

    /** Replaces every rank's data by the reduction of all. */
    void allreduce(Span data, Op op);

    Request iallreduce(Span data, Op op);

    /** Collects every rank's data at the root, in rank order. Only the root needs {@code into}. */
    void gather(Span data, @Nullable Span into, int root);

    Request igather(Span data, @Nullable Span into, int root);

    /** As {@link #gather}, with blocks of different lengths, packed in rank order. */
    void gatherv(Span data, @Nullable Span into, int @Nullable [] intoCounts, int root);

    Request igatherv(Span data, @Nullable Span into, int @Nullable [] intoCounts, int root);

    /** Deals the root's data out in blocks as long as {@code into}. Only the root needs {@code data}. */
    void scatter(@Nullable Span data, Span into, int root);

    Request iscatter(@Nullable Span data, Span into, int root);

    /** As {@link #scatter}, with blocks of different lengths, packed in rank order. */
    void scatterv(@Nullable Span data, int @Nullable [] counts, Span into, int root);

    Request iscatterv(@Nullable Span data, int @Nullable [] counts, Span into, int root);

    /** Collects every rank's data on every rank, in rank order. */
    void allgather(Span data, Span into);

    Request iallgather(Span data, Span into);

    /** As {@link #allgather}, with blocks of different lengths, packed in rank order. */
    void allgatherv(Span data, Span into, int[] intoCounts);

    Request iallgatherv(Span data, Span into, int[] intoCounts);

    /** Sends block i of the data to rank i, and receives block i of the result from it. */
    void alltoall(Span data, Span into);

    Request ialltoall(Span data, Span into);

    /** As {@link #alltoall}, with blocks of different lengths, packed in rank order. */
    void alltoallv(Span data, int[] counts, Span into, int[] intoCounts);

    Request ialltoallv(Span data, int[] counts, Span into, int[] intoCounts);

    /** Reduces all ranks' data, and gives rank i the next {@code counts[i]} elements of the result. */
    void reduceScatter(Span data, int[] counts, Span into, Op op);

    Request ireduceScatter(Span data, int[] counts, Span into, Op op);

    /** Replaces the data by the reduction over this rank and those below it. */
    void scan(Span data, Op op);

    Request iscan(Span data, Op op);

    /** Replaces the data by the reduction over the ranks below. Rank 0's stays as it is. */
    void exscan(Span data, Op op);

    Request iexscan(Span data, Op op);

    /** Every rank sends the same count to the rank so far ahead, round the ring, under the chosen protocol. */
    void shift(Span data, Span into, int distance);

    Request ishift(Span data, Span into, int distance);

    /** Every rank trades with a partner that names it in turn, under the chosen protocol. */
    void swap(Span data, Span into, int partner);

    Request iswap(Span data, Span into, int partner);

    /** Returns the root's value on every rank. */
    <T> T bcastObject(@Nullable T value, Class<T> type, int root);

    /** Returns all ranks' values at the root, and an empty list elsewhere. */
    <T> List<T> gatherObject(T value, Class<T> type, int root);

    <T> List<T> allgatherObject(T value, Class<T> type);

    <T> T scatterObject(@Nullable List<? extends T> values, Class<T> type, int root);

    <T> List<T> alltoallObject(List<? extends T> values, Class<T> type);

    /** Combines all ranks' values in rank order, on every rank. */
    default <T> T allreduceObject(T value, Class<T> type, BinaryOperator<T> operator) {
        return allgatherObject(value, type).stream().reduce(operator).orElseThrow();
    }
}
