package dev.weft.message;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.Test;

class ColumnTest {
    private static void copyColumn(Span source, Span target) {
        target.slice(2, 4).strided(2, 1, 3).copyFrom(source.slice(1, 3).strided(2, 1, 2));
    }

    @Test
    void onlyTheColumnsElementsOfAnArrayChange() {
        double[] doubles = {9, 9, 9, 9, 9, 9};
        copyColumn(Span.of(new double[] {0, 1, 2, 3}), Span.of(doubles));
        assertThat(doubles).containsExactly(9, 9, 1, 9, 9, 3);
        float[] floats = {9, 9, 9, 9, 9, 9};
        copyColumn(Span.of(new float[] {0, 1, 2, 3}), Span.of(floats));
        assertThat(floats).containsExactly(9, 9, 1, 9, 9, 3);
    }

    @Test
    void aColumnPassesBetweenAnArrayAndASegment() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment doubles = arena.allocateFrom(JAVA_DOUBLE, 9, 9, 9, 9, 9, 9);
            copyColumn(Span.of(new double[] {0, 1, 2, 3}), Span.of(doubles, JAVA_DOUBLE));
            assertThat(doubles.toArray(JAVA_DOUBLE)).containsExactly(9, 9, 1, 9, 9, 3);
            int[] ints = {9, 9, 9, 9, 9, 9};
            copyColumn(Span.of(arena.allocateFrom(JAVA_INT, 0, 1, 2, 3), JAVA_INT), Span.of(ints));
            assertThat(ints).containsExactly(9, 9, 1, 9, 9, 3);
        }
    }
}
