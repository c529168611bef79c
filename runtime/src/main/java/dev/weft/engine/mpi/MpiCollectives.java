package dev.weft.engine.mpi;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.util.Objects.requireNonNull;

import dev.weft.engine.Awaited;
import dev.weft.engine.Collective;
import dev.weft.engine.LibraryCollectives;
import dev.weft.engine.Native;
import dev.weft.engine.Reduction;
import dev.weft.engine.Sleep;
import dev.weft.engine.Transfer;
import dev.weft.engine.Waiter;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The library's collectives, one to one, so that ranks in other languages can take part. */
final class MpiCollectives implements LibraryCollectives {
    private static final Map<Collective, String> BLOCKING = names("", 1);
    private static final Map<Collective, String> NONBLOCKING = names("I", 0);

    private final MpiEngine engine;
    private final long communicator;
    private final int rank;
    private final long[] reductions;
    private final Staged blocking = new Staged();

    // A blocking call leaves only these for the deadlock detector, whose own thread makes a Sleep of them.
    private volatile @Nullable Thread caller;
    private int calls;
    private int callsAtSleep;
    private @Nullable Sleep sleep;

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
        if (!engine.isThreadSafe()) {
            waiter.await(start(call));
            return;
        }
        blocking.stage(call);
        calls++;
        caller = Thread.currentThread();
        try {
            engine.library.call(requireNonNull(BLOCKING.get(call.kind)), blocking.arguments);
        } finally {
            caller = null;
        }
        blocking.run();
    }

    /** Adds the thread that is inside a blocking call, if one is. */
    synchronized void addBlocked(Map<Thread, Sleep> blocked) {
        Thread inside = caller;
        if (inside != null) {
            if (sleep == null || callsAtSleep != calls) {
                callsAtSleep = calls;
                sleep = new Sleep(blocking, true);
            }
            blocked.put(inside, sleep);
        }
    }

    @Override
    public Awaited start(Call call) {
        Staged staged = new Staged();
        staged.stage(call);
        engine.start(
                requireNonNull(NONBLOCKING.get(call.kind)),
                Arrays.copyOf(staged.arguments, staged.argumentCount),
                staged);
        return staged;
    }

    /** A call with its buffers in native memory. Running it copies the results back. */
    final class Staged implements Runnable, Awaited {
        private final long[] arguments = new long[MpiLibrary.MOST_ARGUMENTS];
        private int argumentCount;
        private Call call = new Call();
        private long data;
        private long into;
        private long tables;
        private long operand;
        private volatile boolean done;

        void stage(Call next) {
            call = next;
            data = address(call.data);
            into = address(call.into);
            if (!call.data.memory.isNative() && (call.kind != Collective.BCAST || rank == call.root)) {
                call.data.read(0, data, call.data.bytes);
            }
            tables = tableBytes() == 0 ? 0 : engine.staging.take(tableBytes());
            // MPICH 4.0 crashes in a long reduction in place whose root is not rank 0.
            operand = call.kind == Collective.REDUCE && rank == call.root ? engine.staging.take(call.data.bytes) : 0;
            if (operand != 0) {
                Native.copy(data, operand, call.data.bytes);
            }
            argumentCount = 0;
            addArguments().add(communicator);
        }

        private long address(Transfer buffer) {
            return buffer.memory.isNative() ? buffer.address() : engine.staging.take(buffer.bytes);
        }

        long bytes() {
            return Math.max(call.data.bytes, call.into.bytes);
        }

        private long tableBytes() {
            return 8L * (call.counts.length + call.intoCounts.length);
        }

        private Staged addArguments() {
            long type = engine.library.type(call.type);
            long op = reductions[call.reduction.ordinal()];
            long inPlace = engine.library.abi().inPlace;
            long intoTables = tables + 8L * call.counts.length;
            int root = call.root;
            return switch (call.kind) {
                case BARRIER -> this;
                case BCAST -> even(data, type).add(root);
                case REDUCE ->
                    add(rank == root ? operand : data)
                            .even(rank == root ? data : 0, type)
                            .add(op)
                            .add(root);
                case ALLREDUCE, SCAN, EXSCAN -> add(inPlace).even(data, type).add(op);
                case GATHER, SCATTER -> even(data, type).even(into, type).add(root);
                case GATHERV ->
                    even(data, type)
                            .uneven(into, intoTables, call.intoCounts, type)
                            .add(root);
                case SCATTERV ->
                    uneven(data, tables, call.counts, type).even(into, type).add(root);
                case ALLGATHER, ALLTOALL -> even(data, type).even(into, type);
                case ALLGATHERV -> even(data, type).uneven(into, intoTables, call.intoCounts, type);
                case ALLTOALLV ->
                    uneven(data, tables, call.counts, type).uneven(into, intoTables, call.intoCounts, type);
                case REDUCE_SCATTER ->
                    add(data)
                            .add(into)
                            .add(table(tables, call.counts))
                            .add(type)
                            .add(op);
                case SHIFT, SWAP -> throw new IllegalArgumentException("MPI has no " + call.kind);
            };
        }

        private Staged add(long argument) {
            arguments[argumentCount++] = argument;
            return this;
        }

        private Staged even(long buffer, long type) {
            return add(buffer).add(call.count).add(type);
        }

        private Staged uneven(long buffer, long at, int[] counts, long type) {
            return add(buffer)
                    .add(table(at, counts))
                    .add(at + 4L * counts.length)
                    .add(type);
        }

        /** Writes counts and then their packed displacements, and returns the address. */
        private static long table(long at, int[] counts) {
            int displacement = 0;
            for (int i = 0; i < counts.length; i++) {
                MEMORY.set(JAVA_INT, at + 4L * i, counts[i]);
                MEMORY.set(JAVA_INT, at + 4L * (counts.length + i), displacement);
                displacement = Math.addExact(displacement, counts[i]);
            }
            return at;
        }

        @Override
        public void run() {
            unstage(call.data, data, call.kind.changesData(rank, call.root));
            unstage(call.into, into, true);
            if (tables != 0) {
                engine.staging.give(tables, tableBytes());
            }
            if (operand != 0) {
                engine.staging.give(operand, call.data.bytes);
            }
            done = this != blocking;
        }

        private void unstage(Transfer buffer, long address, boolean changed) {
            if (!buffer.memory.isNative()) {
                buffer.write(0, address, changed ? buffer.bytes : 0);
                engine.staging.give(address, buffer.bytes);
            }
            buffer.forgetBuffer();
        }

        @Override
        public boolean isDone() {
            return done;
        }

        @Override
        public String describe() {
            return "the other ranks in " + call.kind;
        }
    }
}
