import dev.weft.Weft;
import dev.weft.memory.DoubleView;
import dev.weft.memory.SharedDoubles;
import java.util.Arrays;

/** The 5-point sweep in shared memory. Prints the median time of a sweep, and the sum of the grid. */
public class Sweep {
    private static final int N = 2048;
    private static final int SWEEPS = 1500;

    public static void main(String[] args) {
        Weft.run(cluster -> {
            SharedDoubles[] grids = {cluster.doubles((long) N * N), cluster.doubles((long) N * N)};
            cluster.parallelFor(0, (long) N * N, i -> grids[0].set(i, 1 + i % 7));
            cluster.parallel(team -> {
                long[] nanos = new long[SWEEPS];
                for (int sweep = 0; sweep < SWEEPS; sweep++) {
                    SharedDoubles from = grids[sweep % 2];
                    SharedDoubles to = grids[1 - sweep % 2];
                    long start = System.nanoTime();
                    team.forEach(1, N - 1, row -> relax(from, to, row));
                    nanos[sweep] = System.nanoTime() - start;
                }
                Arrays.sort(nanos, SWEEPS / 3, SWEEPS);
                team.master(() -> System.out.println("ms " + nanos[2 * SWEEPS / 3] / 1e6));
            });
            System.out.println("sum " + cluster.sum(0, (long) N * N, grids[0]::get));
        });
    }

    private static void relax(SharedDoubles from, SharedDoubles to, long row) {
        DoubleView rows = from.read((row - 1) * N, 3 * N);
        DoubleView next = to.write(row * N, N);
        for (int j = 1; j < N - 1; j++) {
            next.set(j, 0.25 * (rows.get(j) + rows.get(2 * N + j) + rows.get(N + j - 1) + rows.get(N + j + 1)));
        }
    }
}
