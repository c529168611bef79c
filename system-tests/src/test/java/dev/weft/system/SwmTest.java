package dev.weft.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.weft.Weft;
import dev.weft.apps.swm.Diagnostics;
import dev.weft.apps.swm.Forecast;
import dev.weft.apps.swm.Problem;
import dev.weft.apps.swm.ShallowWater;
import dev.weft.apps.swm.TestCase;
import dev.weft.common.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class SwmTest {
    private static final List<String> SMALL =
            List.of("swm", "--case", "5", "--truncation", "T10", "--levels", "3", "--json");

    @TempDir
    Path folder;

    private static void assertEqualsSerialAfterSixSteps(Run run) {
        JsonNode found = Json.MAPPER.readTree(run.output());
        Weft.local(1).run(cluster -> {
            Diagnostics serial = ShallowWater.run(cluster, Forecast.of(Problem.of(TestCase.MOUNTAIN, 10), 6))
                    .last();
            assertThat(found.get("mass").asDouble()).isCloseTo(serial.mass(), withinPercentage(1e-11));
            assertThat(found.get("kineticEnergy").asDouble())
                    .isCloseTo(serial.kineticEnergy(), withinPercentage(1e-11));
            assertThat(found.get("enstrophy").asDouble()).isCloseTo(serial.enstrophy(), withinPercentage(1e-11));
        });
    }

    @Test
    void writesFilesThatOthersReadAndResumes() throws IOException {
        Path netcdf = folder.resolve("run.nc");
        Path restart = folder.resolve("run.swm");
        Run.weft(
                        SMALL,
                        "--grid",
                        "2x1",
                        "--hours",
                        1,
                        "--every",
                        "40min",
                        "-o",
                        netcdf,
                        "--save",
                        restart,
                        "--map",
                        "vorticity=" + folder.resolve("map%d.png"))
                .output();
        assertThat(ImageIO.read(folder.resolve("map000002.png").toFile()).getWidth())
                .isEqualTo(1024);
        assertThat(Run.of(Needs.program("ncdump"), "-v", "time,lon", netcdf).output())
                .contains(
                        "time = UNLIMITED ; // (3 currently)",
                        "double height(time, lev, lat, lon)",
                        ":Conventions = \"CF-1.8\"",
                        "time = 0, 0.666666666666667, 1 ;",
                        "lon = 0, 11.25, 22.5,");
        assertEqualsSerialAfterSixSteps(
                Run.weft("swm", "--resume", restart, "--steps", 3, "--style", "memory", "-n", 2, "--json"));
    }

    @ParameterizedTest
    @CsvSource({"openmpi, --grid=2x1 --fourier=dfft", "mpich, --grid=1x2 --send-ahead", "openmpi, --style=memory"})
    void twoHostsEqualTheSerialRun(String mpi, String options) {
        assertEqualsSerialAfterSixSteps(Run.onTwoHosts(mpi, SMALL, "--steps", 6, List.of(options.split(" "))));
    }

    @ParameterizedTest
    @CsvSource({
        "--grid=3x1 --fourier=dfft, nearest that works is --grid 1x3",
        "--dt=700s --hours=1, nearest that works is 3500s",
        "--dt=8h --steps=200 -n2, try --dt 1200s"
    })
    void refusesWithAdvice(String options, String advice) {
        Run run = Run.weft(SMALL, List.of(options.split(" ")));
        assertThat(run.err()).contains(advice).doesNotContain("\tat ");
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
    }
}
