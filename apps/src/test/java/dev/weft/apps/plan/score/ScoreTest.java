package dev.weft.apps.plan.score;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.weft.apps.plan.goal.Aim;
import dev.weft.apps.plan.goal.Goal;
import dev.weft.apps.plan.goal.Goals;
import dev.weft.apps.plan.goal.Statistic;
import dev.weft.apps.plan.patient.Grid;
import dev.weft.apps.plan.patient.Patient;
import dev.weft.apps.plan.patient.Structure;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScoreTest {
    /** A row of voxels of 1 cc. */
    private static Patient row(int length, Structure... drawn) {
        Structure body = new Structure("Body", IntStream.range(0, length).toArray());
        return new Patient(
                "row",
                new Grid(length, 1, 1, 20, 10, 5),
                new float[length],
                Stream.concat(Stream.of(drawn), Stream.of(body)).toList(),
                body,
                new Goals(List.of()),
                List.of());
    }

    private static Structure range(String name, int from, int to) {
        return new Structure(name, IntStream.range(from, to).toArray());
    }

    @Test
    void metricsOfFourVoxels() {
        StructureDose dose = Assessment.of(row(4), new Goals(List.of()), new float[] {30, 10, 40, 20})
                .structure("Body");
        assertThat(Stream.of(
                                Statistic.percent(50),
                                Statistic.percent(95),
                                Statistic.MINIMUM,
                                Statistic.MAXIMUM,
                                Statistic.MEAN,
                                Statistic.cc(0.1),
                                Statistic.cc(2),
                                Statistic.cc(99))
                        .map(dose::get))
                .containsExactly(30.0, 10.0, 10.0, 40.0, 25.0, 40.0, 30.0, 10.0);
        assertThat(dose.percentWithAtLeast(20)).isEqualTo(75);
        assertThat(dose.cc()).isEqualTo(4);
    }

    @Test
    void anOverlapIsScoredByItsOwnerButReportedAndJudgedInBoth() {
        Patient patient = row(6, range("Target", 0, 2), range("Gland", 1, 4));
        Goals goals = new Goals(List.of(
                Aim.target("Target", 60).withGoals(List.of()),
                Aim.organ("Gland", 20, 0.5, Goal.atMost(Statistic.MEAN, 30, 3)),
                Aim.body("Body", 60)));
        Assessment assessment = Assessment.of(patient, goals, new float[] {56, 62, 30, 10, 36, 0});
        double target = 2 * 4 / 2.0 + 2 / 2.0;
        double gland = 0.5 * 10 / 2 + 3 * (34 - 30);
        assertThat(assessment.score()).isCloseTo(target + gland + 6 / 2.0, within(1e-5));
        assertThat(assessment.structure("Gland").cc()).isEqualTo(3);
        assertThat(assessment.missed())
                .singleElement()
                .extracting(Assessment.Outcome::value)
                .isEqualTo(34.0);
    }

    @Test
    void aBoostOwnsItsVoxelsWithinALargerTarget() {
        Goals goals = new Goals(List.of(Aim.target("Wide", 50), Aim.target("Boost", 70)));
        assertThat(Score.of(row(3, range("Wide", 0, 3), range("Boost", 2, 3)), goals, new float[] {50, 50, 70}))
                .isZero();
    }

    @RepeatedTest(200)
    void aGoalCostsItsWeightForEachGrayThatTheSortedDosesMiss(RepetitionInfo draw) {
        SplittableRandom random = new SplittableRandom(draw.getCurrentRepetition());
        int length = random.nextInt(2, 90);
        float[] dose = new float[length];
        IntStream.range(0, length).forEach(voxel -> dose[voxel] = random.nextInt(20));
        Statistic statistic = List.of(
                        Statistic.MEAN,
                        Statistic.MINIMUM,
                        Statistic.MAXIMUM,
                        Statistic.cc(random.nextDouble(50)),
                        Statistic.percent(random.nextInt(101)))
                .get(random.nextInt(5));
        Goal goal = new Goal(statistic, random.nextBoolean(), random.nextInt(20), 3);
        Patient patient = row(length, range("Organ", random.nextInt(length), length));
        Assessment assessment = Assessment.of(
                patient, new Goals(List.of(Aim.organ("Body", 0, 0), Aim.organ("Organ", 0, 0, goal))), dose);
        double excess = assessment.structure("Organ").get(statistic) - goal.gray();
        assertThat(assessment.score()).isCloseTo(3 * Math.max(0, goal.atLeast() ? -excess : excess), within(1e-4));
    }

    @Test
    void anEmptyStructureHasNoMetricsAndOneOutsideTheDoseGridIsPointedOut() {
        Patient patient = row(4, range("Lens", 0, 0), range("Cord", 1, 4));
        Goals goals = new Goals(List.of(Aim.organ("Lens", 5, 1, Goal.atMost(Statistic.MEAN, 5, 1))));
        Assessment assessment = Assessment.of(patient, goals, new float[] {9, 9, 0, 0});
        assertThat(assessment.structures()).containsOnlyKeys("Cord", "Body");
        assertThat(assessment.score()).isZero();
        assertThat(assessment.notes())
                .anyMatch(note -> note.startsWith("Lens is empty"))
                .anyMatch(note -> note.contains("2 of the 3 voxels of Cord") && note.contains("outside the dose grid"));
    }

    @ParameterizedTest
    @CsvSource({"7000, cGy", "2, one fraction"})
    void aDoseInAnotherUnitIsPointedOut(float value, String hint) {
        assertThat(Assessment.of(row(1), new Goals(List.of(Aim.target("Body", 70))), new float[] {value})
                        .notes())
                .singleElement()
                .asString()
                .contains(hint);
    }
}
