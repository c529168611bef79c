package dev.weft.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code weft run} does for a good program, and what it says of bad input. */
class LauncherTest {
    @TempDir
    Path folder;

    private String talk(String act, Object... options) {
        Run run = Run.of(
                "bash",
                "-c",
                "printf abc | \"$@\"",
                "-",
                Run.WEFT,
                "run",
                "-n",
                3,
                List.of(options),
                VictimJob.program(act, folder));
        assertThat(run.err()).isEmpty();
        return run.output();
    }

    @ParameterizedTest
    @ValueSource(strings = {"local", "openmpi", "mpich"})
    void linesStayWhole(String engine) {
        assertThat(talk("lines", Run.engine(engine))
                        .lines()
                        .collect(Collectors.groupingBy(line -> line, Collectors.counting())))
                .isEqualTo(Map.of(
                        "00000",
                        2000L,
                        "11111",
                        2000L,
                        "22222",
                        2000L,
                        "0".repeat(70_000),
                        20L,
                        "1".repeat(70_000),
                        20L,
                        "2".repeat(70_000),
                        20L));
    }

    @ParameterizedTest
    @ValueSource(strings = {"local", "openmpi", "mpich"})
    void rankZeroGetsTheInput(String engine) {
        assertThat(talk("input", Run.engine(engine)).lines())
                .containsExactlyInAnyOrder("0 read 3", "1 read 0", "2 read 0");
    }

    @Test
    void aHostsMemoryIsDividedAmongItsNodes() throws IOException {
        assertThat((double) heap(1) / heap(2)).isBetween(1.8, 2.2);
    }

    private long heap(int nodes) throws IOException {
        String heaps = Run.weft("run", "-n", nodes, VictimJob.program("heap", Files.createTempDirectory(folder, "job")))
                .output();
        return Long.parseLong(heaps.lines().findFirst().orElseThrow());
    }

    @Test
    void aCompileErrorIsShownOnceAsJavacGivesIt() throws IOException {
        Path source =
                Files.writeString(folder.resolve("Bad.java"), "class Bad {\n  void main() { int x = \"\"; }\n}\n");
        Run run = Run.weft("run", "-n", 2, source);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err())
                .startsWith("weft: Bad.java does not compile:\n")
                .containsOnlyOnce("Bad.java:2: error: incompatible types")
                .hasLineCount(5);
    }

    @ParameterizedTest
    @CsvSource({
        "Missing.java, there is no file Missing.java",
        "-n 2 no.Such, there is no class no.Such",
        "--timeout soon X, --timeout needs a number with a unit",
        "-n 2 --debug 2 X, --debug needs a rank from 0 to 1",
        "--trace /no/folder/t.json X, cannot write /no/folder/t.json"
    })
    void badInputIsNamed(String words, String message) {
        Run run = Run.weft("run", List.of(words.split(" ")));
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).startsWith("weft: " + message).hasLineCount(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"local", "openmpi"})
    void oneRankWaitsForADebugger(String engine) throws Exception {
        try (VictimJob job = new VictimJob(folder, engine, "none", "--debug", "1:0")) {
            BufferedReader out = job.launcher.inputReader(UTF_8);
            String listening = out.readLine();
            assertThat(listening).startsWith("Listening for transport dt_socket");
            byte[] greeting = "JDWP-Handshake".getBytes(UTF_8);
            try (Socket debugger =
                    new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(listening.replaceAll(".*\\D", "")))) {
                debugger.getOutputStream().write(greeting);
                assertThat(debugger.getInputStream().readNBytes(greeting.length))
                        .isEqualTo(greeting);
                assertThat(debugger.getInputStream().read())
                        .as("the event that the JVM has started")
                        .isNotNegative();
                assertThat(folder.resolve("pid-1")).doesNotExist();
            }
            assertThat(Run.finish(job.launcher).status()).isZero();
        }
    }

    @Test
    void ranksOfABareMpiexecUseTheArchivedClassesButMakeNone() {
        assumeTrue(Runtime.getRuntime().maxMemory() < 14e9, "on a host this large, a rank's heap is too big for them");
        List<Object> rank = List.of(Mpi.MPICH_4.launch(), "-n", 1, Run.WEFT, "run", "-J-Xlog:class+load", "--help");
        String archived = "dev.weft.cli.Main source: shared objects file";
        assertThat(Run.of("env", "XDG_CACHE_HOME=" + folder, rank).output()).doesNotContain(archived);
        assertThat(folder).isEmptyDirectory();
        Run.weft("--version").output();
        assertThat(Run.of(rank).output()).contains(archived);
    }
}
