package dev.weft.system;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.Weft;
import dev.weft.engine.Collective;
import dev.weft.message.Communicator;
import dev.weft.message.Op;
import dev.weft.message.Span;
import dev.weft.message.algorithm.Algorithm;
import dev.weft.message.algorithm.Protocol;
import dev.weft.system.contract.CollectiveCheck;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every algorithm under every protocol against a serial result, with seeded roots, counts and operations. */
class AlgorithmPropertiesTest {
    private static final long SEED = Long.getLong("weft.seed", 20_08);

    /** Draws for each algorithm and protocol. */
    private static final int DRAWS = Integer.getInteger("weft.draws", 1);

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9})
    void everyProtocol(int size) {
        Weft.local(size).spmd(world -> {
            SplittableRandom random = new SplittableRandom(SEED + size);
            for (int draw = 0; draw < DRAWS; draw++) {
                for (Protocol protocol : Protocol.all()) {
                    // Past 8192 pairs of longs, a send waits for its receive.
                    everyAlgorithm(
                            world.with(protocol),
                            random,
                            () -> random.nextInt(40) == 0
                                    ? 8200 + random.nextInt(9000)
                                    : random.nextInt(1 << random.nextInt(9)));
                }
            }
        });
    }

    /** A repeated call takes shortcuts: one word goes without buffers, and long sums add on arrival, in slices. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9})
    void repeatedSumsOfDoubles(int size) {
        Weft.local(size).spmd(world -> {
            for (int count : new int[] {1, 7, 3001, 70_001}) {
                for (int round = 0; round < 3; round++) {
                    int start = round;
                    double[] values = IntStream.range(0, count)
                            .mapToDouble(i -> (world.rank() + 1.0) * (i + start + 1))
                            .toArray();
                    double[] sums = IntStream.range(0, count)
                            .mapToDouble(i -> size * (size + 1) / 2.0 * (i + start + 1))
                            .toArray();
                    // One rank's segment must meet the others' arrays.
                    world.allreduce(
                            world.rank() == 1 && round == 2
                                    ? Span.of(MemorySegment.ofArray(values), JAVA_DOUBLE)
                                    : Span.of(values),
                            Op.SUM);
                    long[] most = {-1, world.rank() - round};
                    world.allreduce(Span.of(most, 1, 1), Op.MAX);
                    world.barrier();
                    assertThat(Arrays.mismatch(values, sums)).isEqualTo(-1);
                    assertThat(most).containsExactly(-1, size - 1 - round);
                }
            }
        });
    }

    @Test
    void sixtyFourRanks() {
        Weft.local(64).spmd(world -> {
            SplittableRandom random = new SplittableRandom(SEED);
            everyAlgorithm(world, random, () -> 1 + random.nextInt(6));
        });
    }

    private static void everyAlgorithm(Communicator ranks, SplittableRandom random, IntSupplier counts) {
        for (Collective kind : Collective.values()) {
            for (Algorithm algorithm : Algorithm.of(kind)) {
                boolean commutative = algorithm == Algorithm.RINGSUM || random.nextBoolean();
                new CollectiveCheck(
                                kind,
                                counts.getAsInt(),
                                random.nextInt(ranks.size()),
                                random.nextBoolean(),
                                commutative)
                        .run(ranks.with(algorithm));
            }
        }
    }
}
