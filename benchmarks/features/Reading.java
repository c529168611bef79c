import dev.weft.common.array.ArrayFiles;
import dev.weft.common.array.NdArray;
import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.InflaterInputStream;

/** Each array format, beside loading the file's bytes as doubles. The arguments are a folder and sides of a square. */
public class Reading {
    /** What comes before the compressed variable. */
    private static final int MAT_HEADER = 136;

    public static void main(String[] arguments) throws Exception {
        Contest contest = new Contest("", true, mine -> mine);
        for (String argument : Arrays.asList(arguments).subList(1, arguments.length)) {
            int side = Integer.parseInt(argument);
            double[] values =
                    new Random(side).ints(side * side, 0, 1000).asDoubleStream().toArray();
            for (String format : List.of("npy", "nii", "cfl", "mat")) {
                Path file = Path.of(arguments[0], "square." + format);
                ArrayFiles.write(file, "square", NdArray.real(values, side, side));
                contest.run(
                        "read " + side + "² from ." + format,
                        () -> Contest.check(ArrayFiles.read(file).get(0, 1), values[1]),
                        "its bytes as doubles",
                        () -> {
                            byte[] bytes = Files.readAllBytes(file);
                            if (format.equals("mat")) {
                                bytes = new InflaterInputStream(
                                                new ByteArrayInputStream(bytes, MAT_HEADER, bytes.length - MAT_HEADER))
                                        .readAllBytes();
                            }
                            ByteBuffer stored = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
                            if (format.equals("cfl")) {
                                Files.readString(file.resolveSibling("square.hdr"));
                                Contest.check(widened(stored.asFloatBuffer())[0], values[0]);
                            } else {
                                stored.asDoubleBuffer().get(new double[bytes.length / 8]);
                            }
                        });
            }
        }
    }

    private static double[] widened(FloatBuffer floats) {
        double[] doubles = new double[floats.limit()];
        for (int i = 0; i < doubles.length; i++) {
            doubles[i] = floats.get(i);
        }
        return doubles;
    }
}
