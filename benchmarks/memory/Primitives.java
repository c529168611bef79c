import dev.weft.Weft;
import dev.weft.memory.Layout;
import dev.weft.memory.SharedDoubles;
import dev.weft.memory.SharedLongs;
import dev.weft.message.Communicator;
import dev.weft.message.Span;
import dev.weft.team.Cluster;
import dev.weft.trace.Counter;
import java.util.Arrays;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;

/** Barriers, regions, locks and fetches on two nodes of one thread. The argument is the size of a batch. */
public class Primitives {
    private static final int PAGE = 512;
    private static final int PAGES = 256;
    private static final int STREAM = 2 << 20;

    public static void main(String[] arguments) {
        int count = Integer.parseInt(arguments[0]);
        Weft.spmd(world -> {
            Weft.run(world, cluster -> {
                Batches.timeWarm(
                        "barrier",
                        4L * count,
                        () -> cluster.parallel(team -> {
                            for (int i = 0; i < 4 * count; i++) {
                                team.barrier();
                            }
                        }));
                Batches.timeWarm("region", count, () -> {
                    for (int i = 0; i < count; i++) {
                        cluster.parallel(team -> {});
                    }
                });
                lock(cluster, count);
                fetch(cluster, count);
                stream(cluster);
                busyHome(cluster);
                spin(cluster);
            });
            largeMessage(world);
        });
    }

    private static void lock(Cluster cluster, int count) {
        SharedLongs counter = cluster.longs(1);
        Lock lock = cluster.lock();
        Batches.timeWarm("lock", 2L * count, () -> {
            counter.set(0, 0);
            cluster.parallel(team -> {
                for (int i = 0; i < count; i++) {
                    lock.lock();
                    counter.set(0, counter.get(0) + 1);
                    lock.unlock();
                }
            });
            Batches.check(counter.get(0), 2 * count);
        });
    }

    private static SharedDoubles remoteOnes(Cluster cluster, int length) {
        SharedDoubles array = cluster.doubles(Layout.of(length).homedOn(1));
        cluster.parallel(team -> array.fill(0, team.node() == 1 ? length : 0, 1));
        return array;
    }

    /** Downwards, so that nothing is read ahead. The time includes dropping the pages again. */
    private static void fetchEachPage(SharedDoubles array) {
        double sum = 0;
        for (int page = PAGES - 1; page >= 0; page--) {
            sum += array.get((long) page * PAGE + page);
        }
        array.drop(0, array.length());
        Batches.check(sum, PAGES);
    }

    private static void fetch(Cluster cluster, int count) {
        SharedDoubles array = remoteOnes(cluster, PAGES * PAGE);
        Batches.timeWarm("fetch", count / PAGES * PAGES, () -> {
            for (int pass = 0; pass < count / PAGES; pass++) {
                fetchEachPage(array);
            }
        });
    }

    private static void stream(Cluster cluster) {
        SharedDoubles array = remoteOnes(cluster, STREAM);
        Batches.timeWarm("stream", 4, () -> {
            for (int pass = 0; pass < 4; pass++) {
                double sum = 0;
                for (long i = 0; i < STREAM; i += PAGE) {
                    sum += array.get(i);
                }
                array.drop(0, STREAM);
                Batches.check(sum, STREAM / PAGE);
            }
        });
    }

    private static void largeMessage(Communicator world) {
        double[] data = new double[STREAM];
        Batches.time("message", world.rank() == 0, 4, () -> {
            for (int pass = 1; pass <= 4; pass++) {
                if (world.rank() == 1) {
                    data[STREAM - 1] = pass;
                    world.send(Span.of(data), 0, 0);
                } else {
                    world.recv(Span.of(data), 1, 0);
                    Batches.check(data[STREAM - 1], pass);
                }
            }
        });
    }

    /** Single fetches, far enough apart for the home's service thread to have gone back to sleep. */
    private static void busyHome(Cluster cluster) {
        SharedDoubles array = remoteOnes(cluster, PAGES * PAGE);
        cluster.parallel(team -> {
            long end = System.nanoTime() + 400_000_000;
            double[] micros = new double[41];
            for (int i = 0; i < micros.length && team.id() == 0; i++) {
                LockSupport.parkNanos(5_000_000 + 137_000 * (i % 7));
                long start = System.nanoTime();
                Batches.check(array.get((long) (PAGES - 1 - i) * PAGE), 1);
                micros[i] = (System.nanoTime() - start) / 1e3;
            }
            while (team.id() == 1 && System.nanoTime() < end) {
                Thread.onSpinWait();
            }
            Arrays.sort(micros);
            team.master(() -> Batches.print("busy", micros[micros.length / 2]));
        });
    }

    /** The messages that a consumer sends while it spins for 50 ms, beyond those of an empty region. */
    private static void spin(Cluster cluster) {
        SharedLongs flag = cluster.longs(Layout.of(1).homedOn(0));
        long before = sentByConsumer(cluster);
        cluster.parallel(team -> {});
        long between = sentByConsumer(cluster);
        cluster.parallel(team -> {
            team.master(() -> {
                Thread.sleep(50);
                flag.set(0, 1);
            });
            do {
                team.flush();
            } while (flag.get(0) == 0);
        });
        Batches.print("spin", sentByConsumer(cluster) - between - (between - before));
    }

    private static long sentByConsumer(Cluster cluster) {
        LockSupport.parkNanos(5_000_000); // for its arrival at the next fork
        return cluster.stats().get(1).total().get(Counter.MESSAGES_SENT);
    }
}
