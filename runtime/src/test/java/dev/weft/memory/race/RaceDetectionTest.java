package dev.weft.memory.race;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.Weft;
import dev.weft.memory.Layout;
import dev.weft.memory.SharedBytes;
import dev.weft.memory.SharedDoubles;
import dev.weft.memory.SharedInts;
import dev.weft.memory.SharedLongs;
import dev.weft.team.ClusterBody;
import dev.weft.team.Schedule;
import java.util.concurrent.locks.Lock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@SuppressWarnings("LockNotBeforeTry") // an exception ends the whole job
class RaceDetectionTest {
    private static int nextLine() {
        return new Throwable().getStackTrace()[1].getLineNumber() + 1;
    }

    private static void check(int nodes, int threads, ClusterBody body) {
        Weft.local(nodes).threads(threads).check().run(body);
    }

    @ParameterizedTest
    @CsvSource({"2, 1", "1, 2"})
    void aRaceNamesTheArrayTheIndexAndBothLines(int nodes, int threads) {
        int line = nextLine() + 4;
        ClusterBody racy = cluster -> {
            SharedDoubles plate = cluster.doubles(Layout.of(2000).named("plate"));
            cluster.parallel(team -> {
                if (team.id() == 0) {
                    plate.set(1234, 1);
                } else {
                    plate.read(1000, 500).get(234);
                }
            });
        };
        assertThatThrownBy(() -> check(nodes, threads, racy))
                .hasMessageContainingAll(
                        "data race on plate[1234]",
                        "wrote it at RaceDetectionTest.java:" + line,
                        "read it at RaceDetectionTest.java:" + (line + 2));
    }

    @Test
    void twoLocksDoNotOrderAndBulkCopiesCount() {
        assertThatThrownBy(() -> check(2, 1, cluster -> {
                    SharedInts data = cluster.ints(5000);
                    Lock[] locks = {cluster.lock(), cluster.lock()};
                    cluster.parallel(team -> {
                        locks[team.id()].lock();
                        data.copyFrom(new int[3000], 2000L * team.id());
                        locks[team.id()].unlock();
                    });
                }))
                .hasMessageContaining("data race on ints#1[2000]");
    }

    @Test
    void aLoopWithoutItsBarrierRaces() {
        assertThatThrownBy(() -> check(2, 2, cluster -> {
                    SharedLongs data = cluster.longs(100);
                    cluster.parallel(team -> {
                        team.forEach(0, 100, Schedule.STATIC.noWait(), i -> data.set(i, i));
                        team.forEach(0, 100, i -> data.get(99 - i));
                    });
                }))
                .hasMessageContaining("data race");
    }

    @Test
    void falseSharingAndEveryKindOfSynchronisationPass() {
        check(2, 2, cluster -> {
            SharedBytes bytes = cluster.bytes(64);
            SharedLongs cells = cluster.longs(8);
            cells.set(0, 1);
            cluster.parallelFor(0, 64, Schedule.chunked(1), i -> bytes.set(i, (byte) cells.get(0)));
            cluster.parallel(team -> {
                team.critical(() -> cells.set(0, cells.get(0) + bytes.get(63)));
                team.forEachOrdered(0, 9, 1, _ -> () -> cells.set(1, cells.get(1) + 1));
                team.master(() -> {
                    cells.set(2, 7);
                    team.flush();
                    cells.set(3, 1);
                });
                do {
                    team.flush();
                } while (cells.get(3) == 0);
                team.flush();
                assertThat(cells.get(2)).isEqualTo(7);
                while (cells.atomicGet(4) != team.id()) {
                    Thread.yield();
                }
                cells.set(5, cells.get(5) + 1);
                team.spawn(_ -> cells.get(5)).join();
                cells.getAndAdd(4, 1);
            });
            assertThat(cluster.submit(() -> cells.get(0) + cells.get(1) + cells.get(5))
                            .get())
                    .isEqualTo(5 + 9 + 4);
            cells.set(0, 0);
        });
    }
}
