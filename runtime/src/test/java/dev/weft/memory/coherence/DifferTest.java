package dev.weft.memory.coherence;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DifferTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 2, 3})
    void runsHoldExactlyTheChangedElements(int shift) {
        SplittableRandom random = new SplittableRandom(shift);
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment block = arena.allocate(Runs.BLOCK_BYTES, 8);
            MemorySegment twin = arena.allocate(Runs.BLOCK_BYTES, 8);
            MemorySegment target = arena.allocate(Runs.BLOCK_BYTES, 8);
            long runs = arena.allocate(Runs.MOST_BYTES, 8).address();
            for (double density : new double[] {0, 0.001, 0.1, 0.5, 0.9, 0.999, 1}) {
                byte[] expected = new byte[Runs.BLOCK_BYTES];
                random.nextBytes(expected);
                twin.copyFrom(MemorySegment.ofArray(expected));
                block.copyFrom(twin);
                random.nextBytes(expected);
                target.copyFrom(MemorySegment.ofArray(expected));
                for (int at = 0; at < Runs.BLOCK_BYTES; at += 1 << shift) {
                    if (random.nextDouble() < density) {
                        int changed = at + random.nextInt(1 << shift);
                        block.set(
                                JAVA_BYTE, changed, (byte) (block.get(JAVA_BYTE, changed) ^ (1 << random.nextInt(8))));
                        MemorySegment.copy(block, JAVA_BYTE, at, expected, at, 1 << shift);
                    }
                }
                Runs.apply(
                        runs,
                        new Differ().encode(block.address(), twin.address(), shift, runs),
                        shift,
                        target.address());
                assertThat(target.toArray(JAVA_BYTE)).isEqualTo(expected);
            }
        }
    }
}
