package dev.weft.system.contract;

import static dev.weft.system.contract.Contract.LARGE;
import static dev.weft.system.contract.Contract.next;
import static dev.weft.system.contract.Contract.pattern;
import static dev.weft.system.contract.Contract.previous;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.engine.Collective;
import dev.weft.message.Communicator;
import dev.weft.message.Op;
import dev.weft.message.Request;
import dev.weft.message.Span;
import dev.weft.message.Status;
import dev.weft.message.algorithm.Algorithm;
import dev.weft.message.algorithm.Protocol;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

final class CollectiveCases {
    private CollectiveCases() {}

    static void everyCollectiveGivesTheSerialResult(Communicator ranks) {
        for (Collective kind : Collective.values()) {
            for (int count : new int[] {0, 3, LARGE / 4}) {
                new CollectiveCheck(kind, count, count % 2 + 1, true, true).run(ranks);
                new CollectiveCheck(kind, count, 0, false, true).run(ranks);
            }
            if (kind.reduces()) {
                new CollectiveCheck(kind, 5, 1, true, false).run(ranks);
            }
        }
    }

    static void everyAlgorithmAndProtocolRuns(Communicator ranks) {
        for (Collective kind : Collective.values()) {
            Algorithm.of(kind)
                    .forEach(algorithm -> new CollectiveCheck(kind, 700, 1, true, true).run(ranks.with(algorithm)));
        }
        Protocol.all()
                .forEach(protocol ->
                        new CollectiveCheck(Collective.ALLTOALL, LARGE / 4, 0, true, true).run(ranks.with(protocol)));
    }

    static void noRankLeavesABarrierBeforeAllHaveEntered(Communicator ranks) {
        for (Algorithm algorithm : Algorithm.of(Collective.BARRIER)) {
            Communicator named = ranks.with(algorithm);
            named.barrier();
            if (ranks.rank() == 1) {
                ranks.recv(Span.EMPTY, 0, 0);
                ranks.recv(Span.EMPTY, 2, 0);
                named.ibarrier().await();
            } else {
                Request barrier = named.ibarrier();
                IntStream.range(0, 20).forEach(_ -> assertThat(barrier.test()).isFalse());
                ranks.send(Span.EMPTY, 1, 0);
                barrier.await();
            }
        }
    }

    static void predefinedOperationsAgreeWithJava(Communicator ranks) {
        int[][] inputs = {{3, 0, -2, 0}, {5, 0, 7, 1}, {-6, 0, 1, 0}};
        Map<Op, int[]> results = new LinkedHashMap<>();
        results.put(Op.SUM, new int[] {2, 0, 6, 1});
        results.put(Op.PROD, new int[] {-90, 0, -14, 0});
        results.put(Op.MIN, new int[] {-6, 0, -2, 0});
        results.put(Op.MAX, new int[] {5, 0, 7, 1});
        results.forEach((op, expected) -> {
            double[] doubles =
                    Arrays.stream(inputs[ranks.rank()]).asDoubleStream().toArray();
            ranks.allreduce(Span.of(doubles), op);
            assertThat(Arrays.stream(doubles).mapToInt(value -> (int) value).toArray())
                    .as("%s", op)
                    .isEqualTo(expected);
        });
        results.put(Op.LAND, new int[] {1, 0, 1, 0});
        results.put(Op.LOR, new int[] {1, 0, 1, 1});
        results.put(Op.LXOR, new int[] {1, 0, 1, 1});
        results.put(Op.BAND, new int[] {0, 0, 0, 0});
        results.put(Op.BOR, new int[] {3 | 5 | -6, 0, -2 | 7 | 1, 1});
        results.put(Op.BXOR, new int[] {3 ^ 5 ^ -6, 0, -2 ^ 7 ^ 1, 1});
        results.put(Op.ofLongs(true, (a, b) -> Math.abs(a) + Math.abs(b)), new int[] {14, 0, 10, 1});
        results.forEach((op, expected) -> {
            int[] ints = inputs[ranks.rank()].clone();
            ranks.allreduce(Span.of(ints), op);
            assertThat(ints).as("%s", op).isEqualTo(expected);
        });
    }

    static void floatsAddUpUnderEveryAlgorithm(Communicator ranks) {
        for (Algorithm algorithm : Algorithm.of(Collective.ALLREDUCE)) {
            float[] values = new float[3 * LARGE];
            Arrays.fill(values, ranks.rank() + 0.5f);
            ranks.with(algorithm).allreduce(Span.of(values, 1, values.length - 1), Op.SUM);
            assertThat(values[0]).isEqualTo(ranks.rank() + 0.5f);
            assertThat(IntStream.range(1, values.length).filter(i -> values[i] != 4.5f))
                    .isEmpty();
        }
    }

    static void narrowTypesReduce(Communicator ranks) {
        byte[] bytes = {(byte) (ranks.rank() - 1)};
        short[] shorts = {(short) (1000 * ranks.rank())};
        char[] chars = {(char) (30_000 * ranks.rank())};
        float[] floats = {ranks.rank() + 0.5f};
        boolean[] flags = {ranks.rank() == 1, false};
        ranks.allreduce(Span.of(bytes), Op.MIN);
        ranks.allreduce(Span.of(shorts), Op.SUM);
        ranks.allreduce(Span.of(chars), Op.MAX);
        ranks.allreduce(Span.of(floats), Op.SUM);
        ranks.allreduce(Span.of(flags), Op.LOR);
        assertThat(List.<Object>of(bytes[0], shorts[0], chars[0], floats[0], flags[0], flags[1]))
                .containsExactly((byte) -1, (short) 3000, (char) 60_000, 4.5f, true, false);
    }

    static void locationsGoToTheLowestIndex(Communicator ranks) {
        double[] least = {ranks.rank() == 0 ? 4 : -1, ranks.rank()};
        int[] greatest = {ranks.rank() % 2, 10 + ranks.rank()};
        ranks.allreduce(Span.of(least), Op.MINLOC);
        ranks.allreduce(Span.of(greatest), Op.MAXLOC);
        assertThat(least).containsExactly(-1, 1);
        assertThat(greatest).containsExactly(1, 11);
    }

    static void namedSumsGiveEveryRankTheSameBits(Communicator ranks) {
        for (Algorithm algorithm : Algorithm.of(Collective.ALLREDUCE)) {
            Set<Integer> hashes = new HashSet<>();
            for (int run = 0; run < 2; run++) {
                double[] values = new SplittableRandom(ranks.rank())
                        .doubles(5000, -30, 30)
                        .map(Math::sinh)
                        .toArray();
                ranks.with(algorithm).allreduce(Span.of(values), Op.SUM);
                hashes.addAll(ranks.allgatherObject(Arrays.hashCode(values), Integer.class));
            }
            assertThat(hashes).hasSize(1);
        }
    }

    static void collectivesTakeSegmentsSlicesAndStrides(Communicator ranks) {
        for (int count : new int[] {2, LARGE}) {
            try (Arena arena = Arena.ofConfined()) {
                long[] sums = Arrays.stream(pattern(1, count))
                        .map(middle -> 3 * middle)
                        .toArray();
                MemorySegment segment = arena.allocateFrom(JAVA_LONG, pattern(ranks.rank(), count));
                ranks.allreduce(Span.of(segment, JAVA_LONG), Op.SUM);
                assertThat(segment.toArray(JAVA_LONG)).isEqualTo(sums);
                long[] sliced = pattern(ranks.rank(), count);
                ranks.allreduce(Span.of(sliced, 1, count - 1), Op.SUM);
                long[] strided = pattern(ranks.rank(), count);
                ranks.iallreduce(Span.of(strided).strided(count / 2, 1, 2), Op.SUM)
                        .await();
                long[] own = pattern(ranks.rank(), count);
                assertThat(sliced)
                        .isEqualTo(IntStream.range(0, count)
                                .mapToLong(i -> i > 0 ? sums[i] : own[i])
                                .toArray());
                assertThat(strided)
                        .isEqualTo(IntStream.range(0, count)
                                .mapToLong(i -> i % 2 == 0 ? sums[i] : own[i])
                                .toArray());
            }
        }
    }

    static void nonblockingCollectivesOverlapEachOtherAndMessages(Communicator ranks) {
        long[] sum = {ranks.rank()};
        long[] shared = pattern(ranks.rank(), LARGE);
        Request first = ranks.iallreduce(Span.of(sum), Op.SUM);
        Request second = ranks.ibcast(Span.of(shared), 2);
        Status between =
                ranks.sendrecv(Span.EMPTY, next(ranks), 2, Span.EMPTY, Communicator.ANY_SOURCE, Communicator.ANY_TAG);
        ranks.barrier();
        Request.awaitAll(second, first);
        assertThat(between).isEqualTo(new Status(previous(ranks), 2, 0));
        assertThat(sum).containsExactly(3);
        assertThat(shared).isEqualTo(pattern(2, LARGE));
    }

    static void aBufferedSendMovesWhileItsSenderIsInACollective(Communicator ranks) {
        long[] data = pattern(ranks.rank(), LARGE);
        if (ranks.rank() == 0) {
            ranks.bsend(Span.of(data), 1, 0);
        } else if (ranks.rank() == 1) {
            ranks.recv(Span.of(data), 0, 0);
            assertThat(data).isEqualTo(pattern(0, LARGE));
        }
        ranks.barrier();
    }

    static void aNamedNonblockingCollectiveMovesWhileItsRankIsInAnother(Communicator ranks) {
        long[] sum = {ranks.rank()};
        Request named = ranks.with(Algorithm.RINGSUM).iallreduce(Span.of(sum), Op.SUM);
        if (ranks.rank() == 0) {
            named.await();
        }
        ranks.barrier();
        named.await();
        assertThat(sum).containsExactly(3);
    }

    static void objectCollectives(Communicator ranks) {
        String mine = "r".repeat(ranks.rank());
        List<String> all = List.of("", "r", "rr");
        assertThat(ranks.bcastObject(ranks.rank() == 2 ? mine : null, String.class, 2))
                .isEqualTo("rr");
        assertThat(ranks.gatherObject(mine, String.class, 1)).isEqualTo(ranks.rank() == 1 ? all : List.of());
        assertThat(ranks.allgatherObject(mine, String.class)).isEqualTo(all);
        assertThat(ranks.scatterObject(ranks.rank() == 0 ? all : null, String.class, 0))
                .isEqualTo(mine);
        assertThat(ranks.alltoallObject(all, String.class)).containsExactly(mine, mine, mine);
        assertThat(ranks.allreduceObject("" + ranks.rank(), String.class, String::concat))
                .isEqualTo("012");
    }
}
