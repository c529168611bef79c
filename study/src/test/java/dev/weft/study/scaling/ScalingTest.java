package dev.weft.study.scaling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.BadInputException;
import dev.weft.common.Style;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ScalingTest {
    private static Sample onTwoCores(double seconds) {
        return new Sample(seconds, 1e6, 0, 2, Map.of("twice", 2 * seconds));
    }

    @Test
    void takesMediansOfInterleavedRuns() {
        Iterator<Double> times = List.of(8.0, 3.0, 100.0, 2.0, 6.0, 1.0).iterator();
        List<Configuration> configurations =
                List.of(new Configuration(Style.MEMORY, 1, 1), new Configuration(Style.MEMORY, 2, 1));

        List<Measurement> rows = Scaling.measure(1, configurations, 3, _ -> onTwoCores(times.next()));

        assertThat(rows).extracting(Measurement::seconds).containsExactly(8.0, 2.0);
        assertThat(rows).extracting(Measurement::speedUp).containsExactly(1.0, 4.0);
        assertThat(rows.getLast().value("twice")).isEqualTo(4.0);
    }

    @Test
    void eachStyleHasItsOwnBaseline() {
        List<Measurement> rows = Scaling.measure(
                1,
                Configuration.ofBothStyles(List.of(2, 1), 1),
                1,
                run -> onTwoCores((run.style() == Style.MEMORY ? 6.0 : 4.0) / run.nodes()));

        assertThat(rows).extracting(Measurement::speedUp).containsExactly(1.0, 2.0, 1.0, 2.0);
    }

    @Test
    void marksRunsWithMoreWorkersThanAHostHasCores() {
        List<Configuration> four = List.of(new Configuration(Style.MEMORY, 4, 1));
        List<Measurement> oneHost = Scaling.measure(1, four, 1, _ -> onTwoCores(1));
        List<Measurement> twoHosts = Scaling.measure(2, four, 1, _ -> onTwoCores(1));

        assertThat(ScalingReport.text(ScalingReport.table(oneHost), oneHost))
                .contains("memory *", "More workers than cores");
        assertThat(ScalingReport.text(ScalingReport.table(twoHosts), twoHosts)).doesNotContain("*");
    }

    @Test
    void refusesAStudyWithoutRuns() {
        assertThatThrownBy(() -> Scaling.measure(1, List.of(), 0, _ -> onTwoCores(1)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("not 0");
    }
}
