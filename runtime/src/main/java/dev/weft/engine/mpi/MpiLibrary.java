package dev.weft.engine.mpi;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.weft.engine.ElementType;
import dev.weft.engine.Native;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** A loaded MPI library: its functions, its handles and its errors. */
public final class MpiLibrary {
    /** The environment variable that names a library's file, for one that the system's loader does not find. */
    public static final String OVERRIDE = "WEFT_MPI_LIBRARY";

    // UCX and PSM would take over SIGSEGV as they load, and the JVM needs it for null checks and safepoints.
    private static final Map<String, String> KEEP_OFF_SIGNALS =
            Map.of("UCX_ERROR_SIGNALS", "", "UCX_DEBUG_SIGNO", "0", "IPATH_NO_BACKTRACE", "1", "HFI_NO_BACKTRACE", "1");
    static final int MOST_ARGUMENTS = 10;

    private static final int LAZY_AND_GLOBAL = 0x101;
    private static final int LONGEST_TEXT = 8192;

    private final String file;
    private final SymbolLookup symbols;
    private final Abi abi;
    private final Map<String, MemorySegment> functions = new ConcurrentHashMap<>();
    private final long[] types;

    private MpiLibrary(String file, SymbolLookup symbols) {
        this.file = file;
        this.symbols = symbols;
        abi = detectAbi(symbols);
        types = Arrays.stream(ElementType.values())
                .mapToLong(type -> Handle.valueOf(type.name()).in(abi, symbols))
                .toArray();
    }

    /** Loads the library that {@link #OVERRIDE} names, or else the first candidate that exists. */
    @SuppressWarnings("restricted")
    public static MpiLibrary load(List<String> candidates) {
        String named = System.getenv(OVERRIDE);
        List<String> files = named == null ? candidates : List.of(named);
        try (Arena arena = Arena.ofConfined()) {
            KEEP_OFF_SIGNALS.forEach((name, value) -> Native.call(
                    Native.libc("setenv"),
                    arena.allocateFrom(name).address(),
                    arena.allocateFrom(value).address(),
                    1));
            for (String file : files) {
                // Open MPI's plugins look for the library's symbols in the global scope.
                if (Native.call(Native.libc("dlopen"), arena.allocateFrom(file).address(), LAZY_AND_GLOBAL, 0) != 0) {
                    SymbolLookup symbols = SymbolLookup.libraryLookup(file, Arena.global());
                    if (symbols.find("MPI_Init_thread").isPresent()) {
                        return new MpiLibrary(file, symbols);
                    }
                }
            }
        }
        throw new MpiException("found no MPI library; tried " + String.join(", ", files)
                + ". Install one (Debian: openmpi-bin or mpich), or set " + OVERRIDE + " to its file.");
    }

    private static Abi detectAbi(SymbolLookup symbols) {
        // MPICH 5's classic library exports this function too, and answers -1.
        Optional<MemorySegment> version = symbols.find("MPI_Abi_get_version");
        if (version.isPresent()) {
            try (Arena arena = Arena.ofConfined()) {
                MemorySegment answer = arena.allocate(JAVA_INT, 2);
                Native.call(version.get(), answer.address(), answer.address() + 4, 0);
                if (answer.get(JAVA_INT, 0) > 0) {
                    return Abi.STANDARD;
                }
            }
        }
        return symbols.find("ompi_mpi_comm_self").isPresent() ? Abi.OPEN_MPI : Abi.MPICH;
    }

    public String file() {
        return file;
    }

    public Abi abi() {
        return abi;
    }

    /** Such as "Open MPI 4.1.4" or "MPICH 4.0.2". */
    public String version() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment text = arena.allocate(LONGEST_TEXT);
            ask("Get_library_version", text.address());
            return text.getString(0)
                    .split("[,\n]", 2)[0]
                    .replaceFirst("\\s+(Version:\\s+|v(?=\\d))", " ")
                    .strip();
        }
    }

    /** The address of one of the library's variables, or 0 if it has none of that name. */
    long symbol(String name) {
        return symbols.find(name).orElse(MemorySegment.NULL).address();
    }

    long handle(Handle handle) {
        return handle.in(abi, symbols);
    }

    long type(ElementType type) {
        return types[type.ordinal()];
    }

    long readHandle(long address) {
        return abi.handleBytes == 4 ? MEMORY.get(JAVA_INT, address) : MEMORY.get(JAVA_LONG, address);
    }

    void writeHandle(long address, long handle) {
        if (abi.handleBytes == 4) {
            MEMORY.set(JAVA_INT, address, (int) handle);
        } else {
            MEMORY.set(JAVA_LONG, address, handle);
        }
    }

    MemorySegment function(String name) {
        MemorySegment known = functions.get(name);
        return known != null ? known : functions.computeIfAbsent(name, key -> symbols.findOrThrow("MPI_" + key));
    }

    /** Calls MPI_name. Given all its arguments in one array, it allocates nothing. */
    void call(String name, long... arguments) {
        long[] a = arguments.length == MOST_ARGUMENTS ? arguments : Arrays.copyOf(arguments, MOST_ARGUMENTS);
        check(name, Native.call(function(name), a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9]));
    }

    /** Calls a function whose last argument points to a handle or an int, and returns that. */
    long ask(String name, long... arguments) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment answer = arena.allocate(JAVA_LONG);
            long[] all = Arrays.copyOf(arguments, arguments.length + 1);
            all[arguments.length] = answer.address();
            call(name, all);
            return answer.get(JAVA_LONG, 0);
        }
    }

    void free(String name, long handle) {
        try (Arena arena = Arena.ofConfined()) {
            call(name, arena.allocateFrom(JAVA_LONG, handle).address());
        }
    }

    void check(String name, long result) {
        if ((int) result != 0) {
            try (Arena arena = Arena.ofConfined()) {
                MemorySegment text = arena.allocate(LONGEST_TEXT);
                Native.call(
                        function("Error_string"),
                        result,
                        text.address(),
                        arena.allocate(JAVA_INT).address());
                throw new MpiException("MPI_" + name + " failed: " + text.getString(0));
            }
        }
    }
}
