package dev.weft.apps.plan.patient;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.BadInputException;
import dev.weft.apps.plan.goal.Aim;
import dev.weft.apps.plan.goal.Goal;
import dev.weft.apps.plan.goal.Statistic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.Cell;
import us.hebi.matlab.mat.types.Matrix;

class MatRadTest {
    @TempDir
    private Path folder;

    private static Cell cell(Array... items) {
        Cell cell = Mat5.newCell(1, items.length);
        IntStream.range(0, items.length).forEach(i -> cell.set(i, items[i]));
        return cell;
    }

    private static Array objective(String kind, double penalty, double... parameters) {
        return Mat5.newStruct()
                .set("className", Mat5.newString("DoseObjectives.matRad_" + kind))
                .set("penalty", Mat5.newScalar(penalty))
                .set(
                        "parameters",
                        cell(Arrays.stream(parameters).mapToObj(Mat5::newScalar).toArray(Array[]::new)));
    }

    /** Water of 4 rows (y), 3 columns (x) and 2 slices, with bone at y = 3, x = 1, z = 1, counting from 0. */
    private Patient read(double targetVoxel) throws IOException {
        Matrix cube = Mat5.newMatrix(new int[] {4, 3, 2});
        cube.setDouble(new int[] {3, 1, 1}, 3000);
        Array[][] rows = {
            {
                Mat5.newScalar(0),
                Mat5.newString("PTV"),
                Mat5.newString("TARGET"),
                cell(Mat5.newScalar(targetVoxel)),
                Mat5.newStruct().set("Priority", Mat5.newScalar(1)),
                cell(objective("SquaredDeviation", 800, 60))
            },
            {
                Mat5.newScalar(1),
                Mat5.newString("Rectum"),
                Mat5.newString("OAR"),
                cell(Mat5.newScalar(1)),
                Mat5.newStruct().set("Priority", Mat5.newScalar(3)),
                cell(
                        objective("SquaredOverdosing", 200, 50),
                        objective("MaxDVH", 400, 30, 40),
                        objective("EUD", 1, 0, 3.5))
            }
        };
        Cell cst = Mat5.newCell(2, 6);
        IntStream.range(0, 12).forEach(i -> cst.set(i / 6, i % 6, rows[i / 6][i % 6]));
        Array ct = Mat5.newStruct()
                .set("cubeHU", cell(cube))
                .set(
                        "resolution",
                        Mat5.newStruct()
                                .set("x", Mat5.newScalar(2))
                                .set("y", Mat5.newScalar(3))
                                .set("z", Mat5.newScalar(5)));
        Path file = folder.resolve("case.mat");
        Mat5.writeToFile(Mat5.newMatFile().addArray("ct", ct).addArray("cst", cst), file.toFile());
        return Patient.read(file);
    }

    @Test
    void cubesAreOrderedYxzAndVoxelsCountFromOne() throws IOException {
        Patient patient = read(1 + 3 + 4 * (1 + 3));
        int voxel = patient.structure("ptv").voxels()[0];
        assertThat(patient.grid()).isEqualTo(new Grid(3, 4, 2, 2, 3, 5));
        assertThat(patient.grid().centre(voxel)).isEqualTo(new Point(2, 9, 5));
        assertThat(patient.density()[voxel]).isEqualTo(2.505f);
        assertThat(patient.structure("Rectum").voxels()).containsExactly(0);
    }

    @Test
    void objectivesBecomeGoalsAndThoseWithoutACounterpartAreNamed() throws IOException {
        Patient patient = read(2);
        assertThat(patient.defaultGoals().of("PTV")).contains(Aim.target("PTV", 60));
        assertThat(patient.defaultGoals().of("Rectum"))
                .contains(new Aim(
                        "Rectum", false, 50, 0.25, 3, true, List.of(Goal.atMost(Statistic.percent(40), 30, 0.5))));
        assertThat(patient.notes()).singleElement().asString().contains("EUD");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 25})
    void aVoxelOutsideTheGridIsRefused(int index) {
        assertThatThrownBy(() -> read(index))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("PTV")
                .hasMessageContaining("counts from 1 to 24");
    }

    @Test
    void anotherFileIsRefused() throws IOException {
        Path file = Files.writeString(folder.resolve("notes.mat"), "not MATLAB".repeat(50));
        assertThatThrownBy(() -> Patient.read(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("as a matRad file");
    }
}
