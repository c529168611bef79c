package dev.weft.apps.plan.patient;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OpenKbpTest {
    /** i = 1, j = 2, k = 3. */
    private static final int INDEX = (128 + 2) * 128 + 3;

    @TempDir
    private Path folder;

    private Patient read(String... namesAndTexts) throws IOException {
        Files.writeString(folder.resolve("voxel_dimensions.csv"), "3.0e+00\n4.0e+00\n2.5e+00\n");
        Files.writeString(folder.resolve("ct.csv"), ",data\n0,22575.0\n1,1000.0\n2,0.5\n" + INDEX + ",1050.5\n");
        for (int i = 0; i < namesAndTexts.length; i += 2) {
            Files.writeString(folder.resolve(namesAndTexts[i]), namesAndTexts[i + 1].replace("|", "\n"));
        }
        return Patient.read(folder);
    }

    @Test
    void axesAreNeitherSwappedNorMirroredAndIndicesCountFromZero() throws IOException {
        Patient patient = read("PTV70.csv", ",data|" + INDEX + ",|", "Larynx.csv", ",data|0,|");
        assertThat(patient.grid().centre(patient.structure("PTV70").voxels()[0]))
                .isEqualTo(new Point(2 * 4, 3, (127 - 3) * 2.5));
        assertThat(patient.grid().centre(patient.structure("Larynx").voxels()[0]))
                .isEqualTo(new Point(0, 0, 127 * 2.5));
    }

    @Test
    void ctValuesBeyondTheTableTakeItsEnds() throws IOException {
        Patient patient = read();
        assertThat(IntStream.of(127, 126, 125)
                        .mapToObj(z -> patient.density()[patient.grid().index(0, 0, z)]))
                .containsExactly(2.505f, 1f, 0.001f);
        assertThat(Hounsfield.density(-3024)).isEqualTo(0.001f);
    }

    @Test
    void namesInAnotherLetterCaseGetTheirGoalsAndMissingOrgansNone() throws IOException {
        Patient patient = read(
                "ptv_7000.CSV",
                ",data|1,|",
                "SPINAL CORD.csv",
                ",data|2,|",
                "Brainstem.csv",
                ",data|",
                "mine.csv",
                ",data|1,33.5|");
        assertThat(patient.defaultGoals().aims())
                .extracting(aim -> aim.structure() + " " + aim.gray())
                .containsExactly("Brainstem 50.0", "ptv_7000 70.0", "SPINAL CORD 45.0", "Body 35.0");
        assertThat(patient.structure("SpinalCord").voxels()).hasSize(1);
        assertThat(patient.structure("brainstem").isEmpty()).isTrue();
        assertThat(patient.notes()).singleElement().asString().contains("mine.csv");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFF,data\r|1,1000\r|16643,1050.5\r|",
                ";data|1;1000|16643;1050,5|;|;|",
                "sep=;|CT of patient 7||Unnamed: 0;data|1;1000,0|1,6643E+04;1050,5",
                "\"\",\"data\"|\"1\",\"1000\"|\"16643\",\"1050,5\"|",
                "\tdata|1\t1000|16643\t1050.5|",
                "1,1000,,||16643.0, 1050.5 ,,|,,,|"
            })
    void filesSavedAgainByASpreadsheetReadTheSame(String ct) throws IOException {
        Patient clean = read("ct.csv", ",data|1,1000.0|16643,1050.5|");
        Patient again = read("ct.csv", ct, "voxel_dimensions.csv", "\uFEFF3,00E+00\r|4\r|2,5\r|\r|");
        assertThat(again.grid()).isEqualTo(clean.grid());
        assertThat(Arrays.mismatch(again.density(), clean.density())).isEqualTo(-1);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                ",data|2097152,| ~ line 2: the index 2097152 lies outside the grid; indices count from 0",
                ",data|8.12E+05,|8.12E+05,| ~ line 3: the index 812000 appears twice",
                ";data|811.693;| ~ a whole number without separators",
                ",data|811,693,| ~ lists indices alone",
                ",data|\"811,000\",| ~ may mark thousands or decimals",
                ",data|5,|six,| ~ line 3: cannot read"
            })
    void damagedStructuresAreRefusedByLine(String text, String message) {
        assertThatThrownBy(() -> read("PTV70.csv", text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("PTV70.csv")
                .hasMessageContaining(message);
    }

    @Test
    void aFolderWithoutACaseSaysWhatIsMissing() {
        assertThatThrownBy(() -> Patient.read(folder))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("no voxel_dimensions.csv");
    }
}
