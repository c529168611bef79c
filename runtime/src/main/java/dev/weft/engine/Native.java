package dev.weft.engine;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Collections;
import java.util.Optional;

/** Memory by address, and calls into C. */
@SuppressWarnings("restricted")
public final class Native {
    /** The whole address space. Being one constant, its bounds and scope checks fold away when compiled. */
    public static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    private Native() {}

    /** Linking costs tens of milliseconds, so it waits for the first call. */
    private static final class Linked {
        // On 64-bit Unix an int or a pointer travels as a long does, and a function ignores surplus arguments.
        // One handle therefore serves every function, and every ABI of MPI.
        static final MethodHandle CALL = Linker.nativeLinker()
                .downcallHandle(FunctionDescriptor.of(
                        JAVA_LONG, Collections.nCopies(10, JAVA_LONG).toArray(MemoryLayout[]::new)));
        static final MemorySegment MALLOC = libc("malloc");
        static final MemorySegment FREE = libc("free");
        static final Optional<MemorySegment> TRIM =
                Linker.nativeLinker().defaultLookup().find("malloc_trim");
    }

    public static MemorySegment libc(String name) {
        return Linker.nativeLinker().defaultLookup().findOrThrow(name);
    }

    public static long call(MemorySegment function, long a, long b, long c) {
        return call(function, a, b, c, 0, 0, 0);
    }

    public static long call(MemorySegment function, long a, long b, long c, long d, long e, long f) {
        return call(function, a, b, c, d, e, f, 0, 0, 0, 0);
    }

    /** Calls a function whose arguments and result are all integers or pointers. */
    public static long call(
            MemorySegment function, long a, long b, long c, long d, long e, long f, long g, long h, long i, long j) {
        try {
            return (long) Linked.CALL.invokeExact(function, a, b, c, d, e, f, g, h, i, j);
        } catch (RuntimeException | Error unchecked) {
            throw unchecked;
        } catch (Throwable impossible) {
            throw new AssertionError(impossible);
        }
    }

    /** Uninitialised memory that the JVM's limit on direct memory does not count. */
    public static long allocate(long bytes) {
        long address = call(Linked.MALLOC, Math.max(1, bytes), 0, 0);
        if (address == 0) {
            throw new OutOfMemoryError("cannot allocate " + bytes + " bytes of native memory");
        }
        return address;
    }

    public static void free(long address) {
        call(Linked.FREE, address, 0, 0);
    }

    /** Gives freed memory back to the system. Only glibc needs telling. */
    public static void trim() {
        Linked.TRIM.ifPresent(trim -> call(trim, 0, 0, 0));
    }

    public static void copy(long from, long to, long bytes) {
        MemorySegment.copy(MEMORY, from, MEMORY, to, bytes);
    }
}
