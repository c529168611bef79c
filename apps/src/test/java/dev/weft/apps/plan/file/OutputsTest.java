package dev.weft.apps.plan.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.weft.BadInputException;
import dev.weft.apps.plan.PlanCase;
import dev.weft.apps.plan.dose.Plan;
import dev.weft.apps.plan.patient.Grid;
import dev.weft.apps.plan.patient.Patient;
import dev.weft.apps.plan.patient.Phantom;
import dev.weft.apps.plan.search.BeamOptions;
import dev.weft.apps.plan.search.FoundPlan;
import dev.weft.apps.plan.search.SearchOptions;
import dev.weft.common.array.ArrayFiles;
import dev.weft.common.array.NdArray;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OutputsTest {
    private static final PlanCase CASE = PlanCase.read(null, Phantom.SLICE, null);
    private static final Patient PATIENT = CASE.patient();
    private static final FoundPlan FOUND = CASE.planner(BeamOptions.DEFAULT, SearchOptions.DEFAULT.withGenerations(3))
            .plan()
            .best();

    @TempDir
    private Path folder;

    @Test
    void everyPlanAndDoseThatIsWrittenScoresTheSameAgain() throws IOException {
        new Outputs(folder.resolve("plan.json"), folder.resolve("dose.nii.gz"), folder.resolve("report.html"))
                .write(PATIENT, CASE.goals(), List.of(FOUND, FOUND));
        for (String name : List.of("plan.json", "plan-2.json", "dose.nii.gz", "dose-2.nii.gz")) {
            assertThat(CASE.evaluate(folder.resolve(name), 1).assessment().score())
                    .as(name)
                    .isEqualTo(FOUND.assessment().score());
        }
        assertThat(Files.readString(folder.resolve("plan.json"))).contains(Plan.NOTICE, "\"version\" : 1");
        assertThat(Files.readString(folder.resolve("report-2.html")))
                .contains(Plan.NOTICE, "Axial", "Coronal", "Sagittal", "Dose-volume histograms", "Convergence");
    }

    @Test
    void niftiRunsToTheRightTheFrontAndTheHead() {
        Grid grid = new Grid(4, 3, 2, 2, 3, 5);
        float[] dose = new float[grid.size()];
        dose[grid.index(0, 0, 1)] = 7;
        Path file = folder.resolve("dose.nii");
        DoseFile.write(file, grid, dose);
        NdArray stored = ArrayFiles.read(file);
        assertThat(stored.get(3, 2, 1)).isEqualTo(7);
        assertThat(stored.voxelSize()).containsExactly(new double[] {0.002, 0.003, 0.005}, within(1e-9));
        assertThat(DoseFile.read(file, grid, 0.01)[grid.index(0, 0, 1)]).isEqualTo(0.07f);
        assertThatThrownBy(() -> DoseFile.read(file, new Grid(3, 4, 2, 3, 2, 5), 1))
                .hasMessageContaining("(4, 3, 2) voxels");
        assertThatThrownBy(() -> DoseFile.read(file, new Grid(4, 3, 2, 3, 2, 5), 1))
                .hasMessageContaining("axes swapped");
    }

    @Test
    void openKbpDosesAreWrittenAtTheirIndices() throws IOException {
        Grid grid = new Grid(128, 128, 128, 4, 3, 2.5);
        float[] dose = new float[grid.size()];
        dose[grid.index(2, 1, 124)] = 1.5f;
        DoseFile.write(folder.resolve("dose.csv"), grid, dose);
        assertThat(Files.readString(folder.resolve("dose.csv"))).isEqualTo(",data\n16643,1.5\n");
    }

    @ParameterizedTest
    @ValueSource(floats = {0, 70, 7000})
    void histogramsGoPastTheHighestDose(float highest) {
        double[] doses = Report.histogramDoses(highest);
        assertThat(doses[doses.length - 1]).isGreaterThan(highest);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "\"version\" : 1 ~ \"version\" : 2 ~ reads version 1",
                "weft-plan ~ other ~ not a plan",
                "\"nx\" : 22 ~ \"nx\" : 23 ~ the plan was made on",
                "\"weight\" :  ~ \"weigh\" : ~ weight",
                "# ~ x ~ only # and dots"
            })
    void aDamagedPlanIsRefused(String old, String changed, String message) throws IOException {
        Path file = folder.resolve("plan.json");
        PlanFile.write(file, FOUND.plan(), "slice", true);
        Files.writeString(file, Files.readString(file).replace(old, changed));
        assertThatThrownBy(() -> CASE.evaluate(file, 1))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void neitherAnInputNorAFinishedPlanIsReplaced() throws IOException {
        Path file = Files.writeString(folder.resolve("plan.json"), "finished");
        Outputs outputs = new Outputs(file, null, null);
        assertThatThrownBy(() -> outputs.check(PATIENT.grid(), 1, List.of(file)))
                .hasMessageContaining("part of the input");
        assertThatThrownBy(() -> new Outputs(file, null, file).check(PATIENT.grid(), 1, List.of()))
                .hasMessageContaining("two things");
        assertThatThrownBy(
                        () -> new Outputs(null, folder.resolve("dose.csv"), null).check(PATIENT.grid(), 1, List.of()))
                .hasMessageContaining("Use NIfTI");
        assertThat(outputs.writeUnfinished(PATIENT, FOUND.plan())).hasFileName("plan-stopped-1.json");
        assertThat(file).hasContent("finished");
    }
}
