package dev.weft.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Kills a rank or the launcher, or presses Ctrl-C, at a random moment from the start of the command on.
 * {@code -Dweft.kills=200} runs the long series, and {@code -Dweft.kills.from} picks its first seed.
 */
class SeededKillsTest {
    private static final List<String> ENGINES = List.of("local", "openmpi", "local", "mpich");

    static IntStream seeds() {
        int first = Integer.getInteger("weft.kills.from", 0);
        return IntStream.range(first, first + Integer.getInteger("weft.kills", 4));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void leavesNoHangProcessOrFile(int seed, @TempDir Path folder) throws Exception {
        SplittableRandom random = new SplittableRandom(seed);
        String engine = ENGINES.get(seed % ENGINES.size());
        try (VictimJob job = new VictimJob(folder, VictimJob.withOwnSharedMemory(folder), engine, "work")) {
            // Half of the kills come while the job starts.
            if (random.nextBoolean()) {
                job.running();
            }
            Thread.sleep(random.nextInt(50, engine.equals("local") ? 600 : 1200));
            int victim = random.nextInt(4);
            List<ProcessHandle> ranks = job.remember().ranks();
            if (victim < ranks.size()) {
                ranks.get(victim).destroyForcibly();
            } else if (victim == 3) {
                VictimJob.signal("INT", -job.launcher.pid());
            } else {
                VictimJob.signal("KILL", job.launcher.pid());
            }
            assertThat(job.endsWithin(VictimJob.PROMPTLY).status()).isNotZero();
        }
    }
}
