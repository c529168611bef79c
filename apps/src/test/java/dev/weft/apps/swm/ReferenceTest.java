package dev.weft.apps.swm;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Values from NCAR's STSWM, and from independent programs built on ducc0's transforms. */
class ReferenceTest {
    @ParameterizedTest
    @CsvSource({
        "5, 900, 0, 0, 5619.934569, 1.569075278e8, 7.204475076e-13, 5325.694373",
        "5, 900, 0, 24, 5619.934569, 1.569075311e8, 7.204477303e-13, 5350.672945",
        "6, 600, 5e15, 0, 9522.996556, 4.625523878e8, 5.536517535e-13, 9640.114990",
        "6, 600, 5e15, 36, 9522.996556, 4.625515335e8, 5.536446144e-13, 9535.847295"
    })
    void matchesTheExactCheck(
            String name, double dt, double k4, int steps, double mass, double energy, double enstrophy, double depth) {
        State state = Runs.serial(Forecast.of(
                Problem.of(TestCase.named(name), 42).withDt(dt).withK4(k4).withFilter(0), steps));
        Diagnostics found = Diagnostics.of(state);
        var toNineDigits = withinPercentage(1e-7);
        assertThat(found.mass()).isCloseTo(mass, toNineDigits);
        assertThat(found.energy()).isCloseTo(energy, toNineDigits);
        assertThat(found.enstrophy()).isCloseTo(enstrophy, toNineDigits);
        assertThat(state.fields(0).at(Field.DEPTH, 17, 91)).isCloseTo(depth, toNineDigits);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.05, Math.PI / 4, Math.PI / 2 - 0.05, Math.PI / 2})
    void steadyFlowStaysForFiveDays(double tilt) {
        assertSteady(Problem.of(TestCase.STEADY, 42).withTilt(tilt));
    }

    @ParameterizedTest
    @CsvSource({"42, 2400", "85, 1200", "170, 600", "341, 300"})
    @EnabledIfSystemProperty(named = "weft.long", matches = "true")
    void steadyFlowStaysOnFinerGrids(int truncation, double dt) {
        assertSteady(Problem.of(TestCase.STEADY, truncation).withDt(dt).withTilt(Math.PI / 4));
    }

    private static void assertSteady(Problem problem) {
        Diagnostics found = afterDays(problem, 5);
        assertThat(found.mass()).isCloseTo(2363.0213, within(1e-4));
        for (Diagnostics.Norms norms :
                List.of(requireNonNull(found.heightError()), requireNonNull(found.windError()))) {
            assertThat(List.of(norms.l1(), norms.l2(), norms.linf()))
                    .allSatisfy(norm -> assertThat(norm).isLessThan(1e-11));
        }
    }

    @Test
    void diffusionGivesTheKnownErrors() {
        Diagnostics.Norms norms = requireNonNull(
                afterDays(Problem.of(TestCase.STEADY, 42).withK4(5e15), 5).heightError());
        assertThat(norms.l1()).isCloseTo(7.2e-6, within(0.05e-6));
        assertThat(norms.l2()).isCloseTo(8.5e-6, within(0.05e-6));
        assertThat(norms.linf()).isCloseTo(1.8e-5, within(0.05e-5));
    }

    private static Diagnostics afterDays(Problem problem, double days) {
        return Diagnostics.of(Runs.serial(Forecast.of(problem, problem.stepsIn("the run", days * Earth.DAY))));
    }

    @ParameterizedTest
    @CsvSource({
        "5, 42, 120, 4992.8, 5973.4, 5436.9, -2.775, 3.560, 0.6928, 7.7983e5, -3.1e-6, -6.0e-5",
        "5, 42, 360, 5032.4, 5953.4, 5504.6, -3.651, 4.747, 1.1041, 8.4257e5, -2.3e-5, -3.4e-4",
        "6, 42, 24, 8003.1, 10565.0, 9624.9, -7.846, 7.846, 3.3252, 1.4941e7, -7.8e-6, -5.7e-5",
        "6, 42, 168, 8239.6, 10534.7, 9597.3, -9.036, 9.036, 3.3137, 1.5285e7, -5.9e-5, -1.3e-3",
        "6, 42, 336, 8190.0, 10529.6, 9161.8, -8.755, 8.755, 3.3015, 1.5222e7, -1.2e-4, -2.3e-3",
        "jet, 42, 144, 8939.4, 10207.7, 9528.0, -8.154, 8.952, 2.0188, 1.2448e6, -5.72e-4, -4.05e-2",
        "jet, 85, 4, 9052.6, 10182.0, 9740.8, -9.712, 11.124, 2.6404, 1.4796e6, -2.06e-5, -1.67e-3",
        "jet, 85, 144, 8904.1, 10210.4, 9471.5, -7.349, 9.298, 2.0133, 1.2463e6, -5.71e-4, -4.08e-2"
    })
    @EnabledIfSystemProperty(named = "weft.long", matches = "true")
    void longRunsWithTheDefaultsAgreeWithRungeKutta(
            String name,
            int truncation,
            int hours,
            double lowest,
            double highest,
            double atMeridian,
            double leastVorticity,
            double mostVorticity,
            double rmsVorticity,
            double kinetic,
            double energyDrift,
            double enstrophyDrift) {
        Problem problem = Problem.of(TestCase.named(name), truncation);
        State state = Runs.serial(Forecast.of(problem, problem.stepsIn("the run", hours * 3600)));
        Fields fields = state.fields(0);
        boolean jet = problem.testCase() == TestCase.JET;
        var metres = within(jet ? 15.0 : problem.testCase() == TestCase.MOUNTAIN ? 20.0 : 45.0);
        DoubleSummaryStatistics heights =
                Arrays.stream(fields.values(Field.HEIGHT)).summaryStatistics();
        assertThat(heights.getMin()).isCloseTo(lowest, metres);
        assertThat(heights.getMax()).isCloseTo(highest, metres);
        assertThat(fields.at(Field.HEIGHT, problem.latitudes() / 4, 0)).isCloseTo(atMeridian, metres);

        double[] vorticity = Arrays.stream(fields.values(Field.VORTICITY))
                .map(value -> 1e5 * value)
                .toArray();
        assertThat(Arrays.stream(vorticity).min().orElseThrow()).isCloseTo(leastVorticity, withinPercentage(1));
        assertThat(Arrays.stream(vorticity).max().orElseThrow()).isCloseTo(mostVorticity, withinPercentage(1));
        double squares = IntStream.range(0, vorticity.length)
                .mapToDouble(i -> fields.grid().weight(i / problem.longitudes()) * vorticity[i] * vorticity[i])
                .sum();
        assertThat(Math.sqrt(squares / (2 * problem.longitudes()))).isCloseTo(rmsVorticity, withinPercentage(0.3));

        Diagnostics first = Diagnostics.of(State.initial(problem));
        Diagnostics last = Diagnostics.of(state);
        assertThat(last.kineticEnergy()).isCloseTo(kinetic, withinPercentage(0.3));
        assertThat(last.mass() / first.mass()).isCloseTo(1, within(1e-13));
        assertThat((last.energy() / first.energy() - 1) / energyDrift).isBetween(jet ? 0.98 : 0.5, jet ? 1.02 : 2);
        assertThat((last.enstrophy() / first.enstrophy() - 1) / enstrophyDrift)
                .isBetween(jet ? 0.98 : 0.5, jet ? 1.02 : 2);
    }
}
