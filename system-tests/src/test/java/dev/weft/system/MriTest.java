package dev.weft.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.weft.apps.mri.Demo;
import dev.weft.apps.mri.FieldMap;
import dev.weft.apps.mri.Scan;
import dev.weft.apps.mri.files.Axes;
import dev.weft.apps.mri.files.Geometry;
import dev.weft.apps.mri.files.MapEdits;
import dev.weft.apps.mri.files.MapSource;
import dev.weft.apps.mri.files.ScanFiles;
import dev.weft.common.Json;
import dev.weft.common.array.ArrayFiles;
import dev.weft.common.array.NdArray;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class MriTest {
    @TempDir
    Path folder;

    private static Path data(String name) {
        return Needs.shared("data/mri/" + name);
    }

    /** The measured scan, without its map. */
    private static List<Object> measured() {
        return List.of(
                "mri",
                "--kspace",
                data("octopus/rawdata_spiral.mat"),
                "--trajectory",
                data("octopus/ktraj.npy"),
                "--trajectory-unit",
                "cycles/m",
                "--density",
                data("octopus/dcf.mat"),
                "--fov",
                "384mm",
                "--dwell",
                "10us",
                "--first-sample",
                "4.6ms");
    }

    private static List<Object> preparedMap() {
        return List.of("--field-map", data("octopus/fieldmap_hz_prepared.npy"), "--field-map-unit", "Hz");
    }

    private static double error(Path image, String reference) {
        return ArrayFiles.read(image).relativeError(ArrayFiles.read(data("octopus/" + reference)));
    }

    @ParameterizedTest
    @CsvSource({"memory, 2, static", "messages, 3, workpile"})
    void correctsTheMeasuredScan(String style, int nodes, String mapping) {
        Path image = folder.resolve("image.npy");
        Path coils = folder.resolve("coils.mat");
        Run run = Run.weft(
                measured(),
                preparedMap(),
                "--style",
                style,
                "-n",
                nodes,
                "--mapping",
                mapping,
                "--out",
                image,
                "--out-coils",
                coils,
                "--json");
        assertThat(Json.MAPPER.readTree(run.output()).get("nodes").asInt()).isEqualTo(nodes);
        assertThat(run.err()).doesNotContain("WARNING");
        assertThat(error(image, "ref_corrected_rss.npy")).isLessThan(1e-3);
        assertThat(ArrayFiles.read(coils)
                        .slice(2, 0)
                        .relativeError(ArrayFiles.read(data("octopus/ref_corrected_coil0.npy"))))
                .isLessThan(1e-3);
    }

    @ParameterizedTest
    @CsvSource({"openmpi, memory", "mpich, messages"})
    void correctsItOnTwoHosts(String mpi, String style) {
        Path image = folder.resolve("image.npy");
        Run.onTwoHosts(mpi, measured(), preparedMap(), "--style", style, "-t", 1, "--out", image)
                .output();
        assertThat(error(image, "ref_corrected_rss.npy")).isLessThan(1e-3);
    }

    @Test
    void takesTheMapAsPublishedAndWritesEveryOutput() throws IOException {
        Path image = folder.resolve("image.nii.gz");
        Path page = folder.resolve("report.html");
        Run.weft(
                        measured(),
                        "-n",
                        1,
                        "-t",
                        1,
                        "--field-map",
                        data("octopus/fieldmap_unwrapped.nii.gz"),
                        "--field-map-unit",
                        "rad/s",
                        "--flip-map",
                        "y",
                        "--out",
                        image,
                        "--out",
                        folder.resolve("image.png"),
                        "--report",
                        page)
                .output();
        assertThat(error(image, "ref_map_as_published_rss.npy")).isLessThan(1e-3);
        assertThat(ArrayFiles.read(image).voxelSize()).containsExactly(new double[] {0.002, 0.002}, within(1e-9));
        assertThat(ImageIO.read(folder.resolve("image.png").toFile()).getWidth())
                .isEqualTo(192);
        assertThat(Files.readString(page)).contains("Before", "After", "Field map", "image/png");
    }

    @Test
    void preparesTheMapAsItsReferenceWas() {
        FieldMap map = new MapSource.Stored(
                        data("octopus/fieldmap_unwrapped.nii.gz").toString(),
                        "rad/s",
                        new MapEdits(false, false, true, false, true, 1 / 2.46e-3))
                .read();
        double[] reference =
                ArrayFiles.read(data("octopus/fieldmap_hz_prepared.npy")).re();
        // Where two known pixels are equally near, either may be taken.
        assertThat(IntStream.range(0, reference.length)
                        .filter(i -> Math.abs(map.hertz()[i] - reference[i]) > 1e-3)
                        .count())
                .isLessThan(reference.length / 20);
    }

    @Test
    void bartReadsTheImageAndAgreesWithIt() throws IOException {
        Path ones = folder.resolve("ones.npy");
        ArrayFiles.write(
                ones,
                "ones",
                NdArray.real(IntStream.range(0, 32).mapToDouble(_ -> 1).toArray(), 32));
        JsonNode summary = Json.MAPPER.readTree(Run.weft(
                        "mri",
                        "--kspace",
                        data("formats/cfl/ksp.cfl"),
                        "--trajectory",
                        data("formats/cfl/traj.cfl"),
                        "--trajectory-unit",
                        "cycles/fov",
                        "--density",
                        ones,
                        "--matrix",
                        32,
                        "--frequencies",
                        3,
                        "--mapping",
                        "one-to-one",
                        "--out-coils",
                        folder.resolve("ours.cfl"),
                        "--json")
                .output());
        assertThat(summary.get("workers").asInt()).isEqualTo(3);
        // Its own image of these data differs by a factor, and by its gridding error.
        Run.of(
                        Needs.program("bart"),
                        "nrmse",
                        "-s",
                        "-t",
                        0.005,
                        data("formats/cfl").resolve("img"),
                        folder.resolve("ours"))
                .output();
    }

    @Test
    void aFailedRunLeavesTheOutputAsItWas() throws IOException {
        Path image = Files.writeString(folder.resolve("image.npy"), "earlier");
        Run missing = Run.weft(
                measured(),
                "-n",
                2,
                "--style",
                "messages",
                "--field-map",
                "absent.npy",
                "--field-map-unit",
                "Hz",
                "--out",
                image);
        assertThat(missing.status()).isEqualTo(2);
        assertThat(missing.err()).contains("absent.npy").hasLineCount(1);
        Run unitless = Run.weft(measured(), preparedMap().subList(0, 2), "--out", image);
        assertThat(unitless.status()).isEqualTo(2);
        assertThat(unitless.err()).contains("--field-map-unit");
        assertThat(image).hasContent("earlier");
    }

    @Test
    void theDemoGivesBackItsPhantom() {
        Path image = folder.resolve("image.npy");
        Run.weft("mri", "--demo", "-t", 1, "--out", image).output();
        // Uncorrected, it is off by 0.3. The corners of k-space, which a spiral leaves out, account for 0.08.
        assertThat(Demo.errorInPhantom(ArrayFiles.read(image))).isLessThan(0.12);
    }

    @Test
    void theStudyCountsTheBytesOfItsMessages() {
        JsonNode run = Json.MAPPER
                .readTree(Run.weft(
                                "study",
                                "mri",
                                "--styles",
                                "messages",
                                "--mappings",
                                "static",
                                "--node-counts",
                                2,
                                "--frequencies",
                                8,
                                "--coils",
                                2,
                                "--report",
                                folder.resolve("study.html"),
                                "--json")
                        .output())
                .at("/rounds/0/runs/0");
        double model = 8 * (3 * 75008 + 65536);
        double oneSignalAndItsImage = 8 * (75008 + 65536);
        assertThat(run.get("bytes").asDouble()).isCloseTo(model + oneSignalAndItsImage, within(200.0));
        assertThat(folder.resolve("study.html")).content().contains("Speed-up");
    }

    @Test
    void readsIsmrmrdAndLetsOptionsOverrideItsHeader() {
        String file = data("formats/ismrmrd/signals_spiralout_clean_slc30.h5").toString();
        MapSource map = new MapSource.Stored(data("formats/npz/fmap.npz").toString(), "rad/s", MapEdits.NONE);
        assertThatThrownBy(
                        () -> new ScanFiles(file, null, null, null, map, Axes.DEFAULT, Geometry.UNKNOWN).read(_ -> {}))
                .hasMessageContainingAll("dwell time of 0", "--dwell");
        Scan scan = new ScanFiles(
                        file, null, null, null, map, Axes.DEFAULT, Geometry.parse(null, "240", null, "2us", null))
                .read(_ -> {});
        assertThat(List.of(
                        scan.acquisition().samples(),
                        scan.acquisition().shots(),
                        scan.coils(),
                        scan.field().nx()))
                .containsExactly(4940, 15, 1, 240);
        assertThat(scan.voxelSize()).containsExactly(new double[] {0.22 / 240, 0.22 / 240, 0.001}, within(1e-12));
    }

    @ParameterizedTest
    @ValueSource(strings = {"ismrmrd/signals_spiralout_clean_slc30.h5", "mat73/partial.mat"})
    void refusesTruncatedHdf5(String name) throws IOException {
        byte[] whole = Files.readAllBytes(data("formats/" + name));
        String half = Files.write(folder.resolve(Path.of(name).getFileName()), Arrays.copyOf(whole, whole.length / 2))
                .toString();
        assertThatThrownBy(() -> new ScanFiles(
                                name.endsWith(".mat") ? half + ":var2" : half,
                                null,
                                null,
                                null,
                                null,
                                Axes.DEFAULT,
                                Geometry.UNKNOWN)
                        .read(_ -> {}))
                .hasMessageContaining("truncated");
    }

    @Test
    void readsMatlab73() {
        Path arrays = data("formats/mat73/array.mat");
        assertThat(ArrayFiles.read(arrays, "a2x2").re()).containsExactly(1, 3, 4, 2);
        assertThat(ArrayFiles.read(arrays, "a2x2x2").slice(2, 1).re()).containsExactly(1, 2, 3, 4);
        assertThat(ArrayFiles.read(arrays, "a1x2").shape()).containsExactly(1, 2);
        assertThat(ArrayFiles.read(arrays, "empty").size()).isZero();
        NdArray complex = ArrayFiles.read(data("formats/mat73/complex.mat"));
        assertThat(complex.re()).containsExactly(1, -1, 1, 1, -1, -1, 0);
        assertThat(complex.im()).containsExactly(0, 0, 1, -1, 1, -1, 1);
        Path partial = data("formats/mat73/partial.mat");
        assertThat(ArrayFiles.variables(partial))
                .hasSize(2)
                .allSatisfy(name -> assertThat(ArrayFiles.read(partial, name)
                                .requireFinite(name)
                                .size())
                        .isPositive());
    }

    @Test
    void numpyAndScipyReadWhatIsWritten() {
        NdArray array = NdArray.complex(new double[] {0, 1, 2, 3, 4, 5}, new double[] {0, 0, 0, 0, 0, -1}, 2, 3);
        Stream.of("a.npy", "a.npz", "a.mat").forEach(name -> ArrayFiles.write(folder.resolve(name), "a", array));
        String script = """
                import os, sys, numpy, scipy.io
                os.chdir(sys.argv[1])
                for a in numpy.load('a.npy'), numpy.load('a.npz')['a'], scipy.io.loadmat('a.mat')['a']:
                    assert a.tolist() == [[0, 1, 2], [3, 4, 5 - 1j]], a
                """;
        Run.of(Needs.peer("scipy/bin/python"), "-c", script, folder).output();
    }
}
