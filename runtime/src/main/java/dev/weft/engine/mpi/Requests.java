package dev.weft.engine.mpi;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.util.Objects.requireNonNull;

import dev.weft.engine.Native;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The library's unfinished requests, tested all at once. Used under the engine's mutex. */
final class Requests {
    /** What happens when a request completes, given the address of its status and its error code. */
    interface Completion {
        void completed(Object owner, long status, int error);
    }

    private final MpiLibrary library;
    private final Abi abi;
    private final MemorySegment testsome;
    private final Completion completion;
    private @Nullable Object[] owners = new Object[0];
    private long requests;
    private long indices;
    private long statuses;
    private final long completedCount = Native.allocate(4);
    private int count;

    Requests(MpiLibrary library, Completion completion) {
        this.library = library;
        this.completion = completion;
        abi = library.abi();
        testsome = library.function("Testsome");
    }

    /** Where the next call should store its request. */
    long nextSlot() {
        if (count == owners.length) {
            owners = Arrays.copyOf(owners, Math.max(16, 2 * count));
            long grown = Native.allocate((long) owners.length * (8 + 8 + abi.statusBytes));
            Native.copy(requests, grown, (long) count * abi.handleBytes);
            Native.free(requests);
            requests = grown;
            indices = requests + 8L * owners.length;
            statuses = indices + 8L * owners.length;
        }
        return slot(count);
    }

    /** Keeps the request that is in {@link #nextSlot}. */
    void add(Object owner) {
        owners[count++] = owner;
    }

    /** The address of an owner's request, or 0 if it has completed. */
    long find(Object owner) {
        for (int i = 0; i < count; i++) {
            if (owners[i] == owner) {
                return slot(i);
            }
        }
        return 0;
    }

    List<Object> owners() {
        return Arrays.stream(owners).filter(Objects::nonNull).toList();
    }

    boolean test() {
        if (count == 0) {
            return false;
        }
        MEMORY.set(JAVA_INT, completedCount, 0);
        int result = (int) Native.call(testsome, count, requests, completedCount, indices, statuses, 0);
        int completed = MEMORY.get(JAVA_INT, completedCount);
        if (completed <= 0) {
            library.check("Testsome", result);
            return false;
        }
        for (int i = 0; i < completed; i++) {
            int index = MEMORY.get(JAVA_INT, indices + 4L * i);
            long status = statuses + (long) i * abi.statusBytes;
            Object owner = requireNonNull(owners[index]);
            owners[index] = null;
            completion.completed(owner, status, result == 0 ? 0 : MEMORY.get(JAVA_INT, status + abi.statusSource + 8));
        }
        compact();
        return true;
    }

    private void compact() {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            Object owner = owners[i];
            if (owner != null) {
                owners[i] = null;
                owners[kept] = owner;
                library.writeHandle(slot(kept++), library.readHandle(slot(i)));
            }
        }
        count = kept;
    }

    private long slot(int index) {
        return requests + (long) index * abi.handleBytes;
    }
}
