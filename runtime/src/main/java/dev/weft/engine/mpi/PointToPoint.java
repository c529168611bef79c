package dev.weft.engine.mpi;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import dev.weft.engine.Context;
import dev.weft.engine.ElementType;
import dev.weft.engine.Envelope;
import dev.weft.engine.Native;
import dev.weft.engine.Transfer;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Sends, receives and probes as the library's nonblocking calls. Used under the engine's mutex. */
final class PointToPoint {
    private static final int BLOCK_ELEMENTS = 1 << 30;

    // The bits of a transfer's stage.
    private static final int STAGED = 1;
    private static final int LABELLED = 2;
    private static final int CANCELLING = 4;

    private final MpiLibrary library;
    private final Abi abi;
    private final Staging staging;
    private final MemorySegment[] sends;
    private final MemorySegment irecv;
    private final MemorySegment getElements;
    private final MemorySegment improbe;
    private final MemorySegment imrecv;
    private final @Nullable Guards guards;
    private final long rawByte;
    private final long answer = Native.allocate(8);
    private final long message = Native.allocate(8);
    private final long probeStatus = Native.allocate(64);

    PointToPoint(MpiLibrary library, Staging staging) {
        this.library = library;
        this.staging = staging;
        abi = library.abi();
        sends = new MemorySegment[] {library.function("Isend"), library.function("Issend"), library.function("Irsend")};
        irecv = library.function("Irecv");
        getElements = library.function("Get_elements_x");
        improbe = library.function("Improbe");
        imrecv = library.function("Imrecv");
        guards = Guards.areNeeded(library) ? new Guards(library) : null;
        rawByte = library.handle(Handle.RAW_BYTE);
    }

    /** Whether a receive is better started once its message's length is known, so that it needs no guard. */
    boolean prefersToProbe(Transfer transfer) {
        return guards != null && !transfer.isSend && transfer.awaitedAtOnce && transfer.bytes > MpiContext.SIGNED_BYTES;
    }

    /** Starts a receive if its message has come, and returns whether it has. */
    boolean startIfArrived(Transfer receive, MpiContext context, long request) {
        if (!claim(context, receive.peer, receive.tag)) {
            return false;
        }
        start(receive, context, true, bytes(probeStatus) > room(receive, context), request);
        return true;
    }

    /** Starts a transfer, or the receive of a claimed message, and stores its request at an address. */
    void start(Transfer transfer, MpiContext context, @Nullable Envelope claimed, long request) {
        if (claimed != null) {
            library.writeHandle(message, (Long) requireNonNull(claimed.claim()));
        }
        boolean mayOverflow =
                !transfer.isSend && transfer.mayOverflow && (claimed == null || claimed.bytes() > transfer.bytes);
        start(transfer, context, claimed != null, mayOverflow, request);
    }

    private void start(Transfer transfer, MpiContext context, boolean claimed, boolean mayOverflow, long request) {
        long room = room(transfer, context);
        Guards guard = mayOverflow && room < Guards.LONGEST ? guards : null;
        long buffer = stage(transfer, context, guard != null && room <= MpiContext.SIGNED_BYTES);
        ElementType element = context.signedBytes() < 0 ? transfer.type : ElementType.BYTE;
        long count = room >> element.shift();
        long capacity = Staging.capacity(room + Guards.EXTRA_BYTES);
        long type = library.type(element);
        boolean ownType = false;
        if (guard != null) {
            ownType = (transfer.stage & STAGED) == 0 || Long.bitCount(capacity) != 1;
            type = ownType ? guard.forBuffer(buffer, room) : guard.forStaging(capacity);
            count = 1;
        } else if (count > Integer.MAX_VALUE) {
            ownType = true;
            type = hugeType(element, count);
            count = 1;
        }
        MemorySegment function = transfer.isSend ? sends[transfer.mode.ordinal()] : irecv;
        long result = claimed
                ? Native.call(imrecv, buffer, count, type, message, request, 0)
                : Native.call(
                        function,
                        buffer,
                        count,
                        type,
                        source(transfer.peer),
                        tag(transfer.tag),
                        context.communicator,
                        request,
                        0,
                        0,
                        0);
        library.check(transfer.isSend ? "Isend" : "Irecv", result);
        if (ownType) {
            library.free("Type_free", type);
        }
    }

    /** Returns the address that the library uses, with a send's data in place. */
    private long stage(Transfer transfer, MpiContext context, boolean always) {
        boolean labelled = transfer.bytes <= context.signedBytes();
        boolean staged = always || labelled || !transfer.memory.isNative();
        long buffer = staged ? staging.take(room(transfer, context) + Guards.EXTRA_BYTES) : transfer.address();
        transfer.owner = context;
        transfer.stage = (staged ? STAGED : 0) | (labelled ? LABELLED : 0);
        transfer.handle = buffer;
        if (transfer.isSend && labelled) {
            Label.write(buffer, transfer);
        }
        if (transfer.isSend && staged) {
            transfer.read(0, labelled ? buffer + Label.BYTES : buffer, transfer.bytes);
        }
        return buffer;
    }

    /** A labelled receive has room for a longer message than it wants, so that it can say what came. */
    private static long room(Transfer transfer, MpiContext context) {
        if (transfer.bytes > context.signedBytes()) {
            return transfer.bytes;
        }
        return Label.BYTES + (transfer.isSend ? transfer.bytes : Math.max(transfer.bytes, MpiContext.SIGNED_BYTES));
    }

    /** One type for more elements than an int counts. Open MPI has no large-count calls. */
    private long hugeType(ElementType element, long count) {
        long block = library.ask("Type_contiguous", BLOCK_ELEMENTS, library.type(element));
        long rest = count % BLOCK_ELEMENTS;
        try (Arena arena = Arena.ofConfined()) {
            long types = arena.allocate(JAVA_LONG, 2).address();
            library.writeHandle(types, block);
            library.writeHandle(types + abi.handleBytes, library.type(element));
            long lengths = arena.allocateFrom(JAVA_INT, (int) (count / BLOCK_ELEMENTS), (int) rest)
                    .address();
            long offsets = arena.allocateFrom(JAVA_LONG, 0, (count - rest) << element.shift())
                    .address();
            long whole = library.ask("Type_create_struct", 2, lengths, offsets, types);
            library.call("Type_commit", arena.allocateFrom(JAVA_LONG, whole).address());
            library.free("Type_free", block);
            return whole;
        }
    }

    void cancel(Transfer receive, long request) {
        receive.stage |= CANCELLING;
        library.call("Cancel", request);
    }

    void completed(Transfer transfer, long status, int error) {
        boolean truncated = error != 0 && (int) library.ask("Error_class", error) == abi.truncated;
        if (!truncated) {
            library.check(transfer.isSend ? "Isend" : "Irecv", error);
        }
        MpiContext context = (MpiContext) requireNonNull(transfer.owner);
        if (!transfer.isSend) {
            transfer.cancelled = (transfer.stage & CANCELLING) != 0 && (int) library.ask("Test_cancelled", status) != 0;
            if (!transfer.cancelled) {
                received(transfer, context, status, truncated);
            }
        }
        if ((transfer.stage & STAGED) != 0) {
            staging.give(transfer.handle, room(transfer, context) + Guards.EXTRA_BYTES);
        }
        transfer.complete();
    }

    private void received(Transfer receive, MpiContext context, long status, boolean truncated) {
        receive.source = MEMORY.get(JAVA_INT, status + abi.statusSource);
        receive.sentTag = MEMORY.get(JAVA_INT, status + abi.statusSource + 4);
        long bytes = bytes(status);
        // Open MPI reports a truncated message's whole length, and MPICH does not.
        boolean lengthKnown = !truncated || (abi == Abi.OPEN_MPI && bytes > room(receive, context));
        boolean labelled = context.isLabelled(bytes) && (bytes != receive.bytes || (receive.stage & LABELLED) != 0);
        int skipped = labelled ? Label.BYTES : 0;
        receive.sentBytes = lengthKnown ? bytes - skipped : Transfer.UNKNOWN_EXCESS;
        receive.sentType = labelled && !truncated ? Label.type(receive.handle) : null;
        receive.sentSignature = labelled && !truncated ? Label.signature(receive.handle) : receive.signature;
        if ((receive.stage & STAGED) != 0 && !truncated) {
            receive.write(0, receive.handle + skipped, receive.sentBytes);
        }
        if (receive.tallied) {
            Link.count(
                    context.link(receive.source).received,
                    receive.sentType == null ? receive.type : receive.sentType,
                    receive.sentBytes);
        }
    }

    @Nullable
    Envelope probe(MpiContext context, int from, int tag, boolean claim) {
        if (!claim) {
            library.call("Iprobe", source(from), tag(tag), context.communicator, answer, probeStatus);
        }
        if (claim ? !claim(context, from, tag) : MEMORY.get(JAVA_INT, answer) == 0) {
            return null;
        }
        long at = probeStatus + abi.statusSource;
        Long claimed = claim ? library.readHandle(message) : null;
        long bytes = bytes(probeStatus);
        return new Envelope(
                MEMORY.get(JAVA_INT, at),
                MEMORY.get(JAVA_INT, at + 4),
                context.isLabelled(bytes) ? bytes - Label.BYTES : bytes,
                null,
                claimed);
    }

    private boolean claim(MpiContext context, int from, int tag) {
        library.check(
                "Improbe",
                Native.call(improbe, source(from), tag(tag), context.communicator, answer, message, probeStatus));
        return MEMORY.get(JAVA_INT, answer) != 0;
    }

    private long bytes(long status) {
        library.check("Get_elements_x", Native.call(getElements, status, rawByte, answer));
        return MEMORY.get(JAVA_LONG, answer);
    }

    private int source(int rank) {
        return rank == Context.ANY ? abi.anySource : rank;
    }

    private int tag(int tag) {
        return tag == Context.ANY ? abi.anyTag : tag;
    }
}
