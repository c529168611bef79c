package dev.weft.engine.mpi;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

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

    private final MpiLibrary library;
    private final Abi abi;
    private final Staging staging;
    private final MemorySegment[] sends;
    private final MemorySegment irecv;
    private final MemorySegment getElements;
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
        rawByte = library.handle(Handle.RAW_BYTE);
    }

    /** Starts a transfer, or the receive of a claimed message, and stores its request at an address. */
    void start(Transfer transfer, long communicator, @Nullable Long claimed, long request) {
        long buffer = transfer.memory.isNative() ? transfer.address() : staging.take(transfer.bytes);
        transfer.handle = buffer;
        transfer.stage = 0;
        if (transfer.isSend && !transfer.memory.isNative()) {
            transfer.read(0, buffer, transfer.bytes);
        }
        long count = transfer.bytes >> transfer.type.shift();
        boolean huge = count > Integer.MAX_VALUE;
        long type = huge ? hugeType(transfer.type, count) : library.type(transfer.type);
        count = huge ? 1 : count;
        if (claimed != null) {
            library.writeHandle(message, claimed);
            library.call("Imrecv", buffer, count, type, message, request);
        } else {
            MemorySegment function = transfer.isSend ? sends[transfer.mode.ordinal()] : irecv;
            long result = Native.call(
                    function,
                    buffer,
                    count,
                    type,
                    source(transfer.peer),
                    tag(transfer.tag),
                    communicator,
                    request,
                    0,
                    0,
                    0);
            library.check(transfer.isSend ? "Isend" : "Irecv", result);
        }
        if (huge) {
            library.free("Type_free", type);
        }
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
        receive.stage = 1;
        library.call("Cancel", request);
    }

    void completed(Transfer transfer, long status, int error) {
        boolean truncated = error != 0 && (int) library.ask("Error_class", error) == abi.truncated;
        if (!truncated) {
            library.check(transfer.isSend ? "Isend" : "Irecv", error);
        }
        boolean staged = !transfer.memory.isNative();
        if (!transfer.isSend) {
            transfer.cancelled = transfer.stage == 1 && (int) library.ask("Test_cancelled", status) != 0;
            transfer.source = MEMORY.get(JAVA_INT, status + abi.statusSource);
            transfer.sentTag = MEMORY.get(JAVA_INT, status + abi.statusSource + 4);
            transfer.sentType = null;
            transfer.sentSignature = transfer.signature;
            long bytes = transfer.cancelled ? 0 : bytes(status);
            // Open MPI reports a truncated message's whole length, and MPICH does not.
            transfer.sentBytes = truncated && bytes <= transfer.bytes ? Transfer.UNKNOWN_EXCESS : bytes;
            if (staged && !truncated) {
                transfer.write(0, transfer.handle, bytes);
            }
        }
        if (staged) {
            staging.give(transfer.handle, transfer.bytes);
        }
        transfer.complete();
    }

    @Nullable
    Envelope probe(long communicator, int from, int tag, boolean claim) {
        if (claim) {
            library.call("Improbe", source(from), tag(tag), communicator, answer, message, probeStatus);
        } else {
            library.call("Iprobe", source(from), tag(tag), communicator, answer, probeStatus);
        }
        if (MEMORY.get(JAVA_INT, answer) == 0) {
            return null;
        }
        long at = probeStatus + abi.statusSource;
        Long claimed = claim ? library.readHandle(message) : null;
        return new Envelope(MEMORY.get(JAVA_INT, at), MEMORY.get(JAVA_INT, at + 4), bytes(probeStatus), null, claimed);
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
