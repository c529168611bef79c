package dev.weft.system;

import static dev.weft.system.VictimJob.PROMPTLY;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each fault ends the whole job in time, says why once, lets the ranks save their work, and leaves nothing. */
class FaultsTest {
    private static final Duration DEADLOCK = PROMPTLY.plusSeconds(3);

    @TempDir
    Path folder;

    private Run failure(String engine, String act, Duration limit, Object... options) throws Exception {
        try (VictimJob job = new VictimJob(folder, engine, act, options)) {
            return failed(job.running(), limit, 0, 1);
        }
    }

    private static Run failed(VictimJob job, Duration limit, int... savers) throws Exception {
        Run run = job.endsWithin(limit);
        assertThat(run.status()).as(run.err()).isEqualTo(1);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).startsWith("weft: ");
        for (int rank : savers) {
            assertThat(run.err()).contains("saved rank " + rank + "\n");
        }
        return run;
    }

    @ParameterizedTest
    @ValueSource(strings = {"local", "openmpi", "mpich"})
    void anExceptionLeadsWithItsNodeAndLine(String engine) throws Exception {
        assertThat(failure(engine, "throw", PROMPTLY).err())
                .containsPattern(
                        "^weft: node 1 failed at Victim.java:\\d+: java.lang.IllegalStateException: broken on purpose\n\tat ")
                .containsOnlyOnce("weft: ")
                .doesNotContain("RankMain");
    }

    @Test
    void ofManyCausesOneIsShown() throws Exception {
        assertThat(failure("local", "throw-all", PROMPTLY).err()).containsOnlyOnce("broken on every rank");
    }

    @Test
    void anExceptionOnAThreadOfTheProgram() throws Exception {
        assertThat(failure("local", "throw-on-thread", PROMPTLY).err())
                .containsPattern("node 1 failed at Victim.java:\\d+: java.util.NoSuchElement");
    }

    @ParameterizedTest
    @ValueSource(strings = {"local", "openmpi"})
    void systemExit(String engine) throws Exception {
        assertThat(failure(engine, "exit", PROMPTLY).err())
                .containsPattern("^weft: node 1 called System.exit at Victim.java:\\d+");
    }

    @Test
    void aFullHeap() throws Exception {
        assertThat(failure("local", "hoard-in-body", PROMPTLY, "-J-Xmx32m").err())
                .contains("node 1 failed at ", "OutOfMemoryError", "-J-Xmx");
    }

    @Test
    void aHeapThatStaysFullHasAReserveForHooks() throws Exception {
        assertThat(failure("local", "hoard", PROMPTLY, "-J-Xmx32m").err())
                .contains("node 1 failed", "OutOfMemoryError", "-J-Xmx");
    }

    /** The survivor spaces are kept empty: what they hold would move into the room that the reserve leaves. */
    @Test
    void otherThreadsDoNotTakeTheReserve() throws Exception {
        assertThat(failure("local", "hoard-on-threads", PROMPTLY, "-J-Xmx32m", "-J-XX:+AlwaysTenure")
                        .err())
                .contains("node 1 failed", "OutOfMemoryError", "-J-Xmx");
    }

    @Test
    void aHeapWithNoRoomAtAllIsStillNamed() throws Exception {
        try (VictimJob job = new VictimJob(folder, "local", "hoard-regardless", "-J-Xmx32m").running()) {
            assertThat(failed(job, DEADLOCK, 0).err()).contains("node 1 failed", "OutOfMemoryError", "-J-Xmx");
        }
    }

    @Test
    void anExceptionWhoseStackCannotBeReadIsStillNamed() throws Exception {
        assertThat(failure("local", "throw-without-stack", PROMPTLY).err())
                .contains("node 1 failed", "broken on purpose");
    }

    @Test
    void aProgramMayRecoverFromAFullHeap() throws Exception {
        try (VictimJob job = new VictimJob(folder, "local", "hoard-and-recover", "-J-Xmx32m").running()) {
            assertThat(job.endsWithin(DEADLOCK)).isEqualTo(new Run(0, "", ""));
        }
    }

    @Test
    void aJobInOneJvmIsStillWatchedAfterAFullHeap() {
        Run run = Run.weft("run", "-n", 1, "-J-Xmx32m", VictimJob.program("hoard-in-local-job", folder));
        assertThat(run.status()).as(run.err()).isEqualTo(1);
        assertThat(run.err()).contains("timed out after 2 s").doesNotContain("OutOfMemoryError");
    }

    @Test
    void aHookThatHangsIsCutOff() throws Exception {
        assertThat(failure("local", "stubborn", PROMPTLY).err()).contains("an abort hook has not finished within 1 s");
    }

    @ParameterizedTest
    @ValueSource(strings = {"local", "openmpi", "mpich"})
    void aKilledRank(String engine) throws Exception {
        try (VictimJob job = new VictimJob(folder, engine, "sleep").running()) {
            VictimJob.signal("KILL", job.rankPid(1));
            assertThat(failed(job, PROMPTLY, 0).err()).startsWith("weft: node 1 was killed by signal 9");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"local", "openmpi", "mpich"})
    void controlC(String engine) throws Exception {
        try (VictimJob job = new VictimJob(folder, engine, "work").running()) {
            VictimJob.signal("INT", -job.launcher.pid());
            assertThat(failed(job, PROMPTLY, 0, 1).err())
                    .startsWith("weft: interrupted\n")
                    .containsOnlyOnce("weft: ");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"local", "openmpi"})
    void aKilledLauncher(String engine) throws Exception {
        try (VictimJob job = new VictimJob(folder, engine, "work").running()) {
            VictimJob.signal("KILL", job.launcher.pid());
            job.endsWithin(PROMPTLY);
            assertThat(job.hasSaved(0) && job.hasSaved(1)).isTrue();
        }
    }

    /** MPICH's own segment has a name for only milliseconds, so these stand in for it. */
    @Test
    void onlyTheSegmentThatAFailedJobLeftIsRemoved() throws Exception {
        try (VictimJob job = new VictimJob(folder, VictimJob.withOwnSharedMemory(folder), "mpich", "work").running()) {
            Path left = Files.createFile(folder.resolve("tmp/mpich_shar_tmpLeft"));
            Path older = Files.createFile(left.resolveSibling("mpich_shar_tmpOlder"));
            Files.setLastModifiedTime(older, FileTime.fromMillis(0));
            Path inUse = left.resolveSibling("mpich_shar_tmpInUse");
            Path mapped = left.resolveSibling("mpich_shm_Mapped");
            try (var _ = Files.newOutputStream(inUse);
                    Arena mapping = Arena.ofConfined()) {
                try (FileChannel file = FileChannel.open(Files.createFile(mapped), READ, WRITE)) {
                    file.map(FileChannel.MapMode.READ_WRITE, 0, 1, mapping);
                }
                VictimJob.signal("KILL", job.rankPid(1));
                assertThat(job.launcher.waitFor(DEADLOCK)).isTrue();
            }
            assertThat(List.of(left, older, inUse, mapped))
                    .filteredOn(Files::exists)
                    .containsExactly(older, inUse, mapped);
        }
    }

    @Test
    void aClosedOutputPipe() throws Exception {
        List<String> intoHead = List.of("bash", "-o", "pipefail", "-c", "\"$@\" | head -n 1 >/dev/null", "-");
        try (VictimJob job = new VictimJob(folder, intoHead, "local", "chatter").running()) {
            assertThat(failed(job, PROMPTLY, 0, 1).err()).startsWith("weft: standard output was closed");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"local", "mpich"})
    void aDeadlockSaysWhoWaitsForWhom(String engine) throws Exception {
        assertThat(failure(engine, "deadlock", DEADLOCK).err())
                .containsOnlyOnce("weft: deadlock")
                .containsPattern(
                        "node 0 \\(main\\) at Victim.java:\\d+ is waiting for a receive from rank 1 with tag 7")
                .containsPattern(
                        "node 1 \\(main\\) at Victim.java:\\d+ is waiting for a receive from rank 0 with tag 7");
    }

    @ParameterizedTest
    @ValueSource(strings = {"local", "openmpi"})
    void aRankThatFinishesEarly(String engine) throws Exception {
        try (VictimJob job = new VictimJob(folder, engine, "finish-before-barrier").running()) {
            assertThat(failed(job, DEADLOCK, 0).err())
                    .containsPattern("Victim.java:\\d+")
                    .containsPattern("finish");
        }
    }

    @Test
    void aRankThatNeverJoins() {
        Run run = Run.weft("run", "-n", 2, VictimJob.program("absent", folder));
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("node 1 has finished");
    }

    @Test
    void aDeadlockInSharedMemoryUnderABareMpiexec() {
        Run run = Run.onTwoHosts("openmpi", "run", "-t", 2, VictimJob.program("deadlock-in-cluster", folder));
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).containsOnlyOnce("weft: deadlock").contains("a receive from rank 1 with tag 7");
    }

    @Test
    void aRankThatReadsIsNoDeadlock() throws Exception {
        Path pipe = folder.resolve("pipe");
        Run.of("mkfifo", pipe).output();
        try (VictimJob job = new VictimJob(folder, "local", "read", "-J-Dpipe=" + pipe).running()) {
            assertThat(job.launcher.waitFor(Duration.ofMillis(2500))).isFalse();
            Files.writeString(pipe, "go");
            assertThat(job.endsWithin(DEADLOCK)).isEqualTo(new Run(0, "", ""));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"local", "openmpi"})
    void aTimeoutShowsEveryThread(String engine) throws Exception {
        long seconds = PROMPTLY.toSeconds() + (engine.equals("local") ? 0 : 3);
        assertThat(failure(engine, "sleep", PROMPTLY.plusSeconds(seconds), "--timeout", seconds)
                        .err())
                .startsWith("weft: the job timed out after " + seconds + " s")
                .containsPattern("node 0 \\(main\\) at Victim.java:\\d+ is waiting for a receive from rank 1")
                .containsPattern("node 1 \\(main\\) at Victim.java:\\d+ is sleeping in java.lang.Thread.sleep");
    }

    @Test
    void aSilentHostIsNamed() throws Exception {
        try (VictimJob job = new VictimJob(
                        folder,
                        List.of(Needs.program("env"), Run.twoHosts(), "inside"),
                        "openmpi",
                        "sleep",
                        "--hosts",
                        "10.77.0.1,10.77.0.2",
                        "--silence",
                        "1s")
                .running()) {
            Thread.sleep(PROMPTLY.dividedBy(4)); // until node 0 has heard the host's name
            VictimJob.signal("STOP", job.rankPid(1));
            assertThat(failed(job, DEADLOCK, 0).err())
                    .startsWith("weft: the host host2 (node 1) has been silent for 1 s");
        }
    }

    @Test
    void aKilledJobLeavesItsTrace() throws Exception {
        Path trace = folder.resolve("trace.json");
        try (VictimJob job = new VictimJob(folder, "local", "sleep", "--trace", trace).running()) {
            VictimJob.signal("KILL", job.rankPid(1));
            failed(job, PROMPTLY, 0);
        }
        assertThat(trace)
                .content()
                .contains("\"node 1\"", "\"cat\":\"failure\"")
                .endsWith("]}\n");
        assertThat(folder.resolve("trace.json.parts")).doesNotExist();
    }
}
