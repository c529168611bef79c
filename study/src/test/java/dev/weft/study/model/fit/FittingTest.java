package dev.weft.study.model.fit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.weft.BadInputException;
import dev.weft.Weft;
import dev.weft.common.Json;
import dev.weft.study.bench.Bench;
import dev.weft.study.bench.Machine;
import dev.weft.study.model.machine.Curve;
import dev.weft.study.model.machine.MachineModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FittingTest {
    private static final String CLEAN = "8 0.5\n1024 0.75\n4096 1.5\n1048576 256.5\n";

    @TempDir
    Path folder;

    private static double twoProtocols(long bytes) {
        return bytes <= 4096 ? 2 + bytes * 1e-3 : 15 + bytes * 2e-4;
    }

    @Test
    void findsAProtocolSwitchThroughNoise() {
        Random random = new Random(3);
        Curve curve = PiecewiseFit.of(IntStream.range(0, 23)
                .mapToObj(
                        power -> new Point(1L << power, twoProtocols(1L << power) * (1 + 0.01 * random.nextGaussian())))
                .toList());
        assertThat(curve.pieces()).extracting(Curve.Piece::fromBytes).containsExactly(1L, 8192L);
        assertThat(curve.pieces().getFirst().alphaMicros()).isCloseTo(2, withinPercentage(2));
        assertThat(curve.pieces().getLast().betaMicrosPerByte()).isCloseTo(2e-4, withinPercentage(2));
        assertThat(curve.micros(1 << 30)).isCloseTo(twoProtocols(1 << 30), withinPercentage(2));
        assertThat(curve.micros(6000)).isBetween(twoProtocols(4096), twoProtocols(8192));
    }

    @Test
    void aStraightLineStaysOnePiece() {
        Curve curve = PiecewiseFit.of(IntStream.range(0, 20)
                .mapToObj(power -> new Point(1L << power, 3 + Math.scalb(1e-4, power)))
                .toList());
        assertThat(curve.pieces())
                .singleElement()
                .satisfies(piece -> assertThat(piece.alphaMicros()).isCloseTo(3, within(1e-9)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "# OSU MPI Latency Test v5.8\n# Size          Latency (us)\n8     0.50\n1024     0.75\n4096    1.50\n1048576   256.50\n",
                "\n# OSU MPI Latency Test v7.3\n# Datatype: MPI_CHAR.\n# Size       Avg Latency(us)   Min Latency(us)\n8 0.5 0.1\n1024 0.75 0.1\nWarning: a port is down\n4096 1.5 0.1\n1048576 256.5 0.1\n",
                "\uFEFFRun of May\r\nSIZE;LATENCY (µs)\r\n8;0,5\r\n;\r\n1.024;0,75\r\n4.096;1,5\r\n1.048.576;256,5\r\n",
                "time_ns,bytes\n500,8\n750,\"1,024\"\n\"1,500.0\",\"4,096\"\n256500,\"1,048,576\"\n",
                "bytes\tseconds\n1048576\t2.565e-4\n8\t5E-07\n1024\t7.5e-7\n4096\t1.5e-6",
                "8 0,5\n1024 0,75\n4096 1,5\n1048576 256,5\n"
            })
    void timingsReadTheSameHoweverTheyWereSaved(String text) throws IOException {
        assertSameAsClean(text);
    }

    @Test
    void readsEveryFormOfBench() throws IOException {
        List<Bench.Row> rows = new ArrayList<>();
        for (Point point : TimingFile.read(save(CLEAN)).get("pingpong")) {
            rows.add(new Bench.Row("pingpong", point.bytes(), point.micros(), 0.1, 900, 5, 6));
            rows.add(new Bench.Row("allreduce", point.bytes(), 77, 0.1, 900, 5, 6));
        }
        Weft.local(1).spmd(world -> {
            Bench.Report report = new Bench.Report(Bench.VERSION, Machine.of(world), rows);
            for (String text : List.of(
                    Json.MAPPER.writeValueAsString(report),
                    report.table().csv(),
                    report.machine() + ".\n\n" + report.table())) {
                assertSameAsClean(text);
            }
        });
    }

    private void assertSameAsClean(String text) throws IOException {
        Fit fit = Fitting.read(save(text));
        assertThat(fit.machine().oneWay().pieces()).singleElement().satisfies(piece -> {
            assertThat(piece.alphaMicros()).isCloseTo(0.5, withinPercentage(0.5));
            assertThat(piece.betaMicrosPerByte()).isCloseTo(1.0 / 4096, withinPercentage(0.5));
        });
        assertThat(fit.residuals().stream()
                        .mapToDouble(Fit.Residual::measuredMicros)
                        .sorted()
                        .toArray())
                .containsExactly(new double[] {0.5, 0.75, 1.5, 256.5}, within(1e-9));
    }

    @Test
    void aUnitInAnOldEncodingIsNotTakenForSeconds() throws IOException {
        Path file = Files.writeString(folder.resolve("old"), "bytes;time (µs)\n8;1\n16;2\n32;3\n", ISO_8859_1);
        assertThatThrownBy(() -> Fitting.read(file)).hasMessageContaining("save the file as UTF-8");
        Files.writeString(file, "Messung für uns\nbytes;time (us)\n8;1\n16;2\n32;3\n", ISO_8859_1);
        assertThat(Fitting.read(file).residuals().getFirst().measuredMicros()).isEqualTo(1);
    }

    @Test
    void badTimingsAreNamed() {
        assertThatThrownBy(() -> Fitting.read(save("8 1\n8 2\n16 2\n")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("too few points");
        assertThatThrownBy(() -> Fitting.read(save("# OSU MPI Bandwidth Test v7.3\n" + CLEAN)))
                .hasMessageContaining("not the OSU latency test");
        assertThatThrownBy(() -> Fitting.read(save("size,MB/s\n" + CLEAN))).hasMessageContaining("is a time");
        assertThatThrownBy(() -> Fitting.read(save(CLEAN + "64 -1\n"))).hasMessageContaining("line 5");
        assertThatThrownBy(() -> Fitting.read(save(CLEAN + "64 n/a\n"))).hasMessageContaining("line 5");
        assertThatThrownBy(() -> Fitting.read(save(CLEAN + "8388608\t2,048\n"))).hasMessageContaining("thousands");
        assertThatThrownBy(() -> Fitting.read(save("hello"))).hasMessageContaining("no ping-pong times");
        assertThatThrownBy(() -> Fitting.read(save("{\"version\": 1, \"results\": [")))
                .hasMessageContaining("not JSON");
    }

    @Test
    void aMeasuredMachineSurvivesItsFile() throws IOException {
        Fit[] fits = new Fit[2];
        Weft.local(2).spmd(world -> fits[world.rank()] = new Fitting(4096, 1).measure(world));
        Fit fit = fits[0];
        assertThat(fits[1]).isEqualTo(fit);
        assertThat(fit.medianHeldOutError()).containsKeys("pingpong", "allreduce", "ringsum");
        assertThat(fit.heldOut())
                .extracting(Fit.Residual::bytes)
                .doesNotContainAnyElementsOf(
                        fit.residuals().stream().map(Fit.Residual::bytes).toList());
        assertThat(fit.page().html()).contains("o_send");
        Path file = folder.resolve("machine.json");
        fit.machine().write(file);
        assertThat(MachineModel.read(file)).isEqualTo(fit.machine());
        String json = Files.readString(file);
        assertThatThrownBy(() -> MachineModel.read(save(json.replace("\"version\" : 1", "\"version\" : 2"))))
                .hasMessageContaining("version 2");
        assertThatThrownBy(() -> MachineModel.read(save(json.replace("\"copy\"", "\"kopy\""))))
                .hasMessageContaining("lacks 'copy'");
        assertThatThrownBy(() -> MachineModel.read(save(json.replaceAll("(betaMicrosPerByte\" : )[^\\s]+", "$1-1"))))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("do not fall");
    }

    private Path save(String text) throws IOException {
        return Files.writeString(folder.resolve("times"), text);
    }
}
