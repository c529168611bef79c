package dev.weft.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.Weft;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

@SuppressWarnings({"LockNotBeforeTry", "WaitNotInLoop"}) // an exception ends the whole job
class LockTest {
    @Test
    void everyWaiterGetsItsTurnWhileOthersKeepAsking() {
        Weft.local(3).threads(2).run(cluster -> {
            SharedLongs served = cluster.longs(6);
            Lock lock = cluster.lock();
            cluster.parallel(team -> {
                for (boolean all = false; !all; ) {
                    lock.lock();
                    lock.lock();
                    served.set(team.id(), served.get(team.id()) + 1);
                    lock.unlock();
                    all = LongStream.range(0, 6).allMatch(thread -> served.get(thread) >= 20);
                    lock.unlock();
                }
            });
            assertThat(cluster.reduce(0, 6, Double.MAX_VALUE, Math::min, served::get))
                    .isGreaterThanOrEqualTo(20);
        });
    }

    /** A thread's second turn in a row passes the gate, and the protocol hears of it only when another thread asks. */
    @Test
    void aLockTakenThroughItsGateExcludesAndPublishes() {
        Weft.local(3).threads(2).run(cluster -> {
            SharedLongs last = cluster.longs(1);
            Lock lock = cluster.lock();
            cluster.parallel(team -> {
                for (int holder = 0; holder < team.size(); holder++) {
                    boolean mine = holder == team.id();
                    if (mine) {
                        lock.lock();
                        lock.unlock();
                        lock.lock();
                    }
                    team.barrier();
                    assertThat(!mine && lock.tryLock()).isFalse();
                    team.barrier();
                    if (mine) {
                        last.set(0, holder + 1);
                    } else {
                        lock.lock();
                        assertThat(last.get(0)).isEqualTo(holder + 1);
                    }
                    lock.unlock();
                    team.barrier();
                }
            });
        });
    }

    @Test
    void tryLockFailsOnlyWhileTheLockIsHeld() {
        Weft.local(3).threads(2).run(cluster -> {
            Lock lock = cluster.lock();
            cluster.parallel(team -> {
                for (int holder = 0; holder < team.size(); holder++) {
                    boolean mine = holder == team.id();
                    assertThat(!mine || lock.tryLock()).isTrue();
                    team.barrier();
                    assertThat(!mine && (lock.tryLock() || lock.tryLock(1, TimeUnit.MILLISECONDS)))
                            .isFalse();
                    team.barrier();
                    if (mine) {
                        lock.unlock();
                    }
                    team.barrier();
                }
            });
        });
    }

    @Test
    void conditionsPassTurnsBetweenNodes() {
        Weft.local(3).threads(2).run(cluster -> {
            SharedLongs turn = cluster.longs(1);
            Lock lock = cluster.lock();
            Condition changed = lock.newCondition();
            cluster.parallel(team -> {
                for (int round = 0; round < 10; round++) {
                    lock.lock();
                    while (turn.get(0) % team.size() != team.size() - 1 - team.id()) {
                        changed.await();
                    }
                    turn.set(0, turn.get(0) + 1);
                    changed.signalAll();
                    lock.unlock();
                }
            });
            assertThat(turn.get(0)).isEqualTo(60);
            lock.lock();
            assertThat(changed.await(1, TimeUnit.MILLISECONDS)).isFalse();
            lock.unlock();
        });
    }
}
