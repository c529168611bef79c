package dev.weft.apps.plan.dose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.weft.apps.plan.patient.Grid;
import dev.weft.apps.plan.patient.Patient;
import dev.weft.apps.plan.patient.Phantom;
import dev.weft.apps.plan.patient.Point;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DoseTest {
    private static final Direction FRONT = new Direction(0, 0);
    /** Voxels of unequal sides. The surface is half a voxel in front of y = 0, so that voxel j lies at a depth of 2j + 1 mm. */
    private static final Grid TANK = new Grid(161, 170, 41, 1, 2, 4);

    private static final RayTracer WATER = new RayTracer(TANK, filled(TANK.size()));

    private static float[] filled(int size) {
        float[] density = new float[size];
        Arrays.fill(density, 1);
        return density;
    }

    /** In the tank, at a source-surface distance of 100 cm, on lines along y that are so many voxels from the axis. */
    private static float[] line(Beam beam, int x, int z) {
        int[] voxels = IntStream.range(0, TANK.ny())
                .map(y -> TANK.index(80 + x, y, 20 + z))
                .toArray();
        return new Exposure(TANK, WATER, BeamsEye.of(FRONT, new Point(80, -1, 80)), voxels).unitDose(beam);
    }

    private static Beam square(Energy energy, double side, Wedge wedge) {
        return new Beam(FRONT, energy, "square", Aperture.square(side), wedge, 1);
    }

    private static double atDepth(float[] line, int centimetres) {
        return (line[5 * centimetres - 1] + line[5 * centimetres]) / 2;
    }

    /** Percent depth doses at 5 to 30 cm, from the generic tables of Chamberlain's OpposingFields. */
    @ParameterizedTest
    @CsvSource({
        "MV6, 86.2 66.3 50.4 38.1 28.8 21.9",
        "MV15, 94.0 76.5 61.7 49.7 40.0 32.0",
        "MV18, 96.4 79.5 64.9 52.8 42.9 35.1"
    })
    void depthDoseInWaterIsWithinTwoPointsOfTheTables(Energy energy, String table) {
        float[] line = line(square(energy, 100, Wedge.NONE), 0, 0);
        double peak =
                IntStream.range(0, line.length).mapToDouble(y -> line[y]).max().orElseThrow();
        double[] percents = IntStream.rangeClosed(1, 6)
                .mapToDouble(step -> 100 * atDepth(line, 5 * step) / peak)
                .toArray();
        assertThat(percents)
                .containsExactly(
                        Stream.of(table.split(" "))
                                .mapToDouble(Double::parseDouble)
                                .toArray(),
                        within(2.0));
    }

    @ParameterizedTest
    @CsvSource({"MV6,15", "MV6,30", "MV6,45", "MV6,60", "MV15,30", "MV15,60", "MV18,15", "MV18,45"})
    void aWedgeTiltsTheIsodoseAtTenCentimetresByItsAngle(Energy energy, int degrees) {
        Beam beam = square(energy, 100, new Wedge(degrees, Wedge.Heel.PLUS_U));
        double level = atDepth(line(beam, 0, 0), 10);
        double rise = depthOf(line(beam, -10, 0), level) - depthOf(line(beam, 10, 0), level);
        assertThat(Math.toDegrees(Math.atan(rise / 20))).isCloseTo(degrees, within(4.0));
    }

    private static double depthOf(float[] line, double level) {
        int y = IntStream.range(20, TANK.ny())
                .filter(next -> line[next] < level)
                .findFirst()
                .orElseThrow();
        return 2 * (y - (level - line[y]) / (line[y - 1] - line[y])) + 1;
    }

    @Test
    void aWedgePassesItsFactorOnTheAxisAndLessUnderItsHeel() {
        Beam wedged = square(Energy.MV6, 100, new Wedge(45, Wedge.Heel.MINUS_V));
        assertThat(atDepth(line(wedged, 0, 0), 10) / atDepth(line(square(Energy.MV6, 100, Wedge.NONE), 0, 0), 10))
                .isCloseTo(0.49, within(1e-4));
        assertThat(atDepth(line(wedged, 0, -5), 10)).isLessThan(0.85 * atDepth(line(wedged, 0, 5), 10));
    }

    @Test
    void theFieldEdgeHasItsPenumbraAndTheIsocentreItsReferenceDose() {
        int[] across = IntStream.range(80, 161).map(x -> TANK.index(x, 7, 20)).toArray();
        float[] dose = new Exposure(TANK, WATER, BeamsEye.of(FRONT, new Point(80, 14, 80)), across)
                .unitDose(square(Energy.MV6, 100, Wedge.NONE));
        assertThat(dose[0]).isCloseTo(1, within(0.005f));
        // A Gaussian of 3 mm leaves 84.1% one sigma inside the edge, and 15.9% one sigma outside, over 2% of leakage.
        assertThat(new float[] {dose[47], dose[50], dose[53], dose[75]})
                .containsExactly(new float[] {0.844f, 0.51f, 0.176f, 0.02f}, within(0.015f));
    }

    @Test
    void fiveCentimetresOfWaterAndFiveOfLungAreSixAndAQuarter() {
        Grid grid = new Grid(3, 20, 3, 7, 5, 11);
        float[] density = filled(grid.size());
        Arrays.stream(grid.voxelsWhere(point -> point.y() >= 50)).forEach(voxel -> density[voxel] = 0.25f);
        assertThat(new RayTracer(grid, density).depth(new Point(7, 97.5, 11), new Point(7, -900, 11)))
                .isCloseTo(62.5, within(1e-9));
    }

    @RepeatedTest(60)
    void tracingAgreesWithTinyStepsAlongTheRay(RepetitionInfo draw) {
        SplittableRandom random = new SplittableRandom(draw.getCurrentRepetition());
        Grid grid = new Grid(7, 5, 6, 3, 5, 2);
        float[] density = new float[grid.size()];
        IntStream.range(0, density.length).forEach(voxel -> density[voxel] = (float) random.nextDouble(0.1, 2));
        Point point = random.nextBoolean()
                ? grid.centre(random.nextInt(grid.size()))
                : new Point(random.nextDouble(-5, 25), random.nextDouble(-5, 25), random.nextDouble(-5, 15));
        Point source = point.plus(40, new Direction(15 * random.nextInt(24), 45 * random.nextInt(4)).toSource());
        double sum = 0;
        for (int step = 0; step < 20_000; step++) {
            Point at = point.plus((step + 0.5) / 20_000, source.minus(point));
            int x = (int) Math.round(at.x() / 3);
            int y = (int) Math.round(at.y() / 5);
            int z = (int) Math.round(at.z() / 2);
            sum += x >= 0 && x < 7 && y >= 0 && y < 5 && z >= 0 && z < 6
                    ? density[grid.index(x, y, z)] * 40.0 / 20_000
                    : 0;
        }
        assertThat(new RayTracer(grid, density).depth(point, source)).isCloseTo(sum, within(0.02));
    }

    @ParameterizedTest
    @CsvSource({"0,0, 0,-1,0", "90,0, 1,0,0", "180,0, 0,1,0", "270,90, 0,0,1"})
    void aBeamEntersOnTheSideThatItsAnglesName(double gantry, double couch, double x, double y, double z) {
        Point middle = new Point(80, 170, 80);
        Point side = new Point(x, y, z);
        int[] voxels = Stream.of(middle.plus(48, side), middle.plus(-48, side))
                .mapToInt(point -> TANK.index((int) point.x(), (int) point.y() / 2, (int) point.z() / 4))
                .toArray();
        float[] dose = new Exposure(TANK, WATER, BeamsEye.of(new Direction(gantry, couch), middle), voxels)
                .unitDose(square(Energy.MV6, 60, Wedge.NONE));
        assertThat(dose[0] / dose[1]).isBetween(1.5f, 2f);
    }

    @Test
    void anApertureCoversItsTargetAndAShieldSparesItsOrgan() {
        Patient ring = Phantom.CSHAPE.patient();
        int[] target = ring.structure("Target").voxels();
        int[] core = ring.structure("Core").voxels();
        Point isocentre = ring.grid().centre(core[core.length / 2]);
        Direction oblique = new Direction(20, 0);
        BeamsEye eye = BeamsEye.of(oblique, isocentre);
        Aperture open = Aperture.around(target, ring.grid(), eye, 5);
        Function<Aperture, float[]> dose = aperture -> new Plan(
                        ring.grid(), isocentre, List.of(new Beam(oblique, Energy.MV6, "", aperture, Wedge.NONE, 1)))
                .dose(ring);
        float[] unshielded = dose.apply(open);
        float[] shielded = dose.apply(open.without(Aperture.around(core, ring.grid(), eye, 0)));
        assertThat(Arrays.stream(target)).allMatch(voxel -> unshielded[voxel] > 0.65);
        assertThat(Arrays.stream(ring.grid().voxelsWhere(point -> Math.abs(point.z() - isocentre.z()) > 65)))
                .allMatch(voxel -> unshielded[voxel] < 0.03);
        assertThat(Arrays.stream(core).mapToDouble(voxel -> shielded[voxel]).sum())
                .isLessThan(0.15
                        * Arrays.stream(core)
                                .mapToDouble(voxel -> unshielded[voxel])
                                .sum());
    }

    @Test
    void theExponentialIsAccurate() {
        float[] x = new float[64];
        IntStream.range(0, 64).forEach(i -> x[i] = (i - 32) / 32f);
        float[] result = new float[64];
        Rows.timesExponential(filled(64), 2, 3, x, result);
        IntStream.range(0, 64)
                .forEach(i -> assertThat(result[i] / (2 * Math.exp(3 * x[i]))).isCloseTo(1, within(1e-5)));
    }

    @Test
    void sumsHaveTheBitsOfSixteenScalarStrandsOnAnyVectorWidth() {
        SplittableRandom random = new SplittableRandom(1);
        float[][] rows = new float[6][320];
        Arrays.stream(rows).forEach(row -> IntStream.range(0, row.length).forEach(i -> row[i] = random.nextFloat()));
        double[] dots = new double[5];
        new Rows().dots(rows, 5, rows[5], dots);
        for (int k = 0; k < 5; k++) {
            float[] strands = new float[Rows.BLOCK];
            for (int i = 0; i < 320; i++) {
                strands[i % Rows.BLOCK] = Math.fma(rows[k][i], rows[5][i], strands[i % Rows.BLOCK]);
            }
            assertThat(dots[k]).isEqualTo(Rows.total(strands, 0));
        }
    }
}
