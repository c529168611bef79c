package dev.weft.common;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SamplesTest {
    /** The ranks are those of the sign test's tables, for 95%. */
    @ParameterizedTest
    @CsvSource({"6, 1, 6", "9, 2, 8", "15, 4, 12", "20, 6, 15", "100, 40, 61"})
    void boundsTheMedianByOrderStatistics(int count, int low, int high) {
        Samples samples = new Samples(
                IntStream.range(0, count).mapToDouble(i -> count - i).toArray());
        assertThat(new double[] {samples.low(), samples.median(), samples.high()})
                .containsExactly(low, (count + 1) / 2.0, high);
    }

    @Test
    void callsNoWinnerOnOverlapOrOnTooFewSamples() {
        Samples fast = new Samples(1, 2, 3, 4, 5);
        assertThat(fast.isClearlyBelow(new Samples(6, 7, 8, 9, 10))).isTrue();
        assertThat(fast.isClearlyBelow(new Samples(4, 7, 8, 9, 10))).isFalse();
        assertThat(fast.isClearlyBelow(new Samples(100, 101))).isFalse();
    }
}
