package dev.weft.apps.plan.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.weft.apps.plan.dose.Energy;
import dev.weft.apps.plan.goal.Goals;
import dev.weft.apps.plan.patient.Patient;
import dev.weft.apps.plan.patient.Phantom;
import org.junit.jupiter.api.Test;

class ExactOptimumTest {
    private static final Patient PATIENT = Phantom.SLICE.patient();
    private static final Goals GOALS = PATIENT.defaultGoals().linearTermsOnly();

    private static FoundPlan search(int candidates, int beams, long seed) {
        return new Planner(
                        PATIENT,
                        GOALS,
                        BeamOptions.evenlySpaced(candidates, Energy.MV6),
                        SearchOptions.DEFAULT.withBeams(beams).withSeed(seed))
                .plan()
                .best();
    }

    private static ExactOptimum exact(int candidates) {
        return new ExactOptimum(
                PATIENT, GOALS, Candidates.of(PATIENT, GOALS, BeamOptions.evenlySpaced(candidates, Energy.MV6)));
    }

    private static void requireNear(double optimum, int candidates, int beams, int seeds) {
        for (int seed = 1; seed <= seeds; seed++) {
            FoundPlan found = search(candidates, beams, seed);
            assertThat(found.plan().beams()).hasSizeLessThanOrEqualTo(beams);
            assertThat(found.assessment().score()).as("seed " + seed).isBetween(optimum * 0.9999, optimum * 1.02);
        }
    }

    @Test
    void threeOfTwelveEndWithinTwoPercentForTenSeeds() {
        double optimum = exact(12).ofAnyThree();
        assertThat(exact(12).ofAnySet(new int[] {0, 1, 2}))
                .as("ruling sets out by duals loses nothing")
                .isCloseTo(optimum, within(1e-4));
        requireNear(optimum, 12, 3, 10);
    }

    @Test
    void fiveOfSeventyTwoEndWithinTwoPercent() {
        ExactOptimum exact = exact(72);
        int[] evenlySpaced = {0, 14, 29, 43, 58};
        double optimum = exact.ofAnySet(evenlySpaced);
        assertThat(exact.voxels()).isEqualTo(300);
        assertThat(exact.solve(evenlySpaced)).as("the choice of beams matters").isGreaterThan(1.1 * optimum);
        requireNear(optimum, 72, 5, 3);
    }
}
