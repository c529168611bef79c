import dev.weft.Weft;
import dev.weft.memory.Layout;
import dev.weft.memory.LongView;
import dev.weft.memory.SharedLongs;
import dev.weft.team.Cluster;
import dev.weft.team.ThreadPrivate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.ObjLongConsumer;
import java.util.stream.LongStream;

/**
 * Writes and reads back so many MiB, each part away from its home, and prints by how many MiB each node grew.
 * With "alone", node 0 does it all, to an array that lives on node 1.
 */
public class LargeArray {
    private static final int ROW = 4096;

    public static void main(String[] args) {
        long rows = (Long.parseLong(args[0]) << 20) / 8 / ROW;
        boolean alone = args.length > 1 && args[1].equals("alone");
        ObjLongConsumer<Cluster> pass = alone ? LargeArray::writeAndReadAlone : LargeArray::writeAndRead;
        Weft.run(cluster -> {
            // The first pass makes the compiler's memory part of the baseline.
            pass.accept(cluster, rows / 8);
            ThreadPrivate<Double> baseline = cluster.threadPrivate(() -> 0.0);
            cluster.parallel(_ -> {
                Files.writeString(Path.of("/proc/self/clear_refs"), "5");
                baseline.set(mebibytes("VmRSS"));
            });
            pass.accept(cluster, rows);
            cluster.parallel(_ -> System.out.println(mebibytes("VmHWM") - baseline.get()));
        });
    }

    private static void writeAndRead(Cluster cluster, long rows) {
        try (SharedLongs array = cluster.longs(rows * ROW)) {
            cluster.parallelFor(0, rows, row -> write(array, rows - 1 - row));
            cluster.parallelFor(0, rows, row -> check(array, (row + rows / 2) % rows));
        }
    }

    private static void writeAndReadAlone(Cluster cluster, long rows) {
        try (SharedLongs array = cluster.longs(Layout.of(rows * ROW).homedOn(1))) {
            LongStream.range(0, rows).forEach(row -> write(array, row));
            cluster.parallel(_ -> {});
            LongStream.range(0, rows).forEach(row -> check(array, row));
        }
    }

    private static void write(SharedLongs array, long row) {
        try (LongView view = array.write(row * ROW, ROW)) {
            for (int i = 0; i < ROW; i++) {
                view.set(i, row * ROW + i);
            }
        }
    }

    private static void check(SharedLongs array, long row) {
        try (LongView view = array.read(row * ROW, ROW)) {
            for (int i = 0; i < ROW; i++) {
                if (view.get(i) != row * ROW + i) {
                    throw new AssertionError("element " + (row * ROW + i) + " is " + view.get(i));
                }
            }
        }
    }

    private static double mebibytes(String field) throws IOException {
        String status = Files.readString(Path.of("/proc/self/status"));
        return Long.parseLong(status.replaceAll("(?s).*" + field + ":\\s*(\\d+).*", "$1")) / 1024.0;
    }
}
