package dev.weft.common.array;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StridesTest {
    /** Around the ends of a band. */
    private static final int[] EXTENTS = {1, 1, 2, 3, 5, Strides.BAND, Strides.BAND + 1, 2 * Strides.BAND + 3};

    private final Random random = new Random(1);

    private NdArray numbered() {
        int[] shape;
        double size;
        do {
            shape = random.ints(random.nextInt(1, 5), 0, EXTENTS.length)
                    .map(i -> EXTENTS[i])
                    .toArray();
            size = Arrays.stream(shape).asDoubleStream().reduce(1, (a, b) -> a * b);
        } while (size > 30_000);
        double[] re = IntStream.range(0, (int) size).asDoubleStream().toArray();
        return NdArray.complex(re, Arrays.stream(re).map(value -> -value).toArray(), shape);
    }

    @Test
    void aTransposeMovesEveryElementToItsPlace() {
        for (int draw = 0; draw < 200; draw++) {
            NdArray array = numbered();
            List<Integer> order =
                    new ArrayList<>(IntStream.range(0, array.rank()).boxed().toList());
            Collections.shuffle(order, random);
            NdArray turned =
                    array.transpose(order.stream().mapToInt(axis -> axis).toArray());
            double[] expected = new double[array.size()];
            int[] index = new int[array.rank()];
            for (int at = 0; at < expected.length; at++) {
                for (int axis = array.rank() - 1, rest = at; axis >= 0; rest /= turned.extent(axis--)) {
                    index[order.get(axis)] = rest % turned.extent(axis);
                }
                expected[at] = array.get(index);
            }
            assertThat(turned.re()).as("%s by %s", array, order).isEqualTo(expected);
        }
    }

    @Test
    void aFileInFortranOrderIsReadBandByBand(@TempDir Path folder) {
        Path file = folder.resolve("array.nii");
        for (int draw = 0; draw < 100; draw++) {
            NdArray array = numbered();
            ArrayFiles.write(file, "array", array);
            assertThat(ArrayFiles.read(file).relativeError(array))
                    .as("%s", array)
                    .isZero();
        }
    }
}
