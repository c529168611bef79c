import dev.weft.common.array.ArrayFiles;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Fails unless two files hold the same image, up to the rounding of single precision. */
public class SameImage {
    public static void main(String[] files) {
        double[] one = ArrayFiles.read(files[0]).re();
        double[] other = ArrayFiles.read(files[1]).re();
        double allowed = 1e-4 * Arrays.stream(one).max().orElseThrow();
        if (one.length != other.length
                || !IntStream.range(0, one.length).allMatch(i -> Math.abs(one[i] - other[i]) < allowed)) {
            throw new AssertionError("wrong result: the images differ");
        }
    }
}
