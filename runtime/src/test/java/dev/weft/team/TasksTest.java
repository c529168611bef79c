package dev.weft.team;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.Weft;
import dev.weft.memory.Layout;
import dev.weft.memory.Policy;
import dev.weft.memory.SharedLongs;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TasksTest {
    private static long fibonacci(Tasks tasks, int n) {
        if (n < 2) {
            return n;
        }
        Task<Long> smaller = tasks.spawn(inner -> fibonacci(inner, n - 2));
        return fibonacci(tasks, n - 1) + smaller.join();
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "3, 2", "9, 1"})
    void tasksSpawnTasks(int nodes, int threads) {
        Weft.local(nodes)
                .threads(threads)
                .run(cluster ->
                        cluster.parallel(team -> assertThat(fibonacci(team, 15)).isEqualTo(610)));
    }

    @Test
    void threadsAtABarrierStealTasksThatSeeEarlierWritesAndPublishTheirOwn() {
        Weft.local(3).run(cluster -> {
            SharedLongs data = cluster.longs(Layout.of(2000).policy(Policy.UPDATE));
            SharedLongs started = cluster.longs(1);
            cluster.parallel(team -> {
                for (long round = 1; round <= 30; round++) {
                    long now = round;
                    team.single(() -> {
                        data.fill(0, 2000, now);
                        for (int part = 0; part < 3; part++) {
                            int at = 700 * part;
                            team.spawn(_ -> {
                                // No task ends before all three run, so each is on a node of its own.
                                started.getAndAdd(0, 1);
                                while (started.atomicGet(0) < 3 * now) {
                                    Thread.yield();
                                }
                                data.set(at, data.get(at) + data.get(1999));
                                return at;
                            });
                        }
                    });
                    assertThat(data.get(0) + data.get(700) + data.get(1400)).isEqualTo(6 * now);
                    team.barrier();
                }
            });
        });
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "3, 2"})
    void submittedTasksGiveValuesWritesAndFailures(int nodes, int threads) {
        Weft.local(nodes).threads(threads).run(cluster -> {
            SharedLongs squares = cluster.longs(50);
            List<Future<String>> futures = new ArrayList<>();
            for (int i = 0; i < 50; i++) {
                int index = i;
                futures.add(cluster.submit(() -> {
                    squares.set(index, (long) index * index);
                    return "task " + index;
                }));
            }
            assertThat(futures.get(7).get(30, TimeUnit.SECONDS)).isEqualTo("task 7");
            assertThat(squares.get(7)).isEqualTo(49);
            assertThat(cluster.sum(0, 50, squares::get)).isEqualTo(49 * 50 * 99 / 6);
            Future<Integer> failing = cluster.submit(() -> Integer.parseInt("x"));
            assertThatThrownBy(failing::get)
                    .isInstanceOf(ExecutionException.class)
                    .hasCauseInstanceOf(NumberFormatException.class);
        });
    }

    @Test
    void aFailureThatNobodyAsksForEndsTheJob() {
        assertThatThrownBy(() -> Weft.local(2)
                        .run(cluster -> assertThat(cluster.submit(() -> Integer.parseInt("x")))
                                .isNotNull()))
                .hasCauseInstanceOf(NumberFormatException.class);
    }
}
