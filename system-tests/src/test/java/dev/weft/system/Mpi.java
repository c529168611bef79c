package dev.weft.system;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;

/** The MPI libraries that the tests run under. */
enum Mpi {
    OPEN_MPI_4,
    OPEN_MPI_5,
    MPICH_4,
    MPICH_5,
    STANDARD_ABI;

    String mpiexec() {
        return switch (this) {
            case OPEN_MPI_4 -> Needs.program("mpiexec.openmpi");
            case MPICH_4 -> Needs.program("mpiexec.mpich");
            case OPEN_MPI_5 -> Needs.peer("openmpi5/bin/mpiexec").toString();
            case MPICH_5, STANDARD_ABI -> Needs.peer("mpich5/bin/mpiexec").toString();
        };
    }

    /** The start of a command that sets this library's environment. */
    List<String> environment() {
        String library = switch (this) {
            case OPEN_MPI_4 -> "libmpi.so.40";
            case MPICH_4 -> "libmpich.so.12";
            case OPEN_MPI_5 -> Needs.peer("openmpi5/lib/libmpi.so.40").toString();
            case MPICH_5 -> Needs.peer("mpich5/lib/libmpi.so.12").toString();
            case STANDARD_ABI -> Needs.peer("mpich5/lib/libmpi_abi.so.1").toString();
        };
        return List.of("env", "WEFT_MPI_LIBRARY=" + library);
    }

    /** This library's own launcher, as a user would call it, with more ranks than cores allowed. */
    List<Object> launch() {
        boolean open = this == OPEN_MPI_4 || this == OPEN_MPI_5;
        return List.of(
                environment(),
                mpiexec(),
                open ? List.of("--allow-run-as-root", "--oversubscribe", "--bind-to", "none") : List.of());
    }

    /** Arguments of the weft command that run a main class of these tests. */
    static List<Object> program(Class<?> main) {
        String classPath = Stream.of(main, Assertions.class)
                .map(type ->
                        type.getProtectionDomain().getCodeSource().getLocation().getPath())
                .collect(Collectors.joining(":"));
        return List.of("-cp", classPath, main.getName());
    }
}
