import dev.weft.Weft;
import dev.weft.memory.SharedDoubles;
import dev.weft.memory.SharedLongs;
import dev.weft.message.Op;
import dev.weft.message.Span;
import dev.weft.team.Cluster;
import dev.weft.team.Schedule;
import dev.weft.team.Task;
import dev.weft.team.Tasks;
import java.util.Arrays;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Shared memory's features on two nodes, each beside a plainer way. The arguments are a label and lengths. */
public class Teams {
    public static void main(String[] arguments) {
        Weft.run(cluster -> {
            Contest contest = new Contest(arguments[0], true, mine -> mine);
            for (String length : Arrays.asList(arguments).subList(1, arguments.length)) {
                int n = Integer.parseInt(length);
                elements(cluster, contest, n);
                loops(cluster, contest, n);
                reduction(cluster, contest, n);
            }
            locks(cluster, contest);
        });
    }

    /** Each node writes its half, and then reads the other's. */
    private static void elements(Cluster cluster, Contest contest, int n) throws Exception {
        try (SharedDoubles shared = cluster.doubles(2L * n)) {
            var halves = cluster.threadPrivate(() -> new double[2][n]);
            Contest.Work messages = () -> cluster.parallel(team -> {
                double[][] own = halves.get();
                Arrays.fill(own[0], own[1][0] + 1);
                team.world().sendrecv(Span.of(own[0]), 1 - team.id(), Span.of(own[1]), 1 - team.id(), 0);
                Contest.check(sum(own[1]), n * own[0][0]);
            });
            contest.withTarget(5)
                    .run(
                            "trade " + n + " doubles by set and get",
                            () -> cluster.parallel(team -> {
                                double value = ++halves.get()[1][0];
                                for (int i = 0; i < n; i++) {
                                    shared.set((long) team.id() * n + i, value);
                                }
                                team.barrier();
                                double sum = 0;
                                for (int i = 0; i < n; i++) {
                                    sum += shared.get((1L - team.id()) * n + i);
                                }
                                Contest.check(sum, n * value);
                            }),
                            "messages",
                            messages);
            contest.run(
                    "trade " + n + " doubles by copyFrom and copyTo",
                    () -> cluster.parallel(team -> {
                        double[][] own = halves.get();
                        Arrays.fill(own[0], own[1][0] + 1);
                        shared.copyFrom(own[0], (long) team.id() * n);
                        team.barrier();
                        shared.copyTo(own[1], (1L - team.id()) * n);
                        Contest.check(sum(own[1]), n * own[0][0]);
                    }),
                    "messages",
                    messages);
        }
    }

    private static double sum(double[] values) {
        double sum = 0;
        for (double value : values) {
            sum += value;
        }
        return sum;
    }

    /** About a microsecond of arithmetic, which comes to 1. */
    private static long work(long index) {
        double x = 2 + index;
        for (int step = 0; step < 150; step++) {
            x = Math.sqrt(x);
        }
        return Math.round(x);
    }

    private static void loops(Cluster cluster, Contest contest, int n) throws Exception {
        Contest.Work plain = () -> cluster.parallelFor(0, n, i -> Contest.check(work(i), 1));
        contest.run(
                "a dynamic loop of " + n + " bodies",
                () -> cluster.parallelFor(0, n, Schedule.dynamic(1), i -> Contest.check(work(i), 1)),
                "a static loop",
                plain);
        contest.run(
                n + " tasks",
                () -> cluster.parallel(team -> team.single(() -> Contest.check(divide(team, 0, n), n))),
                "a static loop",
                plain);
    }

    private static long divide(Tasks tasks, int from, int to) {
        if (to - from == 1) {
            return work(from);
        }
        int middle = (from + to) / 2;
        Task<Long> upper = tasks.spawn(inner -> divide(inner, middle, to));
        return divide(tasks, from, middle) + upper.join();
    }

    private static void reduction(Cluster cluster, Contest contest, int n) throws Exception {
        var terms = cluster.threadPrivate(() -> new double[n]);
        contest.run(
                "a team's sum of " + n + " doubles",
                () -> cluster.parallel(team -> {
                    terms.get()[n - 1] = 1;
                    team.reduce(Span.of(terms.get()), Op.SUM);
                    Contest.check(terms.get()[n - 1], 2);
                }),
                "allreduce",
                () -> cluster.parallel(team -> team.world().allreduce(Span.of(terms.get()), Op.SUM)));
    }

    private static void locks(Cluster cluster, Contest contest) throws Exception {
        SharedLongs counter = cluster.longs(1);
        Lock shared = cluster.lock();
        Lock local = new ReentrantLock();
        contest.run(
                "1000 uncontended locks", () -> count(shared, counter), "ReentrantLock", () -> count(local, counter));
    }

    private static void count(Lock lock, SharedLongs counter) {
        counter.set(0, 0);
        for (int i = 0; i < 1000; i++) {
            lock.lock();
            counter.set(0, counter.get(0) + 1);
            lock.unlock();
        }
        Contest.check(counter.get(0), 1000);
    }
}
