package dev.weft.engine.mpi;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.util.Objects.requireNonNull;

import dev.weft.engine.Awaited;
import dev.weft.engine.Collective;
import dev.weft.engine.LibraryCollectives;
import dev.weft.engine.Reduction;
import dev.weft.engine.Waiter;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;

/** The library's collectives, one to one, so that ranks in other languages can take part. */
final class MpiCollectives implements LibraryCollectives {
    private static final Map<Collective, String> BLOCKING = names("", 1);
    private static final Map<Collective, String> NONBLOCKING = names("I", 0);

    private final MpiEngine engine;
    private final long communicator;
    private final int rank;
    private final long[] reductions;

    MpiCollectives(MpiEngine engine, long communicator, int rank) {
        this.engine = engine;
        this.communicator = communicator;
        this.rank = rank;
        reductions = Arrays.stream(Reduction.values())
                .mapToLong(reduction -> engine.library.handle(Handle.valueOf(reduction.name())))
                .toArray();
    }

    private static Map<Collective, String> names(String prefix, int capitals) {
        Map<Collective, String> names = new EnumMap<>(Collective.class);
        for (Collective kind : Collective.values()) {
            names.put(
                    kind,
                    prefix
                            + kind.name().substring(0, capitals)
                            + kind.toString().substring(capitals));
        }
        return names;
    }

    @Override
    public void run(Call call, Waiter waiter) {
        if (engine.isThreadSafe()) {
            Staged staged = new Staged(call);
            engine.blocking(staged, () -> {
                engine.library.call(requireNonNull(BLOCKING.get(call.kind())), staged.arguments());
                return staged;
            });
            staged.run();
        } else {
            waiter.await(start(call));
        }
    }

    @Override
    public Awaited start(Call call) {
        Staged staged = new Staged(call);
        engine.start(requireNonNull(NONBLOCKING.get(call.kind())), staged.arguments(), staged);
        return staged;
    }

    /** A call with its buffers in native memory. Running it copies the results back. */
    final class Staged implements Runnable, Awaited {
        private final Call call;
        private final long data;
        private final long into;
        private final long tables;
        private volatile boolean done;

        Staged(Call call) {
            this.call = call;
            data = address(call.data());
            into = address(call.into());
            if (!call.data().isNative() && (call.kind() != Collective.BCAST || rank == call.root())) {
                MemorySegment.copy(call.data(), 0, MEMORY, data, call.data().byteSize());
            }
            tables = tableBytes() == 0 ? 0 : engine.staging.take(tableBytes());
        }

        private long address(MemorySegment memory) {
            return memory.isNative() ? memory.address() : engine.staging.take(memory.byteSize());
        }

        long bytes() {
            return Math.max(call.data().byteSize(), call.into().byteSize());
        }

        private long tableBytes() {
            return 8L * (call.counts().length + call.intoCounts().length);
        }

        /** Writes counts and then their packed displacements, and returns the address of the latter. */
        private long table(long at, int[] counts) {
            int displacement = 0;
            for (int i = 0; i < counts.length; i++) {
                MEMORY.set(JAVA_INT, at + 4L * i, counts[i]);
                MEMORY.set(JAVA_INT, at + 4L * (counts.length + i), displacement);
                displacement = Math.addExact(displacement, counts[i]);
            }
            return at + 4L * counts.length;
        }

        long[] arguments() {
            long type = engine.library.type(call.type());
            long op = call.reduction() == null ? 0 : reductions[call.reduction().ordinal()];
            long inPlace = engine.library.abi().inPlace;
            long counts = tables;
            long offsets = table(counts, call.counts());
            long intoCounts = tables + 8L * call.counts().length;
            long intoOffsets = table(intoCounts, call.intoCounts());
            long n = call.count();
            long root = call.root();
            long comm = communicator;
            return switch (call.kind()) {
                case BARRIER -> new long[] {comm};
                case BCAST -> new long[] {data, n, type, root, comm};
                case REDUCE ->
                    new long[] {rank == root ? inPlace : data, rank == root ? data : 0, n, type, op, root, comm};
                case ALLREDUCE, SCAN, EXSCAN -> new long[] {inPlace, data, n, type, op, comm};
                case GATHER, SCATTER -> new long[] {data, n, type, into, n, type, root, comm};
                case GATHERV -> new long[] {data, n, type, into, intoCounts, intoOffsets, type, root, comm};
                case SCATTERV -> new long[] {data, counts, offsets, type, into, n, type, root, comm};
                case ALLGATHER, ALLTOALL -> new long[] {data, n, type, into, n, type, comm};
                case ALLGATHERV -> new long[] {data, n, type, into, intoCounts, intoOffsets, type, comm};
                case ALLTOALLV -> new long[] {data, counts, offsets, type, into, intoCounts, intoOffsets, type, comm};
                case REDUCE_SCATTER -> new long[] {data, into, counts, type, op, comm};
                case SHIFT, SWAP -> throw new IllegalArgumentException("MPI has no " + call.kind());
            };
        }

        @Override
        public void run() {
            unstage(call.data(), data, call.kind().changesData(rank, call.root()));
            unstage(call.into(), into, true);
            if (tables != 0) {
                engine.staging.give(tables, tableBytes());
            }
            done = true;
        }

        private void unstage(MemorySegment memory, long address, boolean changed) {
            if (!memory.isNative()) {
                MemorySegment.copy(MEMORY, address, memory, 0, changed ? memory.byteSize() : 0);
                engine.staging.give(address, memory.byteSize());
            }
        }

        @Override
        public boolean isDone() {
            return done;
        }

        @Override
        public String describe() {
            return "the other ranks in " + call.kind();
        }
    }
}
