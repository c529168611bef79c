package dev.weft.message;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.Collective;
import dev.weft.engine.Context;
import dev.weft.message.algorithm.Algorithm;
import dev.weft.message.algorithm.Protocol;
import java.io.ObjectInputFilter;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A communicator on one of the engine's contexts. Those made by {@code with} share all but their preferences. */
final class ContextCommunicator extends CollectiveCalls implements Communicator {
    private final Messaging node;
    private final Endpoint endpoint;
    private final Hosts hosts;
    private final Collectives collectives;
    private final Preference preference;
    private final ObjectMessages objects;

    ContextCommunicator(Messaging node, Context context) {
        this.node = node;
        endpoint = new Endpoint(node, context);
        hosts = new Hosts(this);
        collectives = new Collectives(node, endpoint, hosts);
        preference = Preference.NONE;
        objects = new ObjectMessages(this, ObjectCodec.DEFAULT_FILTER);
    }

    private ContextCommunicator(ContextCommunicator base, Preference preference, ObjectInputFilter filter) {
        node = base.node;
        endpoint = base.endpoint;
        hosts = base.hosts;
        collectives = base.collectives;
        this.preference = preference;
        objects = new ObjectMessages(this, filter);
    }

    /** Collective. It spares the first nonblocking collective a wait for the other ranks. */
    void prepare() {
        if (node.settings.isAllWeft()) {
            collectives.internal();
        }
    }

    Collectives collectives() {
        return collectives;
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
        endpoint.send(data, Posting.Kind.STANDARD, to, tag);
    }

    @Override
    public void ssend(Span data, int to, int tag) {
        endpoint.send(data, Posting.Kind.SYNCHRONOUS, to, tag);
    }

    @Override
    public void rsend(Span data, int to, int tag) {
        endpoint.send(data, Posting.Kind.READY, to, tag);
    }

    @Override
    public Request isend(Span data, int to, int tag) {
        return endpoint.start(data, Posting.Kind.STANDARD, to, tag);
    }

    @Override
    public Request issend(Span data, int to, int tag) {
        return endpoint.start(data, Posting.Kind.SYNCHRONOUS, to, tag);
    }

    @Override
    public Request ibsend(Span data, int to, int tag) {
        return endpoint.start(data, Posting.Kind.BUFFERED, to, tag);
    }

    @Override
    public Request irsend(Span data, int to, int tag) {
        return endpoint.start(data, Posting.Kind.READY, to, tag);
    }

    @Override
    public PersistentRequest sendInit(Span data, int to, int tag) {
        return new Posting(endpoint, data, Posting.Kind.STANDARD, to, tag);
    }

    @Override
    public PersistentRequest ssendInit(Span data, int to, int tag) {
        return new Posting(endpoint, data, Posting.Kind.SYNCHRONOUS, to, tag);
    }

    @Override
    public PersistentRequest bsendInit(Span data, int to, int tag) {
        return new Posting(endpoint, data, Posting.Kind.BUFFERED, to, tag);
    }

    @Override
    public PersistentRequest rsendInit(Span data, int to, int tag) {
        return new Posting(endpoint, data, Posting.Kind.READY, to, tag);
    }

    @Override
    public PersistentRequest recvInit(Span into, int from, int tag) {
        return new Posting(endpoint, into, Posting.Kind.RECEIVE, from, tag);
    }

    @Override
    public Status recv(Span into, int from, int tag) {
        return endpoint.recv(into, from, tag);
    }

    @Override
    public Request irecv(Span into, int from, int tag) {
        return endpoint.start(into, Posting.Kind.RECEIVE, from, tag);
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
        return split(hosts.leaders()[rank()], rank());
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
        return new ContextCommunicator(this, preference.with(protocol), objects.filter());
    }

    @Override
    public Communicator withLibraryCollectives() {
        return new ContextCommunicator(this, Preference.LIBRARY, objects.filter());
    }

    @Override
    public Group group() {
        return Group.of(context());
    }

    @Override
    public Communicator with(ObjectInputFilter filter) {
        return new ContextCommunicator(this, preference, filter);
    }

    @Override
    void run(Collective kind, Span data, Span into, int[] counts, int[] intoCounts, int root, Op op) {
        collectives.run(kind, data, into, counts, intoCounts, root, op, preference);
    }

    @Override
    Request start(Collective kind, Span data, Span into, int[] counts, int[] intoCounts, int root, Op op) {
        return collectives.start(kind, data, into, counts, intoCounts, root, op, preference);
    }

    @Override
    public Communicator split(int color, int key) {
        endpoint.checkOpen();
        if (color < 0) {
            throw new IllegalArgumentException("color " + color + " is negative");
        }
        return requireNonNull(part(color, key));
    }

    @Override
    public Optional<Communicator> create(Group group) {
        endpoint.checkOpen();
        Group outside = group.difference(group());
        if (outside.size() > 0) {
            throw new IllegalArgumentException(outside + " are not in this communicator");
        }
        // As in MPI, ranks may give different groups that do not overlap. Their first members tell them apart.
        return Optional.ofNullable(part(group.rank() < 0 ? -1 : group.translate(0, group()), group.rank()));
    }

    private @Nullable Communicator part(int color, int key) {
        prepare();
        if (context().library() != null) {
            node.background.keepMoving();
        }
        Context part = context().split(color, key, mine -> {
            int[] all = new int[mine.length * size()];
            allgather(Span.of(mine), Span.of(all));
            return all;
        });
        if (part == null) {
            return null;
        }
        ContextCommunicator made = new ContextCommunicator(node, part);
        made.prepare();
        return new ContextCommunicator(made, preference, objects.filter());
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
