package dev.weft.memory;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.Weft;
import dev.weft.message.Request;
import dev.weft.team.Schedule;
import dev.weft.trace.Counter;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class SharedArrayTest {
    @Test
    void bulkOperationsCrossPagesHomesAndTypes() {
        Weft.local(3).memory(1 << 20).run(cluster -> {
            int length = 150_000;
            SharedDoubles doubles = cluster.doubles(Layout.of(length).pageBytes(64 << 10));
            SharedInts ints = cluster.ints(Layout.of(length).roundRobin());
            SharedFloats floats = cluster.floats(3000);
            double[] source = new SplittableRandom(1).doubles(length - 10).toArray();
            doubles.copyFrom(source, 7);
            cluster.parallelForRange(3, length, (from, to) -> ints.fill(from, to - from, -2));
            floats.copyFrom(new float[] {9, 1, 2, 9}, 1, 2, 1023);
            assertThat(floats.getAndAdd(1024, 0.5f)).isEqualTo(2);
            double[] back = new double[source.length];
            doubles.prefetch(0, 20_000);
            doubles.copyTo(back, 7);
            assertThat(back).isEqualTo(source);
            assertThat(cluster.sum(0, length, ints::get)).isEqualTo(-2.0 * (length - 3));
            assertThat(cluster.sum(0, 3000, floats::get)).isEqualTo(3.5);
            assertThat(ints.compareAndSet(5, -2, 4)).isTrue();
            assertThat(List.of(ints.home(0), ints.home(1024), doubles.home(length - 1)))
                    .containsExactly(0, 1, 2);
        });
    }

    @Test
    void shapesHaveRowViews() {
        Weft.local(2).run(cluster -> {
            SharedLongs cube = cluster.longs(Layout.of(3, 5, 700));
            cluster.parallel(team -> team.forEachPair(
                    0, 3, 0, 5, Schedule.STATIC, (i, j) -> cube.writeRow(i, j).set(699, 10 * i + j)));
            assertThat(cube.get(cube.index(2, 4, 699))).isEqualTo(24);
            assertThat(cube.readRow(1, 3).get(699)).isEqualTo(13);
            assertThatThrownBy(() -> cube.index(1, 5, 0)).hasMessageContaining("5");
            assertThatThrownBy(() -> cube.readRow(1)).hasMessageContaining("2 dimensions");
        });
    }

    @Test
    void indicesMayExceedAnInt() {
        Weft.local(2).memory(4L << 30).run(cluster -> {
            SharedBytes huge = cluster.bytes(5L << 30);
            huge.set(huge.length() - 1, (byte) 7);
            assertThat(cluster.sum(huge.length() - 4, huge.length(), huge::get)).isEqualTo(7);
        });
    }

    @Test
    void anArrayMayBeLargerThanAnyCache() {
        Weft.local(4).threads(2).memory(1 << 20).run(cluster -> {
            SharedLongs array = cluster.longs(3 << 17);
            long length = array.length();
            cluster.parallelFor(0, length, i -> array.set(length - 1 - i, i));
            cluster.parallel(_ -> {
                for (long i = 0; i < length; i += 97) {
                    assertThat(array.get(i)).isEqualTo(length - 1 - i);
                }
            });
            assertThat(cluster.stats()).allMatch(node -> node.total().get(Counter.EVICTIONS) > 0);
        });
    }

    @Test
    void aSteadyStencilFetchesNothing() {
        Weft.local(3).run(cluster -> {
            SharedDoubles[] grids = {cluster.doubles(Layout.of(12, 512)), cluster.doubles(Layout.of(12, 512))};
            long[] fetches = new long[2];
            for (int pass = 0; pass < 2; pass++) {
                cluster.parallel(team -> {
                    for (int step = 0; step < 10; step++) {
                        int now = step % 2;
                        team.forEach(
                                0,
                                12,
                                row -> grids[1 - now]
                                        .writeRow(row)
                                        .set(
                                                0,
                                                1
                                                        + grids[now]
                                                                .readRow((row + 1) % 12)
                                                                .get(0)));
                    }
                });
                fetches[pass] = cluster.stats().stream()
                        .mapToLong(node -> node.total().get(Counter.FETCHES))
                        .sum();
            }
            assertThat(fetches[1]).isPositive().isEqualTo(fetches[0]);
            assertThat(grids[0].get(0)).isEqualTo(20);
        });
    }

    @Test
    void messagesGoFromAndIntoViews() {
        Weft.local(2).run(cluster -> {
            SharedDoubles from = cluster.doubles(Layout.of(50_000).homedOn(1));
            SharedDoubles into = cluster.doubles(Layout.of(50_000).homedOn(0));
            from.fill(0, 50_000, 2);
            cluster.parallel(team -> {
                Request request = team.node() == 0
                        ? team.world().isend(from.read(0, 50_000).span(), 1, 0)
                        : team.world().irecv(into.write(0, 50_000).span(), 0, 0);
                team.barrier();
                from.drop(0, 50_000);
                into.drop(0, 50_000);
                request.await();
            });
            assertThat(cluster.sum(0, 50_000, into::get)).isEqualTo(100_000);
        });
    }

    @Test
    void misuseThrowsWithTheValuesConcerned() {
        Weft.local(2).memory(1 << 20).run(cluster -> {
            SharedDoubles array = cluster.doubles(Layout.of(10).named("plate"));
            assertThatThrownBy(() -> array.get(10))
                    .isInstanceOf(IndexOutOfBoundsException.class)
                    .hasMessageContaining("10");
            assertThatThrownBy(() -> array.read(8, 3)).isInstanceOf(IndexOutOfBoundsException.class);
            assertThatThrownBy(() -> array.read(0, 3).set(0, 1)).hasMessageContaining("for reading");
            assertThatThrownBy(() -> array.write(0, 3).get(3)).hasMessageContaining("index 3");
            assertThatThrownBy(() -> cluster.doubles(1 << 20)).hasMessageContaining("1048576 doubles is too large");
            assertThatThrownBy(() -> cluster.doubles(Long.MAX_VALUE)).hasMessageContaining("too large");
            assertThatThrownBy(() -> cluster.doubles(Layout.of(1).homedOn(2))).hasMessageContaining("no node 2");
            assertThatThrownBy(() -> cluster.lock().unlock()).isInstanceOf(IllegalMonitorStateException.class);
            assertThatThrownBy(() ->
                            CompletableFuture.runAsync(() -> array.read(0, 1)).join())
                    .hasMessageContaining("not one of the team's");
            DoubleView view = array.write(0, 10);
            MemorySegment segment = view.segment();
            cluster.parallel(_ -> {});
            assertThatThrownBy(() -> view.set(0, 1)).hasMessageContaining("view of plate has ended");
            assertThatThrownBy(() -> segment.get(JAVA_DOUBLE, 0)).isInstanceOf(IllegalStateException.class);
            array.close();
            assertThatThrownBy(() -> array.set(0, 1)).hasMessageContaining("plate is closed");
        });
    }

    @Test
    void closingGivesTheAllowanceBack() {
        Weft.local(2).threads(2).memory(1 << 20).run(cluster -> {
            for (int round = 0; round < 20; round++) {
                try (SharedLongs array = cluster.longs(200_000)) {
                    assertThat(cluster.sum(0, 200_000, i -> array.get(199_999 - i)))
                            .isZero();
                    array.fill(0, 200_000, 1);
                }
            }
        });
    }
}
