package dev.weft.memory.coherence;

import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class RandomProgramsTest {
    @Test
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void raceFreeProgramsSeeWhatASequentialRunSees() {
        long first = Long.getLong("weft.test.firstSeed", 0);
        for (long seed = first; seed < first + Long.getLong("weft.test.programs", 2000); seed++) {
            try {
                new RandomProgram(seed).run();
            } catch (AssertionError | RuntimeException failure) {
                throw new AssertionError("seed " + seed + ": " + failure, failure);
            }
        }
    }
}
