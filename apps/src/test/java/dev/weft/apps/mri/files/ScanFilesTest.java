package dev.weft.apps.mri.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.weft.BadInputException;
import dev.weft.apps.mri.Acquisition;
import dev.weft.apps.mri.FieldMap;
import dev.weft.apps.mri.Scan;
import dev.weft.apps.mri.Scans;
import dev.weft.common.array.ArrayFiles;
import dev.weft.common.array.NdArray;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScanFilesTest {
    private static final int NX = 45;
    private static final int NY = 28;
    private static final double[] FOV = {0.3, 0.2};

    @TempDir
    Path folder;

    private final List<String> notes = new ArrayList<>();
    private int files;
    private Scan scan = Scans.random(1, NX, NY, 20, 5, 3, 1);
    private TrajectoryUnit unit = TrajectoryUnit.CYCLES_PER_FOV;
    private Axes axes = Axes.DEFAULT;
    private NdArray kspace = kspace(scan);
    private NdArray trajectory = trajectory(1, 1);
    private NdArray map = scan.field().toArray();
    private String mapUnit = "Hz";

    private static NdArray kspace(Scan scan) {
        int points = scan.acquisition().points();
        double[][] parts = IntStream.of(0, points)
                .mapToObj(from -> IntStream.range(0, scan.signals().length * points)
                        .mapToDouble(i -> scan.signals()[i / points][from + i % points])
                        .toArray())
                .toArray(double[][]::new);
        return NdArray.complex(
                        parts[0],
                        parts[1],
                        scan.slices(),
                        scan.coils(),
                        scan.acquisition().shots(),
                        scan.acquisition().samples())
                .reverseAxes();
    }

    private static double[] times(double[] values, double factor) {
        return Arrays.stream(values).map(value -> value * factor).toArray();
    }

    private NdArray trajectory(double perCycleX, double perCycleY) {
        Acquisition k = scan.acquisition();
        return NdArray.complex(times(k.kx(), perCycleX), times(k.ky(), perCycleY), k.shots(), k.samples())
                .reverseAxes();
    }

    private void use(Scan other) {
        scan = other;
        kspace = kspace(scan).squeeze();
        trajectory = trajectory(1, 1).squeeze();
        map = scan.field().toArray();
    }

    private String file(NdArray array) {
        Path file = folder.resolve(files++ + ".npy");
        ArrayFiles.write(file, "values", array);
        return file.toString();
    }

    private Scan read() {
        Acquisition k = scan.acquisition();
        NdArray density = NdArray.real(k.density(), k.shots(), k.samples());
        boolean samplesFirst = axes.order().getFirst() == Axes.Axis.SAMPLES;
        return new ScanFiles(
                        file(kspace),
                        file(trajectory),
                        unit,
                        file(samplesFirst ? density.reverseAxes() : density),
                        new MapSource.Stored(file(map), mapUnit, MapEdits.NONE),
                        axes,
                        new Geometry(FOV, null, null, k.dwell(), k.firstSample()))
                .read(notes::add);
    }

    private void assertReadsAsTheScan() {
        Scan read = read();
        assertThat(read.coils()).isEqualTo(scan.coils());
        assertThat(read.signals()).isDeepEqualTo(scan.signals());
        assertThat(read.acquisition().kx()).containsExactly(scan.acquisition().kx(), within(1e-5));
        assertThat(read.acquisition().ky()).containsExactly(scan.acquisition().ky(), within(1e-5));
        assertThat(read.acquisition().density()).isEqualTo(scan.acquisition().density());
        assertThat(read.acquisition().firstSample())
                .isEqualTo(scan.acquisition().firstSample());
        assertThat(read.field().hertz()).containsExactly(scan.field().hertz(), within(1e-9));
        assertThat(notes).isEmpty();
    }

    private AbstractThrowableAssert<?, ?> assertRefused() {
        return assertThatThrownBy(this::read).isInstanceOf(BadInputException.class);
    }

    @Test
    void everyUnitCountsPerAxisAndReachesTheEdge() {
        Map.of(
                        "cycles/fov",
                        trajectory(1, 1),
                        "Cycles/M",
                        trajectory(1 / FOV[0], 1 / FOV[1]),
                        "rad/m",
                        trajectory(2 * Math.PI / FOV[0], 2 * Math.PI / FOV[1]),
                        "normalized",
                        trajectory(1.0 / NX, 1.0 / NY))
                .forEach((name, values) -> {
                    unit = TrajectoryUnit.parse(name);
                    trajectory = values.asSingle();
                    assertReadsAsTheScan();
                });
    }

    @Test
    void aMapInRadiansIsConverted() {
        map = NdArray.real(times(map.re(), 2 * Math.PI), NX, NY);
        mapUnit = "rad/s";
        assertReadsAsTheScan();
    }

    @Test
    void coordinatesComeLastOrAsBartHasThem() {
        double[] both = Stream.of(trajectory.re(), trajectory.im())
                .flatMapToDouble(Arrays::stream)
                .toArray();
        for (int count : new int[] {2, 3}) {
            trajectory =
                    NdArray.real(Arrays.copyOf(both, count * 100), count, 20, 5).transpose(1, 2, 0);
            assertReadsAsTheScan();
        }
        trajectory = NdArray.complex(Arrays.copyOf(both, 300), new double[300], 3, 20, 5);
        kspace = kspace.reshape(1, 20, 5, 3);
        assertReadsAsTheScan();
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 1", "1, 4, 1", "5, 1, 1", "1, 2, 3", "5, 2, 3"})
    void anAxisOfOneMayVanish(int shots, int coils, int slices) {
        use(Scans.random(2, NX, NY, 20, shots, coils, slices));
        assertReadsAsTheScan();
        kspace = kspace(scan);
        assertReadsAsTheScan();
    }

    @Test
    void slicesOfOneCoilNeedTheirAxisSaid() {
        use(Scans.random(3, NX, NY, 20, 5, 1, 3));
        assertRefused().hasMessageContainingAll("3 slices", "--axes");
        kspace = kspace(scan);
        assertReadsAsTheScan();
        kspace = kspace.squeeze();
        axes = Axes.parse("samples,shots,slices");
        assertReadsAsTheScan();
    }

    @Test
    void axesOfEqualLengthAreInTheDefaultOrderUnlessNamed() {
        use(Scans.random(4, NX, NY, 6, 6, 6, 1));
        assertReadsAsTheScan();
        kspace = kspace.reverseAxes();
        trajectory = trajectory.reverseAxes();
        axes = Axes.parse("Coils, shots, samples");
        assertReadsAsTheScan();
    }

    @Test
    void anotherOrderIsNotGuessed() {
        kspace = kspace.reverseAxes();
        assertRefused().hasMessageContainingAll("(1, 3, 5, 20)", "5 shots of 20 samples", "--axes");
    }

    @ParameterizedTest
    @CsvSource({"cycles/fov, leaves the grid", "normalised, leaves the grid", "rad/m, under a tenth"})
    void aWrongUnitIsRefusedAndTheLikelyOneNamed(String wrong, String complaint) {
        trajectory = trajectory(1 / FOV[0], 1 / FOV[1]);
        unit = TrajectoryUnit.parse(wrong);
        assertRefused().hasMessageContainingAll(complaint, "likely cycles/m");
    }

    @Test
    void theEdgeOfAnOddGridIsNotRounded() {
        trajectory = trajectory(23 / 22.5, 1);
        assertRefused().hasMessageContaining("leaves the grid");
    }

    @Test
    void notANumberIsRefusedWhereverItIs() {
        for (NdArray array :
                List.of(kspace, trajectory, map, NdArray.real(scan.acquisition().density(), 100))) {
            double kept = array.re()[7];
            array.re()[7] = Double.NaN;
            assertRefused().hasMessageContainingAll("NaN", ".npy");
            array.re()[7] = kept;
        }
    }

    @Test
    void editsApplyInOrder() {
        String file = file(NdArray.real(new double[] {1, 0, Double.NaN, 8, 2, 0, 0, 0}, 2, 4));
        FieldMap edited = new MapSource.Stored(file, "Hz", new MapEdits(true, true, false, true, true, 100)).read();
        assertThat(edited.nx()).isEqualTo(4);
        assertThat(edited.hertz()).containsExactly(92, 92, 92, 92, 99, 98, 99, 98);
    }

    @Test
    void resamplingKeepsTheCentreAndASlope() {
        FieldMap slope = new FieldMap(
                8,
                5,
                1,
                IntStream.range(0, 40)
                        .mapToDouble(i -> 10 * (Math.floorDiv(i, 5) - 4) + i % 5 - 2)
                        .toArray());
        NdArray fine = MapEdits.resample(slope, 16, 15).toArray();
        assertThat(fine.get(8, 7, 0)).isZero();
        assertThat(fine.get(11, 3, 0)).isCloseTo(15 - 4 / 3.0, within(1e-12));
    }

    @Test
    void twoEchoesGiveTheFieldWithTheScansSign() {
        double[] hertz = {-150, 20, 0, 180};
        List<String> echoes = Stream.of(0.004, 0.0065)
                .map(time -> file(NdArray.complex(
                        Arrays.stream(hertz)
                                .map(f -> Math.cos(1 - 2 * Math.PI * f * time))
                                .toArray(),
                        Arrays.stream(hertz)
                                .map(f -> Math.sin(1 - 2 * Math.PI * f * time))
                                .toArray(),
                        2,
                        2)))
                .toList();
        assertThat(new MapSource.Echoes(echoes, 0.0025, MapEdits.NONE).read().hertz())
                .containsExactly(hertz, within(1e-9));
    }

    @Test
    void pairsAreReadAsTyped() {
        Geometry typed = Geometry.parse("240 X 180mm", "192,144", null, "10 us", null);
        assertThat(typed.voxelSize(192, 144)).containsExactly(new double[] {1.25e-3, 1.25e-3}, within(1e-15));
        assertThat(typed.matrix()).containsExactly(192, 144);
        assertThatThrownBy(() -> Geometry.parse("384", null, null, null, null))
                .hasMessageContainingAll("--fov", "unit");
    }
}
