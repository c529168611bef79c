import dev.weft.Weft;
import dev.weft.apps.mri.Acquisition;
import dev.weft.apps.mri.Deblur;
import dev.weft.apps.mri.FieldMap;
import dev.weft.apps.mri.Images;
import dev.weft.apps.mri.Method;
import dev.weft.apps.mri.Options;
import dev.weft.apps.mri.Scan;
import dev.weft.common.array.ArrayFiles;
import dev.weft.common.array.NdArray;
import dev.weft.team.Cluster;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Times the library on the scans that peer.py wrote to a folder, and prints "case milliseconds". */
public class Deblurring {
    public static void main(String[] arguments) {
        Path measured = Path.of(arguments[0], "measured.npz");
        Path spiral = Path.of(arguments[0], "spiral.npz");
        Options loose = Options.DEFAULT.withTolerance(3e-3);
        Weft.run(cluster -> {
            time(cluster, "measured", measured, Options.DEFAULT, 3);
            time(cluster, "spiral", spiral, loose, 2);
            time(cluster, "linear", spiral, loose.with(Method.LINEAR).withFrequencies(48), 3);
        });
    }

    /** Repeats for so many seconds, and takes the median of the last third of the runs. */
    static void time(Cluster cluster, String name, Path file, Options options, int seconds) {
        Scan scan = read(file);
        List<Double> times = new ArrayList<>();
        long end = System.nanoTime() + seconds * 1_000_000_000L;
        Images images;
        do {
            long start = System.nanoTime();
            images = Deblur.run(cluster, scan, options);
            times.add((System.nanoTime() - start) / 1e6);
        } while (System.nanoTime() < end || times.size() < 15);
        double error = images.coils().slice(2, 0).relativeError(ArrayFiles.read(file, "exact"));
        if (!(error <= options.tolerance())) {
            throw new AssertionError(name + " is off by " + error);
        }
        List<Double> warm = times.stream().skip(times.size() * 2 / 3).sorted().toList();
        System.out.println(name + " " + warm.get(warm.size() / 2));
    }

    static Scan read(Path file) {
        NdArray k = ArrayFiles.read(file, "k").reverseAxes();
        double[] density = ArrayFiles.read(file, "density").reverseAxes().re();
        double first = ArrayFiles.read(file, "first").get();
        double dwell = ArrayFiles.read(file, "dwell").get();
        Acquisition acquisition = new Acquisition(k.extent(1), k.extent(0), k.re(), k.im(), density, first, dwell);
        return Scan.of(acquisition, FieldMap.of(ArrayFiles.read(file, "field")), ArrayFiles.read(file, "kspace"));
    }
}
