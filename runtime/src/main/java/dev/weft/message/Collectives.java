package dev.weft.message;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.Awaited;
import dev.weft.engine.Collective;
import dev.weft.engine.Context;
import dev.weft.engine.ElementType;
import dev.weft.engine.LibraryCollectives;
import dev.weft.engine.Mutex;
import dev.weft.message.algorithm.Algorithm;
import dev.weft.message.algorithm.Choice;
import dev.weft.message.algorithm.Protocol;
import dev.weft.message.algorithm.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One communicator's collectives: the engine's own if it has them and nobody names another, else Weft's. As in MPI,
 * a rank starts them one at a time and all ranks start them in the same order.
 */
final class Collectives {
    private static final int REMEMBERED = 32;
    private static final int SEQUENCES = 1 << 14; // MPI promises tags only up to 32767
    private static final long KEPT_SCRATCH_BYTES = 64 << 20;
    private static final Choice[] DEFAULTS = Arrays.stream(Algorithm.values())
            .map(algorithm -> new Choice(algorithm, Protocol.DEFAULT))
            .toArray(Choice[]::new);

    private final Messaging node;
    private final Endpoint endpoint;
    private final Supplier<int[]> hosts;
    private final @Nullable LibraryCollectives library;
    private final int rank;
    private final int size;
    private final Mutex calling = new Mutex();
    private final List<Execution> recent = new ArrayList<>();
    private final @Nullable Span[] scratch = new Span[ElementType.values().length];
    private @Nullable Context internal;
    private int sequence;

    Collectives(Messaging node, Endpoint endpoint, Supplier<int[]> hosts) {
        this.node = node;
        this.endpoint = endpoint;
        this.hosts = hosts;
        library = endpoint.context.library();
        rank = endpoint.context.rank();
        size = endpoint.context.size();
    }

    /** Returns a request unless it blocks. */
    @Nullable
    Request call(
            Collective kind,
            Span data,
            Span into,
            int[] counts,
            int[] intoCounts,
            int root,
            Op op,
            Preference preference,
            boolean blocks) {
        endpoint.checkOpen();
        if (kind.hasRoot() || kind == Collective.SWAP) {
            endpoint.checkRank(root, kind.hasRoot() ? "root" : "partner");
        }
        long count = Arguments.check(kind, data, into, counts, intoCounts, rank, size, root);
        if (kind.reduces()) {
            op.check(data);
        }
        ElementType type = data == Span.EMPTY ? into.type : data.type;
        long bytes = kind.hasEvenBlocks() ? count << type.shift() : 0;
        Choice choice = preference.choose(kind, size, bytes, node.profile);
        boolean byLibrary = library != null
                && choice == null
                && op.reduction != null
                && kind.isInMpi()
                && bytes >> type.shift() <= Integer.MAX_VALUE;
        if (choice == null) {
            choice = DEFAULTS[Algorithm.defaultFor(kind, size, bytes).ordinal()];
        }
        boolean changesData = kind.changesData(rank, root);
        if (blocks && !byLibrary && !Loan.isNeededFor(data) && !Loan.isNeededFor(into)) {
            (changesData ? data : into).requireWritable();
            run(kind, type, data, into, count, counts, intoCounts, root, op, choice);
            return null;
        }
        Loan source = new Loan(data, changesData);
        Loan target = new Loan(into, true);
        Runnable endLoans = () -> {
            source.end(data.count);
            target.end(into.count);
        };
        if (byLibrary) {
            LibraryCollectives.Call call = new LibraryCollectives.Call(
                    kind,
                    type,
                    source.packed.segment(),
                    target.packed.segment(),
                    Math.toIntExact(count),
                    counts,
                    intoCounts,
                    root,
                    op.reduction);
            if (!blocks) {
                return request(requireNonNull(library).start(call), endLoans);
            }
            requireNonNull(library).run(call, node.waiter);
        } else if (blocks) {
            run(kind, type, source.packed, target.packed, count, counts, intoCounts, root, op, choice);
        } else {
            return start(
                    kind,
                    type,
                    source.packed,
                    target.packed,
                    shape(count, counts, intoCounts, root, op, choice),
                    op,
                    choice,
                    endLoans);
        }
        endLoans.run();
        return null;
    }

    private void run(
            Collective kind,
            ElementType type,
            Span data,
            Span into,
            long count,
            int[] counts,
            int[] intoCounts,
            int root,
            Op op,
            Choice choice) {
        Execution execution = remembered(kind, count, counts, intoCounts, root, op, choice);
        Shape shape = execution == null ? shape(count, counts, intoCounts, root, op, choice) : execution.shape;
        enter();
        try {
            if (execution == null) {
                execution = new Execution(internal(), kind, shape, choice);
                if (recent.size() == REMEMBERED) {
                    recent.removeLast();
                }
                recent.addFirst(execution);
            }
            execution.begin(
                    data, into, scratch(type, execution.scratchCount), op, nextTag(), signature(kind, type, shape, op));
            node.waiter.await(execution);
            execution.end();
        } finally {
            calling.unlock();
        }
    }

    private Request start(
            Collective kind,
            ElementType type,
            Span data,
            Span into,
            Shape shape,
            Op op,
            Choice choice,
            Runnable endLoans) {
        enter();
        try {
            Execution execution = new Execution(internal(), kind, shape, choice);
            execution.begin(
                    data.unconfined(),
                    into.unconfined(),
                    Span.allocate(type, execution.scratchCount),
                    op,
                    nextTag(),
                    signature(kind, type, shape, op));
            if (!execution.advanceInBackground()) {
                node.background.add(execution);
            }
            return request(execution.inBackground(), () -> {
                endLoans.run();
                execution.throwIfFailed();
            });
        } finally {
            calling.unlock();
        }
    }

    private Request request(Awaited work, Runnable lastStep) {
        return new Operation(node.waiter, work, () -> {
            lastStep.run();
            return Status.NONE;
        });
    }

    private void enter() {
        if (!calling.tryLock()) {
            throw new IllegalStateException("two threads of rank " + rank + " are calling collectives on one"
                    + " communicator at once. Let one thread call them, or give each thread its own dup().");
        }
    }

    private static long signature(Collective kind, ElementType type, Shape shape, Op op) {
        return Signature.of(
                kind, type, op, kind.hasRoot() ? shape.root() : 0, kind.hasEvenBlocks() ? shape.count() : 0);
    }

    private int nextTag() {
        sequence = (sequence + 1) & (SEQUENCES - 1);
        return 2 * sequence;
    }

    private Context internal() {
        if (internal == null) {
            internal = endpoint.context.internal();
        }
        return internal;
    }

    private Shape shape(long count, int[] counts, int[] intoCounts, int root, Op op, Choice choice) {
        int[] placement = choice.algorithm() == Algorithm.TWOLEVEL ? hosts.get() : Arguments.NO_COUNTS;
        return new Shape(
                rank, size, count, root, op.width, op.commutative, counts.clone(), intoCounts.clone(), placement);
    }

    private @Nullable Execution remembered(
            Collective kind, long count, int[] counts, int[] intoCounts, int root, Op op, Choice choice) {
        for (int i = 0; i < recent.size(); i++) {
            Execution execution = recent.get(i);
            Shape shape = execution.shape;
            if (execution.kind == kind
                    && shape.count() == count
                    && shape.root() == root
                    && shape.width() == op.width
                    && shape.commutative() == op.commutative
                    && (execution.choice == choice || execution.choice.equals(choice))
                    && Arrays.equals(shape.counts(), counts)
                    && Arrays.equals(shape.intoCounts(), intoCounts)) {
                return execution;
            }
        }
        return null;
    }

    private Span scratch(ElementType type, long count) {
        Span kept = scratch[type.ordinal()];
        if (kept != null && kept.count >= count) {
            return kept;
        }
        Span fresh = Span.allocate(type, count);
        scratch[type.ordinal()] = fresh.bytes() <= KEPT_SCRATCH_BYTES ? fresh : kept;
        return fresh;
    }

    void close() {
        if (internal != null) {
            internal.close();
        }
    }
}
