package dev.weft.apps.plan.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.weft.BadInputException;
import dev.weft.Weft;
import dev.weft.apps.plan.dose.Beam;
import dev.weft.apps.plan.dose.Direction;
import dev.weft.apps.plan.dose.Energy;
import dev.weft.apps.plan.goal.Aim;
import dev.weft.apps.plan.goal.Goal;
import dev.weft.apps.plan.goal.Goals;
import dev.weft.apps.plan.goal.Statistic;
import dev.weft.apps.plan.patient.Patient;
import dev.weft.apps.plan.patient.Phantom;
import dev.weft.apps.plan.patient.Structure;
import dev.weft.apps.plan.score.Assessment;
import dev.weft.common.Style;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlannerTest {
    private static final Patient SLICE = Phantom.SLICE.patient();
    private static final SearchOptions SHORT =
            SearchOptions.DEFAULT.withBeams(4).withGenerations(12);

    private static Planner.Result plan(SearchOptions options, Style style, int nodes, int threads) {
        AtomicReference<Planner.Result> result = new AtomicReference<>();
        Weft.local(nodes).threads(threads).spmd(world -> {
            if (world.rank() == 0) {
                result.set(new Planner(SLICE, SLICE.defaultGoals(), BeamOptions.DEFAULT, options).plan(world, style));
            } else {
                Planner.assist(world, style);
            }
        });
        return result.get();
    }

    private static FoundPlan plan(Patient patient, Goals goals) {
        return new Planner(patient, goals, BeamOptions.DEFAULT, SHORT).plan().best();
    }

    @ParameterizedTest
    @CsvSource({"MEMORY,2,1", "MEMORY,3,2", "MESSAGES,1,1", "MESSAGES,2,1", "MESSAGES,5,1"})
    void oneSeedGivesTheSameBitsInEitherStyleOnAnyNodes(Style style, int nodes, int threads) {
        FoundPlan expected = plan(SHORT, Style.MEMORY, 1, 1).best();
        Planner.Result result = plan(SHORT, style, nodes, threads);
        assertThat(result.best().dose()).isEqualTo(expected.dose());
        assertThat(result.best().history()).isEqualTo(expected.history());
        assertThat(result.best().plan()).usingRecursiveComparison().isEqualTo(expected.plan());
        assertThat(result.traffic().bytes() > 0).isEqualTo(nodes > 1);
    }

    @Test
    void anotherSeedSearchesDifferently() {
        assertThat(plan(SHORT.withSeed(2), Style.MEMORY, 1, 1).best().history())
                .isNotEqualTo(plan(SHORT, Style.MEMORY, 1, 1).best().history());
    }

    @Test
    void theBestNeverGetsWorseAndTheSearchStopsWhenItStalls() {
        List<Generation> history = plan(new SearchOptions(3, 1, 30, 1, 0.01, 5, 1000), Style.MEMORY, 1, 1)
                .best()
                .history();
        assertThat(history).extracting(Generation::best).isSortedAccordingTo(Comparator.reverseOrder());
        IntPredicate stalled =
                last -> history.get(last - 5).best() - history.get(last).best()
                        <= 0.01 * history.get(last).best();
        assertThat(IntStream.range(5, history.size()).filter(stalled)).containsExactly(history.size() - 1);
    }

    @Test
    void theDoseOfTheSearchIsThatOfItsPlan() {
        FoundPlan found = plan(SLICE, SLICE.defaultGoals());
        assertThat(found.plan().dose(SLICE)).isEqualTo(found.dose());
        // Every voxel of this phantom is in the sample, so the polish can only gain, and little.
        assertThat(found.assessment().score())
                .isBetween(
                        0.9 * found.history().getLast().best(),
                        found.history().getLast().best() * 1.001);
    }

    @Test
    void severalPlansDifferInTheirBeamsAndAreAllGood() {
        List<FoundPlan> plans = plan(SHORT.withPlans(3).withGenerations(30), Style.MESSAGES, 2, 1)
                .plans();
        assertThat(plans)
                .hasSize(3)
                .extracting(found -> found.assessment().score())
                .isSorted();
        assertThat(plans.getLast().assessment().score())
                .isLessThan(2 * plans.getFirst().assessment().score());
        for (int i = 0; i < 3; i++) {
            List<Beam> others = plans.get((i + 1) % 3).plan().beams();
            assertThat(plans.get(i).plan().beams())
                    .anyMatch(beam ->
                            others.stream().allMatch(other -> other.direction().degreesFrom(beam.direction()) >= 15));
        }
    }

    @Test
    void fewerPlansComeBackWhenNoMoreDiffer() {
        assertThat(new Planner(SLICE, SLICE.defaultGoals(), BeamOptions.evenlySpaced(3, Energy.MV6), SHORT.withPlans(2))
                        .plan()
                        .plans())
                .hasSize(1);
    }

    @Test
    void goalsThatCannotAllBeMetGiveAPlanAndSayWhichAreMissed() {
        Goal impossible = Goal.atMost(Statistic.MAXIMUM, 0.1, 0.05);
        FoundPlan found =
                plan(SLICE, new Goals(List.of(Aim.target("Target", 60), Aim.organ("Cord", 15, 0.1, impossible))));
        assertThat(found.assessment().missed())
                .extracting(Assessment.Outcome::goal)
                .containsExactly(impossible);
        assertThat(found.assessment().structure("Target").get(Statistic.MEAN)).isCloseTo(60, within(1.5));
    }

    private static Patient sliceWithTarget(int... voxels) {
        List<Structure> structures = SLICE.structures().stream()
                .map(old -> old.name().equals("Target") ? new Structure("Target", voxels) : old)
                .toList();
        return new Patient(
                "slice", SLICE.grid(), SLICE.density(), structures, SLICE.body(), SLICE.defaultGoals(), List.of());
    }

    @Test
    void aTargetThatIsMissingEmptyOrOutsideTheBodyIsRefused() {
        assertThatThrownBy(() -> plan(SLICE, new Goals(List.of())))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("no target")
                .hasMessageContaining("Cord, Gland");
        assertThatThrownBy(() -> plan(sliceWithTarget(), SLICE.defaultGoals()))
                .hasMessageContaining("no target with any voxels");
        assertThatThrownBy(() -> plan(sliceWithTarget(0, 1), SLICE.defaultGoals()))
                .hasMessageContaining("outside the body");
        assertThatThrownBy(() -> sliceWithTarget(SLICE.grid().size())).hasMessageContaining("outside the grid");
    }

    @Test
    void beamsThroughACutEndAreNoCandidates() {
        Patient pelvis = Phantom.PROSTATE.patient();
        BeamOptions options = new BeamOptions(
                List.of(0.0, 90.0),
                List.of(0.0, 10.0, 90.0),
                List.of(Energy.MV6),
                List.of(0),
                BeamOptions.Shapes.OPEN,
                5);
        assertThat(Candidates.of(pelvis, pelvis.defaultGoals(), options).directions())
                .containsExactly(new Direction(0, 0), new Direction(90, 0), new Direction(90, 10));
    }
}
