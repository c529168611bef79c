import dev.weft.Weft;
import dev.weft.memory.LongView;
import dev.weft.memory.SharedLongs;
import dev.weft.team.Cluster;
import dev.weft.team.ThreadPrivate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes and reads back so many MiB, each part away from its home, and prints by how many MiB each node grew. */
public class LargeArray {
    private static final int ROW = 4096;

    public static void main(String[] args) {
        long rows = (Long.parseLong(args[0]) << 20) / 8 / ROW;
        Weft.run(cluster -> {
            // The first pass makes the compiler's memory part of the baseline.
            writeAndRead(cluster, rows / 8);
            ThreadPrivate<Double> baseline = cluster.threadPrivate(() -> 0.0);
            cluster.parallel(_ -> {
                Files.writeString(Path.of("/proc/self/clear_refs"), "5");
                baseline.set(mebibytes("VmRSS"));
            });
            writeAndRead(cluster, rows);
            cluster.parallel(_ -> System.out.println(mebibytes("VmHWM") - baseline.get()));
        });
    }

    private static void writeAndRead(Cluster cluster, long rows) {
        try (SharedLongs array = cluster.longs(rows * ROW)) {
            cluster.parallelFor(0, rows, row -> {
                long first = (rows - 1 - row) * ROW;
                LongView view = array.write(first, ROW);
                for (int i = 0; i < ROW; i++) {
                    view.set(i, first + i);
                }
            });
            cluster.parallelFor(0, rows, row -> {
                long first = (row + rows / 2) % rows * ROW;
                LongView view = array.read(first, ROW);
                for (int i = 0; i < ROW; i++) {
                    if (view.get(i) != first + i) {
                        throw new AssertionError("element " + (first + i) + " is " + view.get(i));
                    }
                }
            });
        }
    }

    private static double mebibytes(String field) throws IOException {
        String status = Files.readString(Path.of("/proc/self/status"));
        return Long.parseLong(status.replaceAll("(?s).*" + field + ":\\s*(\\d+).*", "$1")) / 1024.0;
    }
}
