import dev.weft.apps.mri.Acquisition;
import dev.weft.apps.mri.Demo;
import dev.weft.apps.mri.Scan;
import dev.weft.common.array.ArrayFiles;
import dev.weft.common.array.NdArray;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;

/** Saves the simulated scan. The arguments are a .npz file and the number of coils. */
public class SaveScan {
    public static void main(String[] arguments) {
        int coils = Integer.parseInt(arguments[1]);
        Scan scan = Demo.scan(Demo.SHOTS, coils, 1);
        Acquisition path = scan.acquisition();
        int points = path.points();
        double[] re = new double[coils * points];
        double[] im = new double[re.length];
        Arrays.setAll(re, i -> scan.signals()[i / points][i % points]);
        Arrays.setAll(im, i -> scan.signals()[i / points][points + i % points]);
        ArrayFiles.write(
                Path.of(arguments[0]),
                Map.of(
                        "kspace",
                                NdArray.complex(re, im, coils, path.shots(), path.samples())
                                        .reverseAxes()
                                        .asSingle(),
                        "k",
                                NdArray.complex(path.kx(), path.ky(), path.shots(), path.samples())
                                        .reverseAxes(),
                        "map", scan.field().toArray()));
    }
}
