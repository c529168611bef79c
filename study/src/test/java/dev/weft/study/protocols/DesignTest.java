package dev.weft.study.protocols;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DesignTest {
    private static void assertSized(List<Trial> trials) {
        assertThat(trials)
                .doesNotHaveDuplicates()
                .allSatisfy(trial -> assertThat((double) TimedModel.points(trial.truncation())
                                * trial.levels()
                                / trial.ranks()
                                / Size.parse(trial.size()).pointsPerProcess())
                        .as("%s", trial)
                        .isBetween(0.9, 1.1));
    }

    @Test
    void thePublishedStudyHasEveryAlgorithmOnEveryGrid() {
        List<Trial> trials = Design.published();
        assertSized(trials);
        assertThat(trials).hasSize(3 * 3 * 2 * 15);
        assertThat(trials.stream().map(trial -> trial.px() + "x" + trial.py()).distinct())
                .containsExactlyInAnyOrder(
                        "8x1", "16x1", "32x1", "1x8", "1x16", "1x32", "8x8", "16x4", "4x16", "32x2", "2x32");
        assertThat(trials)
                .filteredOn(trial -> trial.ranks() == 64 && trial.size().equals("T42L16@8x8"))
                .extracting(Trial::setting)
                .containsOnly("T42L16 on 8x8");
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 6, 7, 16})
    void fitsAnyNumberOfRanksAndMeasuresATransposeThreeWays(int ranks) {
        List<Trial> trials = Design.fitted(ranks, Size.parse("t42 l16 on 8X8"));
        assertSized(trials);
        assertThat(trials)
                .filteredOn(trial -> trial.experiment() == Trial.Experiment.A
                        && trial.ranks() == ranks
                        && trial.algorithm().equals("logtrans"))
                .extracting(Trial::name)
                .containsExactly("Fourier logtrans", "Legendre logtrans after swtrans", "Legendre logtrans after dfft");
    }
}
