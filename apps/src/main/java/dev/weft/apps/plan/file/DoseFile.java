package dev.weft.apps.plan.file;

import static dev.weft.common.InputFile.endsIn;

import dev.weft.BadInputException;
import dev.weft.apps.plan.goal.Statistic;
import dev.weft.apps.plan.patient.Grid;
import dev.weft.apps.plan.patient.MatRad;
import dev.weft.apps.plan.patient.OpenKbp;
import dev.weft.common.OutputFile;
import dev.weft.common.array.ArrayFiles;
import dev.weft.common.array.NdArray;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A dose at every voxel of a case's grid, in the format that the file's name shows. */
public final class DoseFile {
    /** How far a file's voxel sides may be from the case's, as a share. */
    private static final double SIDE_TOLERANCE = 0.005;

    private DoseFile() {}

    /** Refuses, before the work starts, a file that could not be written after it. */
    public static void checkWritable(Path file, Grid grid) {
        if (endsIn(file, ".csv")) {
            OpenKbp.requireGrid(grid, file);
        } else if (!isNifti(file)) {
            throw new BadInputException("cannot write " + file + ": a dose goes to .nii, .nii.gz or OpenKBP's .csv");
        }
        OutputFile.check(file);
    }

    public static void write(Path file, Grid grid, float[] dose) {
        checkWritable(file, grid);
        if (!isNifti(file)) {
            OpenKbp.write(file, grid, dose);
            return;
        }
        double[] values = new double[dose.length];
        Arrays.setAll(values, element -> dose[voxel(grid, element)]);
        ArrayFiles.write(
                file,
                "dose",
                NdArray.real(values, grid.nx(), grid.ny(), grid.nz())
                        .asSingle()
                        .withVoxelSize(grid.dx() / 1e3, grid.dy() / 1e3, grid.dz() / 1e3));
    }

    /** Reads NIfTI, OpenKBP's CSV, or the result in a matRad file. Each value is multiplied by a factor that makes it Gy over the course. */
    public static float[] read(Path file, Grid grid, double factor) {
        float[] dose;
        if (isNifti(file)) {
            dose = readNifti(file, grid);
        } else if (endsIn(file, ".csv")) {
            dose = OpenKbp.values(file, grid);
        } else if (endsIn(file, ".mat")) {
            dose = MatRad.dose(file, grid);
        } else {
            throw new BadInputException(file + " is neither a dose (.nii, .nii.gz, .csv, .mat) nor a plan (.json)");
        }
        for (int voxel = 0; voxel < dose.length; voxel++) {
            dose[voxel] = (float) (dose[voxel] * factor);
            if (!(dose[voxel] >= 0 && dose[voxel] < 1e9)) {
                throw new BadInputException(file + " holds a dose of " + dose[voxel] + " Gy");
            }
        }
        return dose;
    }

    private static float[] readNifti(Path file, Grid grid) {
        NdArray array = ArrayFiles.readUpright(file);
        int[] shape = {grid.nx(), grid.ny(), grid.nz()};
        if (array.isComplex()
                || array.size() != grid.size()
                || IntStream.range(0, Math.min(3, array.rank())).anyMatch(axis -> array.extent(axis) != shape[axis])) {
            throw new BadInputException(
                    file + " has " + NdArray.describe(array.shape()) + " voxels, but the case needs real numbers on "
                            + NdArray.describe(shape) + ". Resample the dose to the CT");
        }
        double[] sides = {grid.dx(), grid.dy(), grid.dz()};
        double[] found =
                Arrays.stream(array.voxelSize()).map(metres -> metres * 1e3).toArray();
        if (IntStream.range(0, found.length)
                .anyMatch(axis -> Math.abs(found[axis] / sides[axis] - 1) > SIDE_TOLERANCE)) {
            throw new BadInputException(file + " has voxels of " + millimetres(found) + ", but the case has "
                    + millimetres(sides) + ". Are its axes swapped?");
        }
        float[] dose = new float[grid.size()];
        for (int element = 0; element < dose.length; element++) {
            dose[voxel(grid, element)] = (float) array.re()[element];
        }
        return dose;
    }

    private static String millimetres(double[] sides) {
        return Arrays.stream(sides).mapToObj(Statistic::plain).collect(Collectors.joining(" x ", "", " mm"));
    }

    /** NIfTI's axes run to the right, the front and the head, and an array's last index runs fastest. */
    private static int voxel(Grid grid, int element) {
        return grid.index(
                grid.nx() - 1 - element / (grid.ny() * grid.nz()),
                grid.ny() - 1 - element / grid.nz() % grid.ny(),
                element % grid.nz());
    }

    private static boolean isNifti(Path file) {
        return endsIn(file, ".nii", ".nii.gz");
    }
}
