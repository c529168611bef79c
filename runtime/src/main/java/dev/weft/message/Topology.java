package dev.weft.message;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * A communicator's ranks with neighbours. The exchanges are collective, and keep apart from the communicator's own
 * messages. Their blocks are packed in the neighbours' order, and a {@link Communicator#NULL_RANK}'s stays as it is.
 */
public sealed class Topology implements AutoCloseable permits Cartesian {
    private final Communicator communicator;
    private final Communicator exchanges;
    private final int[] sources;
    private final int[] destinations;

    Topology(Communicator communicator, int[] sources, int[] destinations) {
        this.communicator = communicator;
        this.sources = sources.clone();
        this.destinations = destinations.clone();
        exchanges = communicator.dup();
    }

    static Topology graph(Communicator ranks, int[] sources, int[] destinations) {
        int[] expected = edgesByRank(sources, ranks.size(), "source");
        int[] incoming = new int[ranks.size()];
        ranks.alltoall(Span.of(edgesByRank(destinations, ranks.size(), "destination")), Span.of(incoming));
        int other = Arrays.mismatch(expected, incoming);
        if (other >= 0) {
            throw new IllegalArgumentException("rank " + ranks.rank() + " lists rank " + other + " as a source "
                    + expected[other] + " times, but is its destination " + incoming[other] + " times");
        }
        return new Topology(ranks, sources, destinations);
    }

    private static int[] edgesByRank(int[] neighbors, int size, String role) {
        int[] edges = new int[size];
        for (int rank : neighbors) {
            if (rank != Communicator.NULL_RANK) {
                Endpoint.checkRank(rank, size, role);
                edges[rank]++;
            }
        }
        return edges;
    }

    /** The communicator whose ranks these are. */
    public final Communicator communicator() {
        return communicator;
    }

    public final int[] sources() {
        return sources.clone();
    }

    public final int[] destinations() {
        return destinations.clone();
    }

    /** Sends the data to every destination, and receives as much from each source. */
    public final void neighborAllgather(Span data, Span into) {
        ineighborAllgather(data, into).await();
    }

    public final Request ineighborAllgather(Span data, Span into) {
        return ineighborAllgatherv(data, into, even(sources, data.count));
    }

    public final void neighborAllgatherv(Span data, Span into, int[] intoCounts) {
        ineighborAllgatherv(data, into, intoCounts).await();
    }

    public final Request ineighborAllgatherv(Span data, Span into, int[] intoCounts) {
        return ineighborExchange(Collections.nCopies(destinations.length, data), blocks(into, intoCounts));
    }

    /** Sends block i of the data to destination i, and receives block i of the result from source i. */
    public final void neighborAlltoall(Span data, Span into) {
        ineighborAlltoall(data, into).await();
    }

    public final Request ineighborAlltoall(Span data, Span into) {
        long block =
                destinations.length > 0 ? data.count / destinations.length : into.count / Math.max(1, sources.length);
        if (destinations.length > 0 && data.count % destinations.length != 0) {
            throw new IllegalArgumentException(
                    "cannot divide " + data + " among " + destinations.length + " neighbours");
        }
        return ineighborAlltoallv(data, even(destinations, block), into, even(sources, block));
    }

    public final void neighborAlltoallv(Span data, int[] counts, Span into, int[] intoCounts) {
        ineighborAlltoallv(data, counts, into, intoCounts).await();
    }

    public final Request ineighborAlltoallv(Span data, int[] counts, Span into, int[] intoCounts) {
        return ineighborExchange(blocks(data, counts), blocks(into, intoCounts));
    }

    /** Exchanges a span of its own with each neighbour, such as the faces of a grid where they lie. */
    public final void neighborExchange(List<Span> data, List<Span> into) {
        ineighborExchange(data, into).await();
    }

    public final Request ineighborExchange(List<Span> data, List<Span> into) {
        if (data.size() != destinations.length || into.size() != sources.length) {
            throw new IllegalArgumentException("there are " + destinations.length + " destinations and "
                    + sources.length + " sources, but blocks for " + data.size() + " and " + into.size());
        }
        List<Request> parts = new ArrayList<>();
        for (int i = 0; i < sources.length; i++) {
            parts.add(exchanges.irecv(into.get(i), sources[i], tagFrom(i)));
        }
        for (int i = 0; i < destinations.length; i++) {
            parts.add(exchanges.isend(data.get(i), destinations[i], tagTo(i)));
        }
        return Operation.allOf(Messaging.of(exchanges), parts);
    }

    /** In a graph, several edges between two ranks pair up in order. */
    int tagFrom(int source) {
        return 0;
    }

    int tagTo(int destination) {
        return 0;
    }

    private static int[] even(int[] neighbors, long count) {
        int[] counts = new int[neighbors.length];
        Arrays.fill(counts, Math.toIntExact(count));
        return counts;
    }

    private static List<Span> blocks(Span span, int[] counts) {
        List<Span> blocks = new ArrayList<>();
        long at = 0;
        for (int count : counts) {
            if (count < 0 || count > span.count - at) {
                throw new IllegalArgumentException(
                        "blocks of " + Arrays.toString(counts) + " elements do not fit " + span);
            }
            blocks.add(span.slice(at, count));
            at += count;
        }
        return blocks;
    }

    /** Collective. The communicator that it was made from stays open. */
    @Override
    public void close() {
        exchanges.close();
    }
}
