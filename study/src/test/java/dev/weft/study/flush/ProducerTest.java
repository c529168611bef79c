package dev.weft.study.flush;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.Weft;
import dev.weft.study.scaling.Sample;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class ProducerTest {
    private static Sample run(Consumers consumers) {
        List<Sample> samples = new CopyOnWriteArrayList<>();
        Weft.local(3).run(cluster -> samples.add(new Producer(consumers, 256, 20).run(cluster)));
        return samples.getFirst();
    }

    @Test
    void observersFetchOnlyTheFlagAndTheResult() {
        assertThat(run(Consumers.NONE).value(FlushStudy.REQUESTS)).isZero();
        assertThat(run(Consumers.OBSERVERS).value(FlushStudy.REQUESTS)).isEqualTo(4);
    }
}
