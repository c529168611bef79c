package dev.weft.message;

import static dev.weft.message.Arguments.NO_COUNTS;
import static java.util.Objects.requireNonNull;

import dev.weft.engine.Collective;
import dev.weft.engine.Context;
import dev.weft.engine.SendMode;
import dev.weft.message.algorithm.Algorithm;
import dev.weft.message.algorithm.Protocol;
import java.io.ObjectInputFilter;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A communicator on one of the engine's contexts. Those made by {@code with} share all but their preferences. */
final class ContextCommunicator implements Communicator {
    private final Messaging node;
    private final Endpoint endpoint;
    private final Collectives collectives;
    private final Preference preference;
    private final ObjectMessages objects;

    ContextCommunicator(Messaging node, Context context) {
        this.node = node;
        endpoint = new Endpoint(node, context);
        collectives = new Collectives(node, endpoint, this::hosts);
        preference = Preference.NONE;
        objects = new ObjectMessages(this, ObjectCodec.DEFAULT_FILTER);
    }

    private ContextCommunicator(ContextCommunicator base, Preference preference, ObjectInputFilter filter) {
        node = base.node;
        endpoint = base.endpoint;
        collectives = base.collectives;
        this.preference = preference;
        objects = new ObjectMessages(this, filter);
    }

    Messaging messaging() {
        return node;
    }

    Context context() {
        return endpoint.context;
    }

    @Override
    public int rank() {
        return context().rank();
    }

    @Override
    public int size() {
        return context().size();
    }

    @Override
    public void send(Span data, int to, int tag) {
        endpoint.send(data, to, tag, SendMode.STANDARD);
    }

    @Override
    public void ssend(Span data, int to, int tag) {
        endpoint.send(data, to, tag, SendMode.SYNCHRONOUS);
    }

    @Override
    public void rsend(Span data, int to, int tag) {
        endpoint.send(data, to, tag, SendMode.READY);
    }

    @Override
    public Request isend(Span data, int to, int tag) {
        return endpoint.isend(data, to, tag, SendMode.STANDARD);
    }

    @Override
    public Request issend(Span data, int to, int tag) {
        return endpoint.isend(data, to, tag, SendMode.SYNCHRONOUS);
    }

    @Override
    public Request irsend(Span data, int to, int tag) {
        return endpoint.isend(data, to, tag, SendMode.READY);
    }

    @Override
    public Request ibsend(Span data, int to, int tag) {
        return endpoint.ibsend(data, to, tag);
    }

    @Override
    public Status recv(Span into, int from, int tag) {
        return endpoint.recv(into, from, tag);
    }

    @Override
    public Request irecv(Span into, int from, int tag) {
        return endpoint.irecv(into, from, tag);
    }

    @Override
    public Status sendrecv(Span data, int to, int sendTag, Span into, int from, int tag) {
        return endpoint.sendrecv(data, to, sendTag, into, from, tag);
    }

    @Override
    public Status probe(int from, int tag) {
        return requireNonNull(endpoint.probe(from, tag, false, true)).status();
    }

    @Override
    public Optional<Status> iprobe(int from, int tag) {
        return Optional.ofNullable(endpoint.probe(from, tag, false, false)).map(Message::status);
    }

    @Override
    public Message mprobe(int from, int tag) {
        return requireNonNull(endpoint.probe(from, tag, true, true));
    }

    @Override
    public Optional<Message> improbe(int from, int tag) {
        return Optional.ofNullable(endpoint.probe(from, tag, true, false));
    }

    @Override
    public <T> T recvObject(Class<T> type, int from, int tag) {
        return objects.receive(type, from, tag);
    }

    @Override
    public <T> T bcastObject(@Nullable T value, Class<T> type, int root) {
        return objects.bcast(value, type, root);
    }

    @Override
    public <T> List<T> gatherObject(T value, Class<T> type, int root) {
        return objects.gather(value, type, root);
    }

    @Override
    public <T> List<T> allgatherObject(T value, Class<T> type) {
        return objects.allgather(value, type);
    }

    @Override
    public <T> T scatterObject(@Nullable List<? extends T> values, Class<T> type, int root) {
        return objects.scatter(values, type, root);
    }

    @Override
    public <T> List<T> alltoallObject(List<? extends T> values, Class<T> type) {
        return objects.alltoall(values, type);
    }

    @Override
    public Communicator splitByHost() {
        return split(hosts()[rank()], rank());
    }

    @Override
    public String hostName() {
        return node.settings.hostName().get();
    }

    @Override
    public Communicator with(Algorithm algorithm) {
        return new ContextCommunicator(this, preference.with(algorithm), objects.filter());
    }

    @Override
    public Communicator with(Protocol protocol) {
        return new ContextCommunicator(this, new Preference(preference.algorithms(), protocol), objects.filter());
    }

    @Override
    public Communicator with(ObjectInputFilter filter) {
        return new ContextCommunicator(this, preference, filter);
    }

    @Override
    public void barrier() {
        run(Collective.BARRIER, Span.EMPTY, Span.EMPTY, NO_COUNTS, NO_COUNTS, 0, Op.SUM);
    }

    @Override
    public Request ibarrier() {
        return start(Collective.BARRIER, Span.EMPTY, Span.EMPTY, NO_COUNTS, NO_COUNTS, 0, Op.SUM);
    }

    @Override
    public void bcast(Span data, int root) {
        run(Collective.BCAST, data, Span.EMPTY, NO_COUNTS, NO_COUNTS, root, Op.SUM);
    }

    @Override
    public Request ibcast(Span data, int root) {
        return start(Collective.BCAST, data, Span.EMPTY, NO_COUNTS, NO_COUNTS, root, Op.SUM);
    }

    @Override
    public void reduce(Span data, Op op, int root) {
        run(Collective.REDUCE, data, Span.EMPTY, NO_COUNTS, NO_COUNTS, root, op);
    }

    @Override
    public Request ireduce(Span data, Op op, int root) {
        return start(Collective.REDUCE, data, Span.EMPTY, NO_COUNTS, NO_COUNTS, root, op);
    }

    @Override
    public void allreduce(Span data, Op op) {
        run(Collective.ALLREDUCE, data, Span.EMPTY, NO_COUNTS, NO_COUNTS, 0, op);
    }

    @Override
    public Request iallreduce(Span data, Op op) {
        return start(Collective.ALLREDUCE, data, Span.EMPTY, NO_COUNTS, NO_COUNTS, 0, op);
    }

    @Override
    public void gather(Span data, @Nullable Span into, int root) {
        run(Collective.GATHER, data, atRoot(into, root), NO_COUNTS, NO_COUNTS, root, Op.SUM);
    }

    @Override
    public Request igather(Span data, @Nullable Span into, int root) {
        return start(Collective.GATHER, data, atRoot(into, root), NO_COUNTS, NO_COUNTS, root, Op.SUM);
    }

    @Override
    public void gatherv(Span data, @Nullable Span into, int @Nullable [] intoCounts, int root) {
        run(Collective.GATHERV, data, atRoot(into, root), NO_COUNTS, atRoot(intoCounts, root), root, Op.SUM);
    }

    @Override
    public Request igatherv(Span data, @Nullable Span into, int @Nullable [] intoCounts, int root) {
        return start(Collective.GATHERV, data, atRoot(into, root), NO_COUNTS, atRoot(intoCounts, root), root, Op.SUM);
    }

    @Override
    public void scatter(@Nullable Span data, Span into, int root) {
        run(Collective.SCATTER, atRoot(data, root), into, NO_COUNTS, NO_COUNTS, root, Op.SUM);
    }

    @Override
    public Request iscatter(@Nullable Span data, Span into, int root) {
        return start(Collective.SCATTER, atRoot(data, root), into, NO_COUNTS, NO_COUNTS, root, Op.SUM);
    }

    @Override
    public void scatterv(@Nullable Span data, int @Nullable [] counts, Span into, int root) {
        run(Collective.SCATTERV, atRoot(data, root), into, atRoot(counts, root), NO_COUNTS, root, Op.SUM);
    }

    @Override
    public Request iscatterv(@Nullable Span data, int @Nullable [] counts, Span into, int root) {
        return start(Collective.SCATTERV, atRoot(data, root), into, atRoot(counts, root), NO_COUNTS, root, Op.SUM);
    }

    @Override
    public void allgather(Span data, Span into) {
        run(Collective.ALLGATHER, data, into, NO_COUNTS, NO_COUNTS, 0, Op.SUM);
    }

    @Override
    public Request iallgather(Span data, Span into) {
        return start(Collective.ALLGATHER, data, into, NO_COUNTS, NO_COUNTS, 0, Op.SUM);
    }

    @Override
    public void allgatherv(Span data, Span into, int[] intoCounts) {
        run(Collective.ALLGATHERV, data, into, NO_COUNTS, intoCounts, 0, Op.SUM);
    }

    @Override
    public Request iallgatherv(Span data, Span into, int[] intoCounts) {
        return start(Collective.ALLGATHERV, data, into, NO_COUNTS, intoCounts, 0, Op.SUM);
    }

    @Override
    public void alltoall(Span data, Span into) {
        run(Collective.ALLTOALL, data, into, NO_COUNTS, NO_COUNTS, 0, Op.SUM);
    }

    @Override
    public Request ialltoall(Span data, Span into) {
        return start(Collective.ALLTOALL, data, into, NO_COUNTS, NO_COUNTS, 0, Op.SUM);
    }

    @Override
    public void alltoallv(Span data, int[] counts, Span into, int[] intoCounts) {
        run(Collective.ALLTOALLV, data, into, counts, intoCounts, 0, Op.SUM);
    }

    @Override
    public Request ialltoallv(Span data, int[] counts, Span into, int[] intoCounts) {
        return start(Collective.ALLTOALLV, data, into, counts, intoCounts, 0, Op.SUM);
    }

    @Override
    public void reduceScatter(Span data, int[] counts, Span into, Op op) {
        run(Collective.REDUCE_SCATTER, data, into, counts, NO_COUNTS, 0, op);
    }

    @Override
    public Request ireduceScatter(Span data, int[] counts, Span into, Op op) {
        return start(Collective.REDUCE_SCATTER, data, into, counts, NO_COUNTS, 0, op);
    }

    @Override
    public void scan(Span data, Op op) {
        run(Collective.SCAN, data, Span.EMPTY, NO_COUNTS, NO_COUNTS, 0, op);
    }

    @Override
    public Request iscan(Span data, Op op) {
        return start(Collective.SCAN, data, Span.EMPTY, NO_COUNTS, NO_COUNTS, 0, op);
    }

    @Override
    public void exscan(Span data, Op op) {
        run(Collective.EXSCAN, data, Span.EMPTY, NO_COUNTS, NO_COUNTS, 0, op);
    }

    @Override
    public Request iexscan(Span data, Op op) {
        return start(Collective.EXSCAN, data, Span.EMPTY, NO_COUNTS, NO_COUNTS, 0, op);
    }

    @Override
    public void shift(Span data, Span into, int distance) {
        run(Collective.SHIFT, data, into, NO_COUNTS, NO_COUNTS, distance, Op.SUM);
    }

    @Override
    public Request ishift(Span data, Span into, int distance) {
        return start(Collective.SHIFT, data, into, NO_COUNTS, NO_COUNTS, distance, Op.SUM);
    }

    @Override
    public void swap(Span data, Span into, int partner) {
        run(Collective.SWAP, data, into, NO_COUNTS, NO_COUNTS, partner, Op.SUM);
    }

    @Override
    public Request iswap(Span data, Span into, int partner) {
        return start(Collective.SWAP, data, into, NO_COUNTS, NO_COUNTS, partner, Op.SUM);
    }

    private void run(Collective kind, Span data, Span into, int[] counts, int[] intoCounts, int root, Op op) {
        collectives.call(kind, data, into, counts, intoCounts, root, op, preference, true);
    }

    private Request start(Collective kind, Span data, Span into, int[] counts, int[] intoCounts, int root, Op op) {
        return requireNonNull(collectives.call(kind, data, into, counts, intoCounts, root, op, preference, false));
    }

    private Span atRoot(@Nullable Span span, int root) {
        return rank() == root ? requireNonNull(span, "the root needs both spans") : Span.EMPTY;
    }

    private int[] atRoot(int @Nullable [] counts, int root) {
        return rank() == root ? requireNonNull(counts, "the root needs the counts") : NO_COUNTS;
    }

    /** For each rank, the lowest rank on its host. Collective. */
    private int[] hosts() {
        List<String> names = allgatherObject(hostName(), String.class);
        return names.stream().mapToInt(names::indexOf).toArray();
    }

    @Override
    public Communicator split(int color, int key) {
        endpoint.checkOpen();
        if (color < 0) {
            throw new IllegalArgumentException("color " + color + " is negative");
        }
        Context part = context().split(color, key, mine -> {
            int[] all = new int[mine.length * size()];
            allgather(Span.of(mine), Span.of(all));
            return all;
        });
        return new ContextCommunicator(
                new ContextCommunicator(node, requireNonNull(part)), preference, objects.filter());
    }

    @Override
    public void close() {
        if (context() == node.engine.world()) {
            throw new IllegalStateException("the world communicator belongs to the job, and cannot be closed");
        }
        if (endpoint.close()) {
            collectives.close();
            context().close();
        }
    }
}
