package dev.weft.catalogue;

import static dev.weft.catalogue.Mistake.withMemory;

import dev.weft.memory.DoubleView;
import dev.weft.memory.Layout;
import dev.weft.memory.SharedDoubles;
import dev.weft.memory.SharedInts;
import dev.weft.memory.SharedLongs;
import dev.weft.team.IndexBody;
import dev.weft.team.IndexValue;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.stream.Stream;

/** Mistakes with shared memory, on two nodes of two threads. */
final class MemoryMistakes {
    private static final int[] HISTOGRAM = new int[4];
    private static int visits;

    private MemoryMistakes() {}

    @SuppressWarnings("LockNotBeforeTry") // a failure ends the job, with its locks
    static List<Mistake> synchronisation() {
        return List.of(
                withMemory(
                        "some threads skip a barrier",
                        "disagree about a barrier",
                        (cluster, wrong) -> cluster.parallel(team -> {
                            if (team.id() != 1 || !wrong) {
                                team.barrier(); // here
                            }
                        })),
                withMemory(
                        "one node skips a loop",
                        "disagree about a barrier.*the end of a loop",
                        (cluster, wrong) -> cluster.parallel(team -> {
                            if (team.node() == 0 || !wrong) {
                                team.forEach(0, 8, _ -> {}); // here
                            }
                        })),
                withMemory("locks are taken in opposite orders", "deadlock.*lock.*same order", (cluster, wrong) -> {
                    Lock[] locks = {cluster.lock(), cluster.lock()};
                    cluster.parallel(team -> {
                        boolean takes = team.id() % 2 == 0;
                        int first = wrong ? team.node() : 0;
                        if (takes) {
                            locks[first].lock();
                        }
                        if (wrong) {
                            team.barrier(); // makes the unlucky order certain
                        }
                        if (takes) {
                            locks[1 - first].lock(); // here
                            locks[1 - first].unlock();
                            locks[first].unlock();
                        }
                    });
                }),
                withMemory(
                        "a barrier is inside a critical section",
                        "deadlock.*barrier",
                        (cluster, wrong) -> cluster.parallel(team -> {
                            team.critical(() -> {
                                if (wrong) {
                                    team.barrier(); // here
                                }
                            });
                            team.barrier();
                        })),
                withMemory("a signal comes before its wait", "deadlock.*condition", (cluster, wrong) -> {
                    Lock lock = cluster.lock();
                    Condition filled = lock.newCondition();
                    SharedInts ready = cluster.ints(1);
                    lock.lock();
                    ready.set(0, 1);
                    filled.signalAll();
                    lock.unlock();
                    cluster.parallel(_ -> {
                        lock.lock();
                        while (wrong || ready.get(0) == 0) {
                            filled.await(); // here
                        }
                        lock.unlock();
                    });
                }),
                withMemory(
                        "a lock is unlocked by another thread",
                        "cannot unlock .* which it does not hold",
                        (cluster, wrong) -> {
                            Lock lock = cluster.lock();
                            lock.lock();
                            cluster.parallel(team -> {
                                if (team.id() == (wrong ? 2 : 0)) {
                                    lock.unlock(); // here
                                }
                            });
                        }));
    }

    static List<Mistake> lambdas() {
        return List.of(
                withMemory("a lambda changes a captured array", "double\\[\\].*changes it", (cluster, wrong) -> {
                    double[] own = new double[8];
                    SharedDoubles shared = cluster.doubles(8);
                    IndexBody body = wrong ? i -> own[(int) i] = 1 : i -> shared.set(i, 1); // here
                    cluster.parallelFor(0, 8, body); // here
                }),
                withMemory("a lambda adds to a captured counter", "AtomicLong.*changes it", (cluster, wrong) -> {
                    AtomicLong own = new AtomicLong();
                    SharedLongs shared = cluster.longs(1);
                    IndexBody body = wrong ? i -> own.addAndGet(2 * i) : i -> shared.getAndAdd(0, 2 * i); // here
                    cluster.parallelFor(0, 8, body); // here
                }),
                withMemory(
                        "a lambda captures what cannot travel",
                        "SplittableRandom is not Serializable",
                        (cluster, wrong) -> {
                            SplittableRandom random = new SplittableRandom(1);
                            IndexValue term = wrong
                                    ? _ -> random.nextDouble()
                                    : i -> new SplittableRandom(i).nextDouble(); // here
                            cluster.sum(0, 8, term); // here
                        }),
                withMemory("a lambda writes a static field", "visits.*own static fields", (cluster, wrong) -> {
                    IndexValue term = wrong ? _ -> ++visits : _ -> 1; // here
                    cluster.sum(0, 8, term); // here
                }),
                withMemory("a lambda changes a final static array", "HISTOGRAM", (cluster, wrong) -> {
                    SharedInts shared = cluster.ints(4);
                    IndexBody body = wrong ? i -> HISTOGRAM[(int) i]++ : i -> shared.getAndAdd(i, 1); // here
                    cluster.parallelFor(0, 4, body); // here
                }));
    }

    static List<Mistake> views() {
        return List.of(
                withMemory("a view is used after a barrier", "view of .* has ended", (cluster, wrong) -> {
                    SharedDoubles values = cluster.doubles(4);
                    cluster.parallel(team -> {
                        DoubleView before = values.write(team.id(), 1);
                        team.barrier();
                        DoubleView view = wrong ? before : values.write(team.id(), 1);
                        view.set(0, 1); // here
                    });
                }),
                withMemory("a view for reading is written", "is for reading", (cluster, wrong) -> {
                    SharedDoubles values = cluster.doubles(4);
                    DoubleView view = wrong ? values.read(0, 4) : values.write(0, 4);
                    view.set(0, 1); // here
                }),
                withMemory("a view is indexed as its array is", "index 6 is outside a view of 2", (cluster, wrong) -> {
                    DoubleView view = cluster.doubles(8).write(6, 2);
                    view.set(wrong ? 6 : 0, 1); // here
                }),
                withMemory("an array is used after it was closed", "is closed", (cluster, wrong) -> {
                    SharedDoubles values = cluster.doubles(4);
                    if (wrong) {
                        values.close();
                    }
                    values.set(0, 1); // here
                }),
                withMemory(
                        "a thread of the program's own touches an array",
                        "is not one of the team's",
                        (cluster, wrong) -> {
                            SharedDoubles values = cluster.doubles(4);
                            Runnable read = () -> values.read(0, 4).close(); // here
                            if (wrong) {
                                Thread.ofPlatform().start(read).join();
                            } else {
                                read.run();
                            }
                        }));
    }

    static List<Mistake> races() {
        return Stream.of(
                        withMemory("threads add to one element", "data race on total\\[0\\]", (cluster, wrong) -> {
                            SharedDoubles total = cluster.doubles(Layout.of(1).named("total"));
                            cluster.parallelFor(0, 8, i -> {
                                if (wrong) {
                                    total.set(0, total.get(0) + 1); // here
                                } else {
                                    total.getAndAdd(0, 1);
                                }
                            });
                        }),
                        withMemory(
                                "a barrier is missing between writing and reading",
                                "data race on cells\\[\\d\\]",
                                (cluster, wrong) -> {
                                    SharedInts cells = cluster.ints(Layout.of(4).named("cells"));
                                    cluster.parallel(team -> {
                                        cells.set(team.id(), 1); // here
                                        if (!wrong) {
                                            team.barrier();
                                        }
                                        cells.get((team.id() + 1) % 4); // here
                                    });
                                }),
                        withMemory("a stencil is applied in place", "data race on row\\[\\d+\\]", (cluster, wrong) -> {
                            SharedDoubles row = cluster.doubles(Layout.of(66).named("row"));
                            SharedDoubles next = wrong ? row : cluster.doubles(66);
                            cluster.parallelFor(1, 65, i -> {
                                DoubleView around = row.read(i - 1, 3); // here
                                double mean = (around.get(0) + around.get(2)) / 2; // here
                                next.set(i, mean + 1); // here
                            });
                        }),
                        withMemory(
                                "two threads of one node write one element",
                                "data race on best\\[0\\]",
                                (cluster, wrong) -> {
                                    SharedInts best = cluster.ints(Layout.of(4).named("best"));
                                    cluster.parallel(team -> {
                                        if (team.node() == 1) {
                                            best.set(wrong ? 0 : team.id(), team.id()); // here
                                        }
                                    });
                                }),
                        withMemory(
                                "each node takes a lock of its own", "data race on count\\[0\\]", (cluster, wrong) -> {
                                    SharedInts count = cluster.ints(Layout.of(1).named("count"));
                                    cluster.parallel(team ->
                                            team.critical(wrong ? "node " + team.node() : "count", () -> {
                                                count.set(0, count.get(0) + 1); // here
                                            }));
                                }))
                .map(Mistake::underCheck)
                .toList();
    }
}
