package dev.weft.common.fft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FftTest {
    private static final int OFFSET = 3;
    private static final int BATCH = 19;
    private static final int STRIDE = 21;

    static IntStream lengths() {
        return IntStream.concat(IntStream.rangeClosed(1, 36), IntStream.of(49, 64, 77, 97, 120, 128, 250, 512));
    }

    @ParameterizedTest
    @MethodSource("lengths")
    void equalsTheDefiningSumAndLeavesTheRestAlone(int length) {
        Random random = new Random(length);
        double[] re = random.doubles(OFFSET + (long) length * STRIDE, -1, 1).toArray();
        double[] im = random.doubles(re.length, -1, 1).toArray();
        double[] sumRe = re.clone();
        double[] sumIm = im.clone();
        for (int k = 0; k < length; k++) {
            int to = OFFSET + k * STRIDE;
            Arrays.fill(sumRe, to, to + BATCH, 0);
            Arrays.fill(sumIm, to, to + BATCH, 0);
            for (int j = 0; j < length; j++) {
                double cos = Math.cos(2 * Math.PI * (j * k % length) / length);
                double sin = -Math.sin(2 * Math.PI * (j * k % length) / length);
                for (int b = 0, from = OFFSET + j * STRIDE; b < BATCH; b++) {
                    sumRe[to + b] += re[from + b] * cos - im[from + b] * sin;
                    sumIm[to + b] += re[from + b] * sin + im[from + b] * cos;
                }
            }
        }
        float[] floatRe = floats(re);
        float[] floatIm = floats(im);
        new FloatFft(length).forward(floatRe, floatIm, OFFSET, STRIDE, BATCH);
        assertThat(floatRe).containsExactly(floats(sumRe), within(3e-5f));
        assertThat(floatIm).containsExactly(floats(sumIm), within(3e-5f));

        double first = im[OFFSET];
        DoubleFft fft = new DoubleFft(length);
        fft.forward(re, im, OFFSET, STRIDE, BATCH);
        assertThat(re).containsExactly(sumRe, within(1e-12));
        assertThat(im).containsExactly(sumIm, within(1e-12));
        fft.inverse(re, im, OFFSET, STRIDE, BATCH);
        assertThat(im[OFFSET] / length).isCloseTo(first, within(1e-14));
    }

    private static float[] floats(double[] values) {
        float[] floats = new float[values.length];
        IntStream.range(0, values.length).forEach(i -> floats[i] = (float) values[i]);
        return floats;
    }

    @Test
    void findsGoodLengths() {
        assertThat(IntStream.of(1, 7, 127, 257, 321).map(Fft::goodLength)).containsExactly(1, 8, 128, 270, 324);
        assertThatThrownBy(() -> new DoubleFft(0)).hasMessageContaining("not 0");
    }
}
