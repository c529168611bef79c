import dev.weft.Weft;
import dev.weft.memory.SharedLongs;
import dev.weft.team.Schedule;

/** A little of everything that crosses between nodes, with an array larger than the cache. */
public class Mixture {
    public static void main(String[] args) {
        Weft.run(cluster -> {
            int length = 400_000;
            SharedLongs array = cluster.longs(length);
            SharedLongs counters = cluster.longs(3);
            cluster.parallelFor(0, length, Schedule.dynamic(3001), i -> array.set(length - 1 - i, i));
            cluster.parallel(team -> {
                for (int i = 0; i < 50; i++) {
                    team.critical(() -> counters.set(0, counters.get(0) + 1));
                    counters.getAndAdd(1, 1);
                }
                team.single(() -> {
                    for (int task = 0; task < 12; task++) {
                        team.spawn(_ -> {
                            Thread.sleep(10);
                            return counters.getAndAdd(2, 1);
                        });
                    }
                });
            });
            double mean = cluster.sum(0, length, i -> array.get(i) + array.get(length - 1 - i)) / length;
            System.out.println(mean + " " + counters.get(0) + " " + counters.get(1) + " " + counters.get(2));
        });
    }
}
