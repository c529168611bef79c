package dev.weft.engine.mpi;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.weft.engine.Context;
import dev.weft.engine.ElementType;
import dev.weft.engine.Envelope;
import dev.weft.engine.Transfer;
import dev.weft.engine.Unreceived;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One of the library's communicators. */
final class MpiContext implements Context {
    /** A collective's messages up to this length are labelled. Longer ones go from where they lie. */
    static final long SIGNED_BYTES = 32 << 10;

    final long communicator;

    private final MpiEngine engine;
    private final MpiLibrary library;
    private final boolean forCollectives;
    private final int rank;
    private final int[] nodes;
    private final MpiCollectives collectives;

    MpiContext(MpiEngine engine, long communicator, boolean forCollectives) {
        this.forCollectives = forCollectives;
        this.engine = engine;
        this.communicator = communicator;
        library = engine.library;
        rank = (int) library.ask("Comm_rank", communicator);
        nodes = worldRanks(library, communicator);
        collectives = new MpiCollectives(engine, communicator, rank);
        engine.open.add(this);
    }

    private static int[] worldRanks(MpiLibrary library, long communicator) {
        int size = (int) library.ask("Comm_size", communicator);
        long group = library.ask("Comm_group", communicator);
        long world = library.ask("Comm_group", library.handle(Handle.COMM_WORLD));
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment ranks =
                    arena.allocateFrom(JAVA_INT, IntStream.range(0, size).toArray());
            MemorySegment translated = arena.allocate(JAVA_INT, size);
            library.call("Group_translate_ranks", group, size, ranks.address(), world, translated.address());
            library.free("Group_free", group);
            library.free("Group_free", world);
            return translated.toArray(JAVA_INT);
        }
    }

    @Override
    public int rank() {
        return rank;
    }

    @Override
    public int size() {
        return nodes.length;
    }

    @Override
    public int node(int rank) {
        return nodes[rank];
    }

    @Override
    public int sourceOf(Transfer receive) {
        return receive.source;
    }

    @Override
    public void start(Transfer transfer) {
        engine.start(transfer, this, null);
    }

    @Override
    public void start(Transfer receive, Envelope claimed) {
        engine.start(receive, this, claimed);
    }

    @Override
    public @Nullable Envelope probe(int from, int tag, boolean claim) {
        return engine.probe(this, from, tag, claim);
    }

    @Override
    public void cancel(Transfer receive) {
        engine.cancel(receive);
    }

    @Override
    public @Nullable Context split(int color, int key, Allgather allgather) {
        return engine.blocking("a split of a communicator", () -> {
                    long part = library.ask("Comm_split", communicator, color < 0 ? Abi.UNDEFINED : color, key);
                    return color < 0
                            ? Optional.<Context>empty()
                            : Optional.<Context>of(new MpiContext(engine, part, false));
                })
                .orElse(null);
    }

    @Override
    public Context internal() {
        return engine.blocking(
                "the first collective of a communicator",
                () -> new MpiContext(engine, library.ask("Comm_dup", communicator), true));
    }

    @Override
    public long signedBytes() {
        return engine.isChecked() ? Long.MAX_VALUE : forCollectives ? SIGNED_BYTES : -1;
    }

    /** Whether a message of this length, as the library counts it, starts with a label. */
    boolean isLabelled(long bytes) {
        return bytes >= Label.BYTES && bytes - Label.BYTES <= signedBytes();
    }

    Link link(int peer) {
        return engine.links[nodes[peer]];
    }

    /** Receives and describes a message that nobody has asked for, if one is here. */
    Optional<Unreceived> takeUnreceived() {
        Envelope found = probe(ANY, ANY, false);
        // Tag 0 of a collectives' context carries the talk about this very search.
        if (found == null || (forCollectives && found.tag() == 0)) {
            return Optional.empty();
        }
        Transfer receive =
                new Transfer().over(MemorySegment.NULL, 0, 0, ElementType.BYTE).from(found.source(), found.tag());
        if (signedBytes() >= 0 && found.bytes() <= SIGNED_BYTES) {
            start(receive);
            while (!receive.isDone()) {
                engine.progress();
            }
        }
        return Optional.of(new Unreceived(
                nodes[found.source()],
                found.tag(),
                found.bytes(),
                receive.sentType == null ? ElementType.BYTE : receive.sentType,
                receive.sentSignature));
    }

    @Override
    public MpiCollectives library() {
        return collectives;
    }

    @Override
    public void close() {
        engine.open.remove(this);
        engine.blocking("closing a communicator", () -> {
            library.free("Comm_free", communicator);
            return communicator;
        });
    }
}
