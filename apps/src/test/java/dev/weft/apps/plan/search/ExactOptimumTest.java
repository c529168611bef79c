package dev.weft.apps.plan.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.weft.apps.plan.dose.Energy;
import dev.weft.apps.plan.goal.Goals;
import dev.weft.apps.plan.patient.Patient;
import dev.weft.apps.plan.patient.Phantom;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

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
            System.out.printf(
                    Locale.ROOT,
                    "%d of %d, seed %d: %.4f%% over the optimum of %.5f%n",
                    beams,
                    candidates,
                    seed,
                    100 * (found.assessment().score() / optimum - 1),
                    optimum);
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
    @Timeout(900)
    @EnabledIfSystemProperty(named = "weft.plan.long", matches = "true")
    void fiveOfSeventyTwoEndWithinTwoPercent() {
        ExactOptimum exact = exact(72);
        assertThat(exact.voxels()).isBetween(200, 500);
        double optimum = exact.ofAnySet(search(72, 5, 0).plan().beams().stream()
                .mapToInt(beam -> (int) Math.round(beam.direction().gantry() / 5))
                .toArray());
        System.out.println(exact.programmesSolved() + " linear programmes on " + exact.voxels() + " voxels");
        requireNear(optimum, 72, 5, 10);
    }
}
