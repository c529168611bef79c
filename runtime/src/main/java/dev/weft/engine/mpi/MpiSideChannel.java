package dev.weft.engine.mpi;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.weft.engine.Native;
import dev.weft.engine.SideChannel;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Notes on a communicator of their own, whose requests the engine's progress never tests. */
final class MpiSideChannel implements SideChannel {
    private static final long REQUEST_BYTES = 8;

    private final MpiEngine engine;
    private final MpiLibrary library;
    private final long communicator;
    private final long type;
    private final long status = Native.allocate(64);
    private final long inbox = Native.allocate(LONGEST_NOTE);
    /** The addresses of unfinished sends: a request, then the note. */
    private final List<Long> sending = new ArrayList<>();

    MpiSideChannel(MpiEngine engine, long communicator) {
        this.engine = engine;
        this.communicator = communicator;
        library = engine.library;
        type = library.handle(Handle.RAW_BYTE);
    }

    @Override
    public void post(int node, byte[] note) {
        long request = Native.allocate(REQUEST_BYTES + note.length);
        MemorySegment.copy(note, 0, MEMORY, JAVA_BYTE, request + REQUEST_BYTES, note.length);
        engine.exclusively(() -> {
            library.call("Isend", request + REQUEST_BYTES, note.length, type, node, 0, communicator, request);
            return sending.add(request);
        });
    }

    @Override
    public byte @Nullable [] take() {
        int length = engine.exclusively(() -> {
            sending.removeIf(this::freeIfSent);
            // A probe that finds nothing drives the library, so only the next one sees what that brought in.
            for (int probe = 0; probe < 2; probe++) {
                if (hasNote()) {
                    return receive();
                }
            }
            return -1;
        });
        return length < 0 ? null : MEMORY.asSlice(inbox, length).toArray(JAVA_BYTE);
    }

    private boolean freeIfSent(long request) {
        library.call("Test", request, inbox, status);
        boolean sent = MEMORY.get(JAVA_INT, inbox) != 0;
        if (sent) {
            Native.free(request);
        }
        return sent;
    }

    private boolean hasNote() {
        library.call("Iprobe", library.abi().anySource, 0, communicator, inbox, status);
        return MEMORY.get(JAVA_INT, inbox) != 0;
    }

    private int receive() {
        int source = MEMORY.get(JAVA_INT, status + library.abi().statusSource);
        library.call("Recv", inbox, LONGEST_NOTE, type, source, 0, communicator, status);
        return (int) library.ask("Get_count", status, type);
    }
}
