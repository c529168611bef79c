package dev.weft.engine.mpi;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.weft.engine.Context;
import dev.weft.engine.Envelope;
import dev.weft.engine.LibraryCollectives;
import dev.weft.engine.Transfer;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One of the library's communicators. */
final class MpiContext implements Context {
    private final MpiEngine engine;
    private final MpiLibrary library;
    private final long communicator;
    private final int rank;
    private final int[] nodes;
    private final LibraryCollectives collectives;

    MpiContext(MpiEngine engine, long communicator) {
        this.engine = engine;
        this.communicator = communicator;
        library = engine.library;
        rank = (int) library.ask("Comm_rank", communicator);
        nodes = worldRanks(library, communicator);
        collectives = new MpiCollectives(engine, communicator, rank);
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
        engine.start(transfer, communicator, null);
    }

    @Override
    public void start(Transfer receive, Envelope claimed) {
        engine.start(receive, communicator, (Long) claimed.claim());
    }

    @Override
    public @Nullable Envelope probe(int from, int tag, boolean claim) {
        return engine.probe(communicator, from, tag, claim);
    }

    @Override
    public void cancel(Transfer receive) {
        engine.cancel(receive);
    }

    @Override
    public @Nullable Context split(int color, int key, Allgather allgather) {
        return engine.blocking("a split of a communicator", () -> {
                    long part = library.ask("Comm_split", communicator, color < 0 ? Abi.UNDEFINED : color, key);
                    return color < 0 ? Optional.<Context>empty() : Optional.<Context>of(new MpiContext(engine, part));
                })
                .orElse(null);
    }

    @Override
    public Context internal() {
        return engine.blocking(
                "the first collective of a communicator",
                () -> new MpiContext(engine, library.ask("Comm_dup", communicator)));
    }

    @Override
    public LibraryCollectives library() {
        return collectives;
    }

    @Override
    public void close() {
        engine.blocking("closing a communicator", () -> {
            library.free("Comm_free", communicator);
            return communicator;
        });
    }
}
