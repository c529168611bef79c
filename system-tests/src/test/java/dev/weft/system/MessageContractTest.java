package dev.weft.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.Weft;
import dev.weft.system.contract.Contract;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The one contract, on each engine and each MPI. */
class MessageContractTest {
    private static final String QUICK_START = "-J-XX:TieredStopAtLevel=1";

    static Stream<Named<Method>> cases() {
        return Contract.cases().stream().map(method -> Named.of(method.getName(), method));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void inOneJvm(Method method) {
        Weft.local(Contract.RANKS).spmd(world -> Contract.run(method, world));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void inProcesses(boolean withoutLinuxCalls) {
        passes(Run.weft(
                "run",
                "-n",
                Contract.RANKS,
                QUICK_START,
                "-J-Dweft.portable=" + withoutLinuxCalls,
                Mpi.program(Contract.class)));
    }

    /** Other languages may share such a job, so collectives are the library's. */
    @ParameterizedTest
    @EnumSource
    void underMpiexec(Mpi mpi) {
        passes(Run.of(mpi.launch(), "-n", Contract.RANKS, Run.WEFT, "run", QUICK_START, Mpi.program(Contract.class)));
    }

    /** Here all ranks are known to be Weft's, and so are the collectives. */
    @ParameterizedTest
    @ValueSource(strings = {"openmpi", "mpich"})
    void onTwoHosts(String mpi, @TempDir Path folder) throws IOException {
        List<Object> hosts = mpi.equals("openmpi")
                ? List.of("--hosts", "10.77.0.1,10.77.0.2")
                : List.of("--hostfile", Files.writeString(folder.resolve("hosts"), "10.77.0.1\n10.77.0.2\n"));
        passes(Run.of(
                Run.twoHosts(),
                "inside",
                Run.WEFT,
                "run",
                "-n",
                Contract.RANKS,
                hosts,
                Run.engine(mpi),
                QUICK_START,
                Mpi.program(Contract.class)));
    }

    private static void passes(Run run) {
        assertThat(run.output().lines())
                .containsSequence(Contract.cases().stream().map(Method::getName).toList());
    }
}
