package dev.weft.message;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.Collective;
import dev.weft.engine.Context;
import dev.weft.engine.ElementType;
import dev.weft.engine.LibraryCollectives;
import dev.weft.message.algorithm.Algorithm;
import dev.weft.message.algorithm.Choice;
import dev.weft.message.algorithm.Protocol;
import dev.weft.message.algorithm.Shape;
import dev.weft.trace.EventKind;
import org.jspecify.annotations.Nullable;

/**
 * One communicator's collectives. They are Weft's, unless ranks in other languages may share the job and nobody names
 * an algorithm. As in MPI, a rank starts them one at a time and all ranks start them in the same order.
 */
final class Collectives {

    private static final int SEQUENCES = 1 << 14; // MPI promises tags only up to 32767

    private static final long TWO_LEVEL_BYTES = 32 << 10;
    private static final long SLICE_BYTES = 256 << 10;
    private static final int MOST_SLICES = 64;
    private static final long SMALL_BYTES = 16 << 10;

    /** Where each round needs the one before, sending first takes the posting of a receive off the critical path. */
    private static final Protocol SEND_FIRST = new Protocol(false, 1, Protocol.Overlap.NONE);

    private final Messaging node;
    private final Endpoint endpoint;
    private final Hosts hosts;
    private final @Nullable LibraryCollectives library;
    private final LibraryCollectives.Call libraryCall = new LibraryCollectives.Call();
    private final int rank;
    private final int size;
    private final Executions executions;
    private final Repeats repeats = new Repeats();
    private @Nullable Context internal;
    private int sequence;
    // It only has to notice a misuse, which an atomic operation would make every call pay for.
    private boolean calling;

    Collectives(Messaging node, Endpoint endpoint, Hosts hosts) {
        this.node = node;
        this.endpoint = endpoint;
        this.hosts = hosts;
        library = endpoint.context.library();
        rank = endpoint.context.rank();
        size = endpoint.context.size();
        executions = new Executions(this::compile);
    }

    void run(
            Collective kind,
            Span data,
            Span into,
            int[] counts,
            int[] intoCounts,
            int root,
            Op op,
            Preference preference) {
        long start = node.tracer.begin();
        endpoint.checkOpen();
        data.requireAlive();
        into.requireAlive();
        Repeats.Repeat repeat = repeats.find(kind, data, into, root, op, preference);
        if (repeat != null) {
            (repeat.changesData() ? data : into).requireWritable();
            execute(repeat.execution(), repeat.words(), data, into, repeat.scratch());
        } else if (library == null
                || !runPlainlyByLibrary(kind, data, into, counts, intoCounts, root, op, preference)) {
            runAnew(new Call(kind, data, into, counts, intoCounts, root, op, preference, true));
        }
        if (node.tracer.isOn()) {
            node.tracer.slice(EventKind.COLLECTIVE, start, kind.toString());
        }
    }

    /** Returns false, having done nothing, if the call is not the library's or needs a loan. */
    private boolean runPlainlyByLibrary(
            Collective kind,
            Span data,
            Span into,
            int[] counts,
            int[] intoCounts,
            int root,
            Op op,
            Preference preference) {
        long count = check(kind, data, into, counts, intoCounts, root, op);
        if (Loan.isNeededFor(data)
                || Loan.isNeededFor(into)
                || !isForLibrary(kind, typeOf(data, into), count, op, preference)) {
            return false;
        }
        (kind.changesData(rank, root) ? data : into).requireWritable();
        runByLibrary(describe(libraryCall, kind, data, into, count, counts, intoCounts, root, op));
        return true;
    }

    private void runByLibrary(LibraryCollectives.Call call) {
        enter();
        try {
            node.background.keepMoving();
            requireNonNull(library).run(call, node.waiter);
        } finally {
            calling = false;
        }
    }

    private long check(Collective kind, Span data, Span into, int[] counts, int[] intoCounts, int root, Op op) {
        if (kind.hasRoot() || kind == Collective.SWAP) {
            Endpoint.checkRank(root, size, kind.hasRoot() ? "root" : "partner");
        }
        if (kind.reduces()) {
            op.check(data);
        }
        return Arguments.check(kind, data, into, counts, intoCounts, rank, size, root);
    }

    private static ElementType typeOf(Span data, Span into) {
        return data == Span.EMPTY ? into.type : data.type;
    }

    private boolean isForLibrary(Collective kind, ElementType type, long count, Op op, Preference preference) {
        // MPICH 4.0 compares unsigned shorts as signed.
        if (type == ElementType.CHAR && (op == Op.MIN || op == Op.MAX)) {
            return false;
        }
        long even = kind.hasEvenBlocks() ? count : 0;
        return library != null
                && (preference.library()
                        || !node.settings.isAllWeft()
                        || node.profile.wish(kind, even << type.shift()).library())
                && op.reduction != null
                && kind.isInMpi()
                && even <= Integer.MAX_VALUE
                && preference.choose(kind, size, even << type.shift(), node.profile) == null;
    }

    private static LibraryCollectives.Call describe(
            LibraryCollectives.Call call,
            Collective kind,
            Span data,
            Span into,
            long count,
            int[] counts,
            int[] intoCounts,
            int root,
            Op op) {
        data.describe(call.data, 0, data.count);
        into.describe(call.into, 0, into.count);
        call.kind = kind;
        call.type = typeOf(data, into);
        call.count = Math.toIntExact(count);
        call.counts = counts;
        call.intoCounts = intoCounts;
        call.root = root;
        call.reduction = requireNonNull(op.reduction);
        return call;
    }

    private void runAnew(Call call) {
        if (call.choice == null) {
            runByLibrary(call.forLibrary());
        } else {
            Execution execution = executions.of(call.plan(call.choice));
            Span room = executions.scratch(call.type, execution.scratchCount);
            execute(execution, null, call.source.packed, call.target.packed, room);
            if (call.kind.hasEvenBlocks() && call.counts.length == 0 && Executions.isWorthKeeping(room)) {
                repeats.add(new Repeats.Repeat(
                        execution,
                        words(execution.plan, call.source.packed),
                        room,
                        call.preference,
                        call.source.packed.count,
                        call.target.packed.count,
                        call.root,
                        call.kind.changesData(rank, call.root)));
            }
        }
        call.endLoans();
    }

    private @Nullable WordRounds words(Execution.Plan plan, Span data) {
        return plan.choice().protocol() == SEND_FIRST && !node.tracer.isOn() && WordRounds.serves(plan, data)
                ? new WordRounds(internal(), plan, !node.waiter.isCrowded())
                : null;
    }

    private void execute(Execution execution, @Nullable WordRounds words, Span data, Span into, Span room) {
        enter();
        try {
            if (words != null) {
                words.run(data, nextTag(), node.waiter);
                return;
            }
            execution.begin(data, into, room, nextTag());
            if (!execution.isDone()) {
                node.waiter.await(execution);
            }
            execution.end();
        } catch (RuntimeException failed) {
            // Its transfers may still be under way.
            executions.forget(execution);
            repeats.clear();
            throw failed;
        } finally {
            calling = false;
        }
    }

    Request start(
            Collective kind,
            Span data,
            Span into,
            int[] counts,
            int[] intoCounts,
            int root,
            Op op,
            Preference preference) {
        endpoint.checkOpen();
        data.requireAlive();
        into.requireAlive();
        Call call = new Call(kind, data, into, counts, intoCounts, root, op, preference, false);
        if (call.choice == null) {
            return Operation.of(node, requireNonNull(library).start(call.forLibrary()), call::endLoans);
        }
        Execution.Plan plan = call.plan(call.choice);
        Execution execution;
        enter();
        try {
            execution = new Execution(executions.of(plan));
            Span room = Span.allocate(call.type, execution.scratchCount);
            execution.begin(call.source.packed.unconfined(), call.target.packed.unconfined(), room, nextTag());
        } finally {
            calling = false;
        }
        if (!execution.advanceInBackground()) {
            node.background.add(execution, call);
        }
        return Operation.of(node, execution.inBackground(), () -> {
            call.endLoans();
            execution.throwIfFailed();
        });
    }

    /** One call's checked arguments, with its buffers on loan. */
    private final class Call {
        final Collective kind;
        final int[] counts;
        final int[] intoCounts;
        final int root;
        final Op op;
        final Preference preference;
        final long count;
        final ElementType type;
        /** Null for the library's own collective. */
        final @Nullable Choice choice;

        final Loan source;
        final Loan target;

        Call(
                Collective kind,
                Span data,
                Span into,
                int[] counts,
                int[] intoCounts,
                int root,
                Op op,
                Preference preference,
                boolean blocks) {
            this.kind = kind;
            this.counts = counts;
            this.intoCounts = intoCounts;
            this.root = root;
            this.op = op;
            this.preference = preference;
            count = check(kind, data, into, counts, intoCounts, root, op);
            type = typeOf(data, into);
            choice = isForLibrary(kind, type, count, op, preference)
                    ? null
                    : choose(kind.hasEvenBlocks() ? count << type.shift() : 0, blocks);
            source = new Loan(data, true, kind.changesData(rank, root), node.check && !blocks);
            target = new Loan(into, true, true, node.check && !blocks);
        }

        private Choice choose(long bytes, boolean blocks) {
            Choice named = preference.choose(kind, size, bytes, node.profile);
            if (named != null) {
                return named;
            }
            // Finding the hosts waits for the other ranks, which a nonblocking call may not.
            if (kind == Collective.BCAST
                    && library != null
                    && bytes >= TWO_LEVEL_BYTES
                    && size > 2
                    && (blocks || hosts.areKnown())
                    && hosts.haveTwoLevels()) {
                return new Choice(Algorithm.TWOLEVEL, Protocol.DEFAULT);
            }
            boolean small = (kind == Collective.BARRIER || kind == Collective.ALLREDUCE) && bytes < SMALL_BYTES;
            return new Choice(
                    Algorithm.defaultFor(kind, size, bytes),
                    small || (kind == Collective.ALLREDUCE && library == null) ? SEND_FIRST : Protocol.DEFAULT);
        }

        Execution.Plan plan(Choice chosen) {
            int[] placement = chosen.algorithm() == Algorithm.TWOLEVEL ? hosts.leaders() : Arguments.NO_COUNTS;
            Shape shape = new Shape(
                    rank, size, count, root, op.width, op.commutative, counts.clone(), intoCounts.clone(), placement);
            boolean adds = kind.reduces()
                    && op == Op.SUM
                    && isRealArray(source.packed)
                    && (kind != Collective.REDUCE_SCATTER || isRealArray(target.packed));
            // On one host, a long sum is quicker in slices that stay in the cache between its two passes.
            boolean sliced = kind == Collective.ALLREDUCE && library == null && preference == Preference.NONE;
            int slices = sliced ? Math.clamp((count << type.shift()) / SLICE_BYTES, 1, MOST_SLICES) : 1;
            return new Execution.Plan(kind, type, op, shape, chosen, adds, slices);
        }

        private static boolean isRealArray(Span span) {
            return span.array instanceof double[] || span.array instanceof float[];
        }

        LibraryCollectives.Call forLibrary() {
            return describe(
                    new LibraryCollectives.Call(),
                    kind,
                    source.packed,
                    target.packed,
                    count,
                    counts,
                    intoCounts,
                    root,
                    op);
        }

        void endLoans() {
            source.end(source.packed.count);
            target.end(target.packed.count);
        }
    }

    private void enter() {
        if (calling) {
            throw new IllegalStateException(
                    "two threads of rank " + rank
                            + " are calling collectives on one communicator at once. Let one thread call them, or give each thread its own dup().");
        }
        calling = true;
    }

    /** Tag 0 is the audit's. */
    private int nextTag() {
        sequence = sequence == SEQUENCES - 1 ? 1 : sequence + 1;
        return 2 * sequence;
    }

    /** Collective the first time, and on the mpi engine it then waits for the other ranks. */
    Context internal() {
        if (internal == null) {
            internal = endpoint.context.internal();
        }
        return internal;
    }

    private Execution compile(Execution.Plan plan) {
        node.sites.note(plan.signature());
        return new Execution(internal(), node.tracer, plan, !node.waiter.isCrowded());
    }

    void close() {
        if (internal != null) {
            internal.close();
        }
    }
}
