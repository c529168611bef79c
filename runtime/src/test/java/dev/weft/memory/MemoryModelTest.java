package dev.weft.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.weft.Weft;
import dev.weft.message.Span;
import dev.weft.team.Cluster;
import dev.weft.team.Schedule;
import dev.weft.team.Team;
import dev.weft.trace.Counter;
import java.io.Serializable;
import java.util.concurrent.locks.Lock;
import java.util.function.BooleanSupplier;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The memory model's promises, on three nodes. Each runs with the home at each node, on one page and on two, under
 * every policy, through elements and through views, with one thread a node and two, and with a warm and a tiny cache.
 */
class MemoryModelTest {
    private static final int ROUNDS = 4;
    private static final int PAGE = 512;

    /** A few variables, and the way to reach them. */
    private record Cells(SharedLongs array, int spacing, boolean views, SharedLongs ballast) {
        long get(int cell) {
            crowdCache();
            if (!views) {
                return array.get(at(cell));
            }
            try (LongView view = array.read(at(cell), 1)) {
                return view.get(0);
            }
        }

        void set(int cell, long value) {
            if (views) {
                try (LongView view = array.write(at(cell), 1)) {
                    view.set(0, value);
                }
            } else {
                array.set(at(cell), value);
            }
            crowdCache();
        }

        long at(int cell) {
            return (long) cell % 2 * spacing + cell;
        }

        private void crowdCache() {
            for (long i = 0; i < ballast.length(); i += 7 * PAGE) {
                assertThat(ballast.get(i)).isZero();
            }
        }
    }

    private interface Litmus extends Serializable {
        /** The role is 0 to 2 for each node's first thread, and higher for the others. */
        void run(Team team, int role, Cells cells, Lock[] locks, long round) throws Exception;
    }

    private static void everywhere(Litmus litmus) {
        for (int threads = 1; threads <= 2; threads++) {
            for (boolean tiny : new boolean[] {false, true}) {
                Weft.local(3).threads(threads).memory(tiny ? 44 << 10 : 1 << 20).run(cluster -> {
                    SharedLongs ballast = cluster.longs(tiny ? 24 * PAGE : 0);
                    for (int variant = 0; variant < 36; variant++) {
                        Layout layout =
                                Layout.of(2 * PAGE).homedOn(variant % 3).policy(Policy.values()[variant / 3 % 3]);
                        try (SharedLongs array = cluster.longs(layout)) {
                            run(cluster, litmus, array, variant / 9 % 2 * PAGE, variant >= 18, ballast);
                        }
                    }
                });
            }
        }
    }

    private static void run(
            Cluster cluster, Litmus litmus, SharedLongs array, int spacing, boolean views, SharedLongs ballast) {
        Lock[] locks = {cluster.lock(), cluster.lock()};
        cluster.parallel(team -> {
            Cells cells = new Cells(array, spacing, views, ballast);
            int role = team.node() + 3 * (team.id() % (team.size() / 3));
            assertThat(cells.get(0) + cells.get(1)).as("a new array").isZero();
            for (long round = 1; round <= ROUNDS; round++) {
                team.barrier();
                litmus.run(team, role, cells, locks, round);
            }
        });
    }

    private static void spin(Team team, BooleanSupplier until) {
        do {
            team.flush();
        } while (!until.getAsBoolean());
        team.flush();
    }

    private static long locked(Lock lock, LongUnaryOperator action) {
        lock.lock();
        try {
            return action.applyAsLong(0);
        } finally {
            lock.unlock();
        }
    }

    private static void awaitUnder(Lock lock, Cells cells, int flag, long round) {
        while (locked(lock, _ -> cells.get(flag)) != round) {
            Thread.yield();
        }
    }

    private static void setUnder(Lock lock, Cells cells, int flag, long round) {
        locked(lock, _ -> {
            cells.set(flag, round);
            return 0;
        });
    }

    @Test
    void aFlagImpliesItsDataThroughFlushAndAtomic() {
        everywhere((team, role, cells, _, round) -> {
            if (role == 0) {
                cells.set(0, round);
                team.flush();
                cells.set(1, round);
                team.flush();
                cells.set(2, round);
                cells.array().atomicSet(cells.at(3), round);
            } else if (role % 2 == 1) {
                spin(team, () -> cells.get(1) == round);
                assertThat(cells.get(0)).isEqualTo(round);
            } else {
                while (cells.array().atomicGet(cells.at(3)) != round) {
                    Thread.yield();
                }
                assertThat(cells.get(2)).isEqualTo(round);
            }
        });
    }

    @Test
    void twoThreadsThatWriteFlushAndReadCannotBothMiss() {
        everywhere((team, role, cells, _, round) -> {
            boolean missed = false;
            if (role < 2) {
                cells.set(role, round);
                team.flush();
                missed = cells.get(1 - role) != round;
            } else {
                team.flush();
            }
            assertThat(team.sum(missed ? 1 : 0)).isLessThan(2);
        });
    }

    @Test
    void readersAgreeOnTheOrderOfAtomicWrites() {
        everywhere((team, role, cells, _, round) -> {
            SharedLongs array = cells.array();
            if (role == 0 || role == team.size() - 1) {
                array.atomicSet(cells.at(role == 0 ? 0 : 1), round);
            }
            int first = role % 2;
            boolean sawOnlyFirst =
                    array.atomicGet(cells.at(first)) == round && array.atomicGet(cells.at(1 - first)) != round;
            assertThat(team.reduceLong(sawOnlyFirst ? 1 << first : 0, (a, b) -> a | b))
                    .isNotEqualTo(3);
        });
    }

    @Test
    void causalityPassesThroughThreeNodesAndTwoLocks() {
        everywhere((_, role, cells, locks, round) -> {
            if (role == 0) {
                cells.set(0, round);
                setUnder(locks[0], cells, 1, round);
            } else if (role == 1) {
                awaitUnder(locks[0], cells, 1, round);
                setUnder(locks[1], cells, 3, round);
            } else {
                awaitUnder(locks[1], cells, 3, round);
                assertThat(cells.get(0)).isEqualTo(round);
            }
        });
    }

    @Test
    void readsNeverGoBackwardsAndOwnWritesSurviveRefreshes() {
        everywhere((team, role, cells, _, round) -> {
            long latest = 0;
            for (long step = 4 * round; step < 4 * round + 4; step++) {
                cells.set(role, step);
                if (step % 2 == 0) {
                    team.flush();
                } else {
                    cells.array().drop(0, 2 * PAGE);
                }
                long seen = cells.get(0);
                if (seen < latest || cells.get(role) != step) {
                    fail("read %d after %d, and its own %d as %d", seen, latest, step, cells.get(role));
                }
                latest = seen;
            }
        });
    }

    @Test
    void unreleasedWritesSurviveAcquiresAndOtherThreadsDiffs() {
        everywhere((team, role, cells, locks, round) -> {
            cells.set(2 + role, -1);
            locked(locks[0], _ -> {
                cells.set(0, cells.get(0) + 1);
                return 0;
            });
            cells.set(2 + role, round % 2); // every other round, back to what it was
            team.barrier();
            assertThat(cells.get(0)).isEqualTo(round * team.size());
            for (int other = 0; other < team.size(); other++) {
                assertThat(cells.get(2 + other)).isEqualTo(round % 2);
            }
        });
    }

    @Test
    void addsAreExactAndACompareAndSetHasOneWinner() {
        everywhere((team, role, cells, _, round) -> {
            team.single(() -> cells.set(0, 100 * round));
            if (role == 1) {
                cells.set(2, round);
                cells.array().getAndAdd(cells.at(2), 5);
                assertThat(cells.get(2)).isEqualTo(round + 5);
            }
            cells.array().getAndAdd(cells.at(0), 1);
            boolean won = cells.array().compareAndSet(cells.at(1), round - 1, round);
            assertThat(team.sum(won ? 1 : 0)).isEqualTo(1);
            assertThat(cells.get(0)).isEqualTo(100 * round + team.size());
            assertThat(cells.get(2)).isEqualTo(round + 5);
        });
    }

    @Test
    void criticalSectionsLoopsAndThreadMessagesPublish() {
        everywhere((team, _, cells, _, round) -> {
            team.critical(() -> cells.set(0, cells.get(0) + 1));
            team.forEach(2, 8, cell -> cells.set((int) cell, round));
            assertThat(cells.get(0)).isEqualTo(round * team.size());
            assertThat(cells.get(2) + cells.get(7)).isEqualTo(2 * round);
            if (team.id() > 0) {
                team.recv(Span.EMPTY, team.id() - 1, 0);
            }
            assertThat(cells.get(1)).isEqualTo((round - 1) * team.size() + team.id());
            cells.set(1, cells.get(1) + 1);
            if (team.id() < team.size() - 1) {
                team.send(Span.EMPTY, team.id() + 1, 0);
            }
        });
    }

    @ParameterizedTest
    @EnumSource(Policy.class)
    void alternateBytesAndSignedZerosSurviveForkAndJoin(Policy policy) {
        Weft.local(3).threads(2).run(cluster -> {
            SharedBytes bytes = cluster.bytes(Layout.of(10_000).policy(policy));
            SharedDoubles zeros = cluster.doubles(Layout.of(2000).policy(policy).roundRobin());
            bytes.fill(0, bytes.length(), (byte) 1);
            cluster.parallelFor(0, bytes.length(), Schedule.chunked(1), i -> bytes.set(i, (byte) (bytes.get(i) + i)));
            cluster.parallelFor(0, zeros.length(), Schedule.chunked(1), i -> zeros.set(i, -0.0));
            for (int i = 0; i < bytes.length(); i++) {
                assertThat(bytes.get(i)).isEqualTo((byte) (1 + i));
                assertThat(1 / zeros.get(i % 2000)).isNegative();
            }
        });
    }

    @Test
    void racingWritersNeverTearAnElementAndAllCopiesConverge() {
        Weft.local(3).threads(2).run(cluster -> {
            SharedLongs array = cluster.longs(Layout.of(PAGE).policy(Policy.UPDATE));
            cluster.parallel(team -> {
                for (int round = 0; round < 300; round++) {
                    long seen = array.get(round % 7);
                    assertThat(seen).isEqualTo((seen & 0xff) * 0x0101010101010101L);
                    array.fill(0, 7, (round * 6L + team.id()) % 256 * 0x0101010101010101L);
                    team.flush();
                }
                team.barrier();
                assertThat(team.reduceLong(array.get(3), Math::min))
                        .isEqualTo(team.reduceLong(array.get(3), Math::max));
            });
        });
    }

    @Test
    void aConsumerSendsNothingWhileItSpinsOnFlush() {
        Weft.local(2).run(cluster -> {
            SharedLongs flag = cluster.longs(1);
            cluster.parallel(team -> {
                long before = sent(cluster);
                team.barrier();
                team.master(() -> {
                    Thread.sleep(50);
                    flag.set(0, 1);
                });
                spin(team, () -> flag.get(0) == 1);
                team.barrier();
                // Beside the fetch and the acknowledgement: two arrivals, and the counters' own question and answer.
                assertThat(team.id() == 0 ? 0 : sent(cluster) - before).isLessThanOrEqualTo(2 + 6);
            });
        });
    }

    private static long sent(Cluster cluster) {
        return cluster.stats().get(1).total().get(Counter.MESSAGES_SENT);
    }

    /** The home rewrites all but one element for each other thread, so it soon sends the page whole. */
    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void aPageThatIsSentWholeKeepsOtherWritersElements(int nodes) {
        Weft.local(nodes).threads(2).run(cluster -> {
            SharedLongs page = cluster.longs(Layout.of(512).homedOn(0));
            cluster.parallel(team -> {
                for (int round = 1; round <= 300; round++) {
                    if (team.id() == 0) {
                        page.fill(team.size(), 512 - team.size(), round);
                    }
                    page.set(team.id(), round);
                    if ((round + team.id()) % 3 == 0) {
                        team.flush();
                    }
                    team.barrier();
                    long[] seen = new long[512];
                    page.copyTo(seen, 0);
                    assertThat(seen).containsOnly(round);
                    team.barrier();
                }
            });
        });
    }
}
