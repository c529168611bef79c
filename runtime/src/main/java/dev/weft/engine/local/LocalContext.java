package dev.weft.engine.local;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.Context;
import dev.weft.engine.Envelope;
import dev.weft.engine.Transfer;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A group of the local engine's nodes, told apart by an id in every frame. */
final class LocalContext implements Context {
    private final LocalEngine engine;
    private final int id;
    private final int[] nodes;
    private final int[] ranks;

    LocalContext(LocalEngine engine, int id, int[] nodes) {
        this.engine = engine;
        this.id = id;
        this.nodes = nodes;
        ranks = new int[engine.nodes()];
        for (int rank = 0; rank < nodes.length; rank++) {
            ranks[nodes[rank]] = rank;
        }
    }

    @Override
    public int rank() {
        return ranks[engine.self()];
    }

    @Override
    public int size() {
        return nodes.length;
    }

    @Override
    public int node(int rank) {
        return rank == ANY ? ANY : nodes[rank];
    }

    @Override
    public int sourceOf(Transfer receive) {
        return ranks[receive.source];
    }

    @Override
    public void start(Transfer transfer) {
        transfer.context = id;
        if (transfer.isSend) {
            engine.send(transfer, nodes[transfer.peer]);
        } else {
            engine.receive(transfer, node(transfer.peer));
        }
    }

    @Override
    public void start(Transfer send, Transfer receive) {
        send.context = id;
        receive.context = id;
        engine.exchange(send, nodes[send.peer], receive, node(receive.peer));
    }

    @Override
    public void start(Transfer receive, Envelope claimed) {
        engine.receive(receive, (Arrival) requireNonNull(claimed.claim()));
    }

    @Override
    public @Nullable Envelope probe(int from, int tag, boolean claim) {
        Envelope found = engine.probe(node(from), id, tag, claim);
        return found == null
                ? null
                : new Envelope(ranks[found.source()], found.tag(), found.bytes(), found.type(), found.claim());
    }

    @Override
    public void cancel(Transfer receive) {
        engine.cancel(receive);
    }

    @Override
    public @Nullable Context split(int color, int key, Allgather allgather) {
        int[] all = allgather.of(color, key, engine.proposeContextId());
        if (color < 0) {
            return null;
        }
        List<Integer> members = IntStream.range(0, size())
                .filter(rank -> all[3 * rank] == color)
                .boxed()
                .sorted(Comparator.comparingInt(rank -> all[3 * rank + 1]))
                .toList();
        return new LocalContext(
                engine,
                all[3 * members.getFirst() + 2],
                members.stream().mapToInt(this::node).toArray());
    }

    @Override
    public Context internal() {
        return new LocalContext(engine, id | 1, nodes);
    }

    @Override
    public void close() {}
}
