package dev.weft.apps.mri;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.weft.BadInputException;
import dev.weft.Weft;
import dev.weft.common.Style;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class DeblurTest {
    private static final int SEEDS = Integer.getInteger("weft.mri.seeds", 3);

    static Stream<Arguments> everyWay() {
        return Stream.of(Style.values())
                .flatMap(style -> Stream.of(Mapping.values()).map(mapping -> Arguments.of(style, mapping)));
    }

    @ParameterizedTest
    @MethodSource("everyWay")
    void randomScansMatchTheFormula(Style style, Mapping mapping) {
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(7919L * seed + mapping.ordinal());
            Scan scan = Scans.random(
                    random.nextLong(),
                    random.nextInt(3, 40),
                    random.nextInt(3, 40),
                    random.nextInt(20, 90),
                    random.nextInt(1, 4),
                    random.nextInt(1, 4),
                    random.nextInt(1, 3));
            double tolerance = new double[] {1e-3, 1e-2, 1e-4, 1e-5}[random.nextInt(4)];
            Images images = Scans.deblur(
                    scan, Options.DEFAULT.with(mapping).withTolerance(tolerance), style, 1 + seed % 3, 1 + seed % 2);
            assertThat(images.coils().relativeError(Scans.formula(scan)))
                    .as("seed %d", seed)
                    .isLessThan(tolerance);
        }
    }

    @ParameterizedTest
    @MethodSource("everyWay")
    void workersMayOutnumberTheTasks(Style style, Mapping mapping) {
        Scan scan = Scans.random(1, 9, 8, 30, 1, 1, 1);
        Images images = Scans.deblur(scan, Options.DEFAULT.with(Method.NONE).with(mapping), style, 3, 1);
        assertThat(images.coils().relativeError(Scans.formula(Scans.with(scan, FieldMap.zero(9, 8)))))
                .isLessThan(1e-3);
    }

    /** Long signals make three batches, the last of one image, whose frequencies the workers then share. */
    @ParameterizedTest
    @EnumSource(Mapping.class)
    void aScanOfSeveralBatchesGivesWhatMessagesDo(Mapping mapping) {
        Scan scan = Scans.random(4, 8, 8, 50_000, 4, 3, 3);
        Options options = Options.DEFAULT.with(mapping).withFrequencies(3);
        assertThat(Scans.deblur(scan, options, Style.MEMORY, 2, 1)
                        .coils()
                        .relativeError(Scans.deblur(scan, options).coils()))
                .isLessThan(1e-5);
    }

    @Test
    void theExactSumIsTheFormula() {
        Scan scan = Scans.random(2, 13, 10, 37, 3, 2, 2);
        assertThat(Scans.deblur(scan, Options.DEFAULT.with(Method.EXACT), Style.MEMORY, 2, 1)
                        .coils()
                        .relativeError(Scans.formula(scan)))
                .isLessThan(2e-7);
    }

    /** The largest image for each grid, where the kernel is least exact. */
    @ParameterizedTest
    @CsvSource({"1e-3, 51", "1e-4, 42", "1e-5, 32"})
    void aPointInTheCornerAtTheEdgeOfTheBandIsWithinTheTolerance(double tolerance, int side) {
        Scan scan = Scans.random(3, side, side, 300, 2, 1, 1);
        scan.field().hertz()[0] = scan.field().band().high();
        Acquisition k = scan.acquisition();
        for (int j = 0; j < k.points(); j++) {
            double angle = -2
                    * Math.PI
                    * (-Math.floorDiv(side, 2) * (k.kx()[j] + k.ky()[j]) / side
                            + scan.field().hertz()[0] * (j % k.samples()) * k.dwell());
            scan.signals()[0][j] = (float) Math.cos(angle);
            scan.signals()[0][k.points() + j] = (float) Math.sin(angle);
        }
        assertThat(Scans.deblur(scan, Options.DEFAULT.withTolerance(tolerance))
                        .coils()
                        .relativeError(Scans.formula(scan)))
                .isLessThan(tolerance);
    }

    @Test
    void aWideBandNeedsFewMoreFrequenciesThanItHasTurns() {
        Scan narrow = Scans.random(4, 12, 11, 400, 1, 1, 1);
        double stretch = 60 / (500 * narrow.acquisition().readout());
        Scan scan = Scans.with(
                narrow,
                new FieldMap(
                        12,
                        11,
                        1,
                        Arrays.stream(narrow.field().hertz())
                                .map(hertz -> hertz * stretch)
                                .toArray()));
        Images images = Scans.deblur(scan, Options.DEFAULT);
        assertThat(images.model().terms()).isBetween(58, 70);
        assertThat(images.coils().relativeError(Scans.formula(scan))).isLessThan(1e-3);
    }

    @Test
    void spareFrequenciesDoNoHarm() {
        Scan scan = Scans.random(5, 12, 11, 50, 1, 1, 1);
        assertThat(Scans.deblur(scan, Options.DEFAULT.withFrequencies(48))
                        .coils()
                        .relativeError(Scans.formula(scan)))
                .isLessThan(1e-4);
    }

    @Test
    void linearInterpolationIsOfSecondOrder() {
        Scan scan = Scans.random(6, 21, 20, 100, 1, 1, 1);
        double[] errors = IntStream.of(17, 33)
                .mapToDouble(count -> Scans.deblur(
                                scan, Options.DEFAULT.with(Method.LINEAR).withFrequencies(count))
                        .coils()
                        .relativeError(Scans.formula(scan)))
                .toArray();
        assertThat(errors[0] / errors[1]).isCloseTo(4, withinPercentage(15));
    }

    @ParameterizedTest
    @CsvSource({
        "0, LEAST_SQUARES, 0",
        "250, LEAST_SQUARES, 0",
        "250, LEAST_SQUARES, 5",
        "0, LINEAR, 8",
        "-80, LINEAR, 0"
    })
    void aConstantMapIsNoSpecialCase(double hertz, Method method, int frequencies) {
        Scan scan = Scans.with(
                Scans.random(7, 8, 9, 40, 2, 1, 1),
                new FieldMap(
                        8, 9, 1, IntStream.range(0, 72).mapToDouble(_ -> hertz).toArray()));
        Images images = Scans.deblur(scan, Options.DEFAULT.with(method).withFrequencies(frequencies));
        assertThat(images.model().terms()).isEqualTo(Math.max(1, frequencies));
        assertThat(images.coils().relativeError(Scans.formula(scan))).isLessThan(1e-3);
    }

    @ParameterizedTest
    @EnumSource(Method.class)
    void forwardAndAdjointPassTheDotProductTest(Method method) {
        Scan scan = Scans.random(8, 19, 22, 45, 2, 2, 2);
        float[][] images = Scans.noise(new Random(9), 4, 2 * 19 * 22);
        Weft.local(2).run(cluster -> {
            try (Operator operator = new SharedOperator(
                    cluster,
                    Model.of(scan, Options.DEFAULT.with(method).withFrequencies(method == Method.LINEAR ? 6 : 0)))) {
                float[][] forward = operator.forward(images);
                float[][] adjoint = operator.adjoint(scan.signals());
                double[] density = scan.acquisition().density();
                for (int i = 0; i < images.length; i++) {
                    float[] ours = forward[i];
                    float[] theirs = scan.signals()[i];
                    double inSignals = IntStream.range(0, ours.length)
                            .mapToDouble(j -> density[j % density.length] * ours[j] * theirs[j])
                            .sum();
                    double typical = Math.sqrt(Floats.dot(adjoint[i], adjoint[i]));
                    assertThat(Math.abs(inSignals - Floats.dot(images[i], adjoint[i])) / typical)
                            .isLessThan(2e-5);
                }
            }
        });
    }

    @ParameterizedTest
    @EnumSource(Style.class)
    void conjugateGradientsRecoverTheObject(Style style) {
        Scan blank = Scans.random(10, 9, 7, 200, 3, 2, 1);
        Model exact = Model.of(blank, Options.DEFAULT.with(Method.EXACT));
        float[][] object = Scans.noise(new Random(11), 2, 2 * 9 * 7);
        Arrays.fill(object[1], 0);
        Weft.local(1).spmd(world -> {
            try (Operator operator = new MessageOperator(world, exact)) {
                System.arraycopy(operator.forward(object), 0, blank.signals(), 0, 2);
            }
        });
        Images solved =
                Scans.deblur(blank, Options.DEFAULT.with(Mapping.WORKPILE).withIterations(12), style, 2, 1);
        assertThat(solved.coils().relativeError(new Images(exact, object, new double[0]).coils()))
                .isLessThan(1e-3);
    }

    @Test
    void computedDensityIsTheAreaOfEachSample() {
        int spokes = 64;
        int steps = 64;
        double[] radii = IntStream.range(0, spokes * steps)
                .mapToDouble(j -> (j % steps - 31.5) / 2)
                .toArray();
        double[] kx = IntStream.range(0, radii.length)
                .mapToDouble(j -> radii[j] * Math.cos(Math.PI * Math.floorDiv(j, steps) / spokes))
                .toArray();
        double[] ky = IntStream.range(0, radii.length)
                .mapToDouble(j -> radii[j] * Math.sin(Math.PI * Math.floorDiv(j, steps) / spokes))
                .toArray();
        double[] density = Density.of(kx, ky, 40, 36);
        for (int j = 0; j < radii.length; j++) {
            if (Math.abs(radii[j]) > 3 && Math.abs(radii[j]) < 11) {
                assertThat(density[j])
                        .isCloseTo(Math.abs(radii[j]) * Math.PI / spokes * 0.5 / (40 * 36), withinPercentage(5));
            }
        }
    }

    @Test
    void anAbsurdBandIsRefusedAtOnce() {
        Scan scan = Scans.random(12, 4, 4, 10, 1, 1, 1);
        scan.field().hertz()[0] = 1e12;
        for (Method method : List.of(Method.LINEAR, Method.LEAST_SQUARES)) {
            assertThatThrownBy(() -> Model.of(scan, Options.DEFAULT.with(method)))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining("--field-map-unit");
        }
    }
}
