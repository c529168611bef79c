package dev.weft.team;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.Weft;
import dev.weft.memory.SharedDoubles;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.locks.Lock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("LockNotBeforeTry") // an exception ends the whole job
class ShippingTest {
    private static final long[] TABLE = {1, 2};
    private static int scale;

    private record Model(SharedDoubles array, Lock lock, List<String> names) implements Serializable {}

    @Test
    void capturedValuesArriveWhole() {
        Weft.local(2).run(cluster -> {
            Model model = new Model(cluster.doubles(1), cluster.lock(), List.of("ä"));
            double[][] rows = {{1, 2}, {}, {3}};
            short[] shorts = {4};
            char letter = 'x';
            String text = "naïve \ud83d";
            cluster.parallel(_ -> {
                model.lock().lock();
                model.array().set(0, model.array().get(0) + rows[2][0] + shorts[0]);
                model.lock().unlock();
                assertThat(model.names().getFirst() + letter + text).isEqualTo("äxnaïve \ud83d");
            });
            assertThat(model.array().get(0)).isEqualTo(14);
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void changingWhatWasCapturedIsAnErrorOnAnyNumberOfNodes(int nodes) {
        double[] sums = new double[4];
        assertThatThrownBy(() -> Weft.local(nodes)
                        .run(cluster -> cluster.parallelFor(0, 4, i -> sums[(int) i] = i == 3 ? 1 : 0)))
                .hasMessageContainingAll("ShippingTest.java:", "'sums'", "double[]", "shared array");
    }

    @Test
    void whatCannotTravelIsNamed() {
        Object monitor = new Object();
        assertThatThrownBy(() -> Weft.local(1)
                        .run(cluster ->
                                cluster.parallel(_ -> assertThat(monitor).isNotNull())))
                .hasMessageContainingAll("'monitor'", "java.lang.Object", "cannot travel");
    }

    private static void raiseScale() {
        scale++;
    }

    @Test
    void staticFieldsMayBeReadButNotChanged() {
        scale = 3;
        Weft.local(2)
                .run(cluster -> assertThat(cluster.sum(0, 2, i -> scale * TABLE[(int) i]))
                        .isEqualTo(9));
        assertThatThrownBy(() -> Weft.local(1).run(cluster -> cluster.parallelFor(0, 1, _ -> raiseScale())))
                .hasMessageContainingAll("ShippingTest.scale", "int", "ShippingTest.java:");
        assertThatThrownBy(() -> Weft.local(1).run(cluster -> cluster.parallel(_ -> TABLE[0]++)))
                .hasMessageContainingAll("ShippingTest.TABLE", "long[]");
    }
}
