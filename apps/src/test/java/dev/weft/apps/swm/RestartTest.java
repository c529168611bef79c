package dev.weft.apps.swm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.BadInputException;
import dev.weft.Weft;
import dev.weft.message.algorithm.Protocol;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RestartTest {
    private static final Problem PROBLEM = Problem.of(TestCase.MOUNTAIN, 12).withLevels(3);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 4})
    void aResumedRunHasTheSameBits(int pause) throws IOException {
        Decomposition grid = Decomposition.of(2, 2);
        assertResumes(pause, forecast -> Runs.on(grid, forecast));
        assertResumes(
                pause,
                forecast -> Runs.on(
                        grid.withFourier(FourierAlgorithm.DFFT, Protocol.DEFAULT)
                                .withLegendre(LegendreAlgorithm.RINGSUM, Protocol.DEFAULT),
                        forecast));
        assertResumes(pause, forecast -> Runs.shared(2, 2, forecast));
    }

    private void assertResumes(int pause, Function<Forecast, State> model) throws IOException {
        Path paused = saved("paused", model.apply(Forecast.of(PROBLEM, pause)));
        Path resumed = saved("resumed", model.apply(RestartFile.resuming(paused).lasting(7 - pause)));
        assertThat(Files.mismatch(resumed, saved("straight", model.apply(Forecast.of(PROBLEM, 7)))))
                .isEqualTo(-1);
    }

    private Path saved(String name, State state) {
        RestartFile.write(folder.resolve(name), state);
        return folder.resolve(name);
    }

    @Test
    void aDamagedFileIsRefused() throws IOException {
        byte[] good = Files.readAllBytes(saved("good", State.initial(PROBLEM)));
        assertRefused(Arrays.copyOf(good, good.length - 1), "truncated");
        assertRefused(Arrays.copyOf(good, 100), "truncated");
        assertRefused(new byte[0], "no restart file");
        assertRefused(changed(good, 11), "version 3");
        assertRefused(changed(good, 15), "damaged: the truncation");
        assertRefused(changed(good, 1000), "checksum");
    }

    private static byte[] changed(byte[] good, int at) {
        byte[] bytes = good.clone();
        bytes[at] ^= 2;
        return bytes;
    }

    private void assertRefused(byte[] bytes, String reason) throws IOException {
        Path file = Files.write(folder.resolve("bad"), bytes);
        assertThatThrownBy(() -> RestartFile.read(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void aBlowUpSuggestsAStepAndKeepsEarlierFiles() throws IOException {
        Path netcdf = Files.writeString(folder.resolve("run.nc"), "earlier");
        Path restart = Files.writeString(folder.resolve("run.swm"), "earlier");
        Forecast forecast = Forecast.of(Problem.of(TestCase.ROSSBY_HAURWITZ, 21).withDt(14400), 200);
        assertThatThrownBy(() -> Weft.local(1)
                        .run(cluster -> Outputs.of(netcdf, List.of(), restart)
                                .during(forecast, observed -> ShallowWater.run(cluster, observed))))
                .hasMessageContaining("blew up")
                .hasMessageContaining("try --dt 600s");
        assertThat(netcdf).hasContent("earlier");
        assertThat(restart).hasContent("earlier");
        assertThat(folder.toFile().list()).hasSize(2);
    }
}
