package dev.weft.team;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.Weft;
import dev.weft.memory.SharedInts;
import dev.weft.memory.SharedLongs;
import dev.weft.message.Communicator;
import dev.weft.message.Op;
import dev.weft.message.Span;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoopsTest {
    @ParameterizedTest
    @CsvSource({"1, 1", "1, 3", "2, 1", "3, 2", "11, 1"})
    void everyScheduleRunsEachIndexOnce(int nodes, int threads) {
        Weft.local(nodes).threads(threads).run(cluster -> {
            for (Schedule schedule :
                    List.of(Schedule.STATIC, Schedule.chunked(3), Schedule.dynamic(2), Schedule.guided(1))) {
                for (int count : new int[] {0, 2, 501}) {
                    SharedInts runs = cluster.ints(count);
                    cluster.parallelFor(-5, count - 5, schedule, i -> runs.set(i + 5, runs.get(i + 5) + 1));
                    cluster.parallel(team -> {
                        team.forRange(
                                0,
                                count,
                                schedule.noWait(),
                                (from, to) -> LongStream.range(from, to).forEach(i -> runs.set(i, runs.get(i) + 10)));
                        team.barrier();
                        team.forEachPair(
                                0, count / 3, 0, 3, schedule, (i, j) -> runs.set(3 * i + j, runs.get(3 * i + j) + 100));
                    });
                    for (int i = 0; i < count; i++) {
                        assertThat(runs.get(i)).isEqualTo(count % 3 == 0 ? 111 : 11);
                    }
                }
            }
        });
    }

    @Test
    void orderedPartsRunInOrder() {
        Weft.local(3).threads(2).run(cluster -> {
            SharedLongs next = cluster.longs(1);
            cluster.parallel(team -> team.forEachOrdered(0, 100, 3, i -> () -> {
                assertThat(next.get(0)).isEqualTo(i);
                next.set(0, i + 1);
            }));
            assertThat(next.get(0)).isEqualTo(100);
        });
    }

    @Test
    void sectionsSinglesAndMastersRunOnce() {
        Weft.local(2).threads(2).run(cluster -> {
            SharedLongs runs = cluster.longs(5);
            cluster.parallel(team -> {
                team.sections(() -> runs.getAndAdd(0, 1), () -> runs.getAndAdd(1, 1), () -> runs.getAndAdd(2, 1));
                team.single(() -> runs.getAndAdd(3, 1));
                team.master(() -> runs.getAndAdd(4, 1));
                assertThat(team.singleValue(() -> List.of("from", team.id()))).containsExactly("from", 0);
                team.singleValue(() -> cluster.longs(1)).getAndAdd(0, 1);
            });
            long[] counts = new long[5];
            runs.copyTo(counts, 0);
            assertThat(counts).containsOnly(1);
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 10})
    void reductionsKeepTheOrderOfTheThreads(int nodes) {
        Weft.local(nodes).threads(2).run(cluster -> {
            cluster.parallel(team -> {
                int size = team.size();
                assertThat(team.sum(team.id())).isEqualTo(size * (size - 1) / 2.0);
                assertThat(team.reduceDouble(team.id(), (_, right) -> right)).isEqualTo(size - 1);
                long[] values = {team.id(), 1};
                team.reduce(Span.of(values), Op.ofLongs(false, (left, _) -> left));
                assertThat(values).containsExactly(0, 1);
                double[] many = new double[5000];
                Arrays.fill(many, 0.5);
                team.reduce(Span.of(many), Op.SUM);
                assertThat(many).containsOnly(size / 2.0);
            });
            double first = cluster.sum(1, 5000, i -> 1.0 / i);
            assertThat(cluster.sum(1, 5000, i -> 1.0 / i)).isEqualTo(first);
            assertThat(first).isBetween(Math.log(4999) + 0.5773, Math.log(4999) + 0.5774);
        });
    }

    @Test
    void threadPrivateValuesLastAndNestedRegionsRunOnTheirCaller() {
        Weft.local(2).threads(2).run(cluster -> {
            ThreadPrivate<int[]> visits = cluster.threadPrivate(() -> new int[1]);
            cluster.parallel(team -> visits.get()[0] += team.id());
            cluster.parallel(team -> {
                cluster.parallelFor(0, 10, _ -> visits.get()[0]++);
                assertThat(visits.get()[0]).isEqualTo(team.id() + 10);
                assertThat(cluster.sum(0, 4, i -> i)).isEqualTo(6);
            });
        });
    }

    @Test
    void eachHalfOfAJobCanShareMemoryOfItsOwn() {
        Weft.local(5).spmd(world -> {
            long[] total = {0};
            try (Communicator half = world.split(world.rank() % 2, 0)) {
                Weft.run(half, cluster -> {
                    SharedLongs count = cluster.longs(1);
                    cluster.parallel(_ -> count.getAndAdd(0, 1));
                    total[0] = count.get(0) * count.get(0);
                });
            }
            world.allreduce(Span.of(total), Op.SUM);
            assertThat(total[0]).isEqualTo(9 + 4);
        });
    }

    @Test
    void fortyNodesAgree() {
        Weft.local(40).run(cluster -> {
            SharedLongs array = cluster.longs(40_000);
            cluster.parallelFor(0, 40_000, Schedule.chunked(100), i -> array.set(i, i));
            cluster.parallel(team -> team.critical(() -> array.set(0, array.get(0) + 1)));
            assertThat(cluster.sum(0, 40_000, array::get)).isEqualTo(40 + 39_999 * 20_000.0);
        });
    }

    @ParameterizedTest
    @CsvSource({"2, 1", "1, 2"})
    void aSkippedBarrierIsAnError(int nodes, int threads) {
        assertThatThrownBy(() -> Weft.local(nodes)
                        .threads(threads)
                        .run(cluster -> cluster.parallel(team -> team.master(team::barrier))))
                .hasMessageContaining("disagree about a barrier");
    }
}
