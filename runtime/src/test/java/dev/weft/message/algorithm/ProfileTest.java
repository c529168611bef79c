package dev.weft.message.algorithm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.engine.Collective;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProfileTest {
    private static Profile read(Path folder, String text) throws IOException {
        return Profile.read(Files.writeString(folder.resolve("profile"), text));
    }

    @Test
    void choosesBySizeFromAFileAsAnEditorSavesIt(@TempDir Path folder) throws IOException {
        Profile profile = read(
                folder,
                "\uFEFFVersion = 1 \r\n\r\n# mine\r\nAllReduce.64 : RingSum (1,6)\r\nallreduce.4096=Default\r\nscan.0=library");
        assertThat(profile.choose(Collective.ALLREDUCE, 63)).isNull();
        assertThat(profile.choose(Collective.ALLREDUCE, 64)).hasToString("ringsum 1,6");
        assertThat(profile.choose(Collective.ALLREDUCE, 4096)).isNull();
        assertThat(profile.wish(Collective.SCAN, 8)).isEqualTo(Profile.Wish.LIBRARY);
        assertThat(profile.choose(Collective.BCAST, 64)).isNull();
    }

    @Test
    void noticesAnotherMachineShape(@TempDir Path folder) throws IOException {
        MachineShape shape = new MachineShape("mpi", 8, 4, 4);
        Profile profile = read(folder, new Profile(shape, List.of()).text());
        assertThat(profile.mismatch(shape)).isEmpty();
        assertThat(profile.mismatch(new MachineShape("mpi", 8, 8, 4)).orElseThrow())
                .contains("4 to a host", "8 to a host", "weft tune");
        assertThat(Profile.NONE.mismatch(shape)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            version=2                                       | its version is 2
            allreduce.0=exchsum                             | its version is none
            version=1;allreduce=exchsum                     | is not COLLECTIVE.BYTES
            version=1;allreduce.0=srtrans                   | needs one of
            version=1;allreduce.0=exchsum 0,9               | is no protocol
            version=1;alltoallv.64=srtrans                  | one choice for all sizes
            version=1;bcast.8=binomial;bcast.08=pipeline    | is given twice
            version=1;measured.engine=mpi                   | measured.ranks needs a number
            """)
    void namesWhatIsWrong(String lines, String message, @TempDir Path folder) {
        assertThatThrownBy(() -> read(folder, lines.replace(';', '\n'))).hasMessageContaining(message);
    }

    @Test
    void refusesAHugeFile(@TempDir Path folder) {
        assertThatThrownBy(() -> read(folder, "#".repeat(2 << 20))).hasMessageContaining("over 1 MiB");
    }
}
