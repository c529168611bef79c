package dev.weft.apps.plan.patient;

import dev.weft.BadInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.Cell;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Struct;

/** matRad's patient files. Their cubes are ordered (y, x, z) with y fastest, and their voxel lists count from 1. */
public final class MatRad {
    private static final List<String> BODY_NAMES = List.of("body", "external", "skin", "patient");
    /** Less dense than lung, denser than the noise in air. */
    private static final float LEAST_TISSUE = 0.1f;

    private static final int NAME = 1;
    private static final int TYPE = 2;
    private static final int VOXELS = 3;
    private static final int PROPERTIES = 4;
    private static final int OBJECTIVES = 5;

    private MatRad() {}

    static Patient read(Path file) {
        return with(file, mat -> patient(String.valueOf(file.getFileName()).replaceFirst("\\.[^.]*$", ""), mat));
    }

    /** The dose of matRad's own plan in Gy over the course. The file holds it per fraction. */
    public static float[] dose(Path file, Grid grid) {
        return with(file, mat -> {
            double fractions = variable(mat, "pln", Struct.class)
                    .getMatrix("numOfFractions")
                    .getDouble(0);
            return cube(
                    variable(mat, "resultGUI", Struct.class).getMatrix("physicalDose"), grid, dose -> dose * fractions);
        });
    }

    private static <T> T with(Path file, Function<MatFile, T> reader) {
        try (MatFile mat = Mat5.readFromFile(file.toFile())) {
            return reader.apply(mat);
        } catch (BadInputException cause) {
            throw new BadInputException(file + ": " + cause.getMessage(), cause);
        } catch (IOException | RuntimeException cause) {
            // The library reports a missing field or a wrong type by unchecked exceptions of many kinds.
            throw new BadInputException(
                    "cannot read " + file + " as a matRad file saved with -v7: " + cause.getMessage(), cause);
        }
    }

    private static <T extends Array> T variable(MatFile mat, String name, Class<T> type) {
        for (MatFile.Entry entry : mat.getEntries()) {
            if (entry.getName().equals(name) && type.isInstance(entry.getValue())) {
                return type.cast(entry.getValue());
            }
        }
        throw new BadInputException("it lacks matRad's variable '" + name + "'");
    }

    private static Patient patient(String name, MatFile mat) {
        Struct ct = variable(mat, "ct", Struct.class);
        Cell cst = variable(mat, "cst", Cell.class);
        boolean inHounsfield = ct.getFieldNames().contains("cubeHU");
        Matrix cube = firstScenario(ct.get(inHounsfield ? "cubeHU" : "cube"));
        Struct sides = ct.getStruct("resolution");
        Grid grid = new Grid(
                cube.getNumCols(),
                cube.getNumRows(),
                cube.getNumDimensions() > 2 ? cube.getDimensions()[2] : 1,
                sides.getMatrix("x").getDouble(0),
                sides.getMatrix("y").getDouble(0),
                sides.getMatrix("z").getDouble(0));
        float[] density =
                cube(cube, grid, inHounsfield ? Hounsfield::density : value -> Math.max(value, Hounsfield.AIR));

        List<Structure> structures = new ArrayList<>();
        List<MatRadObjectives> rows = new ArrayList<>();
        for (int row = 0; row < cst.getNumRows(); row++) {
            String structure = cst.getChar(row, NAME).getString();
            structures.add(new Structure(structure, voxels(structure, firstScenario(cst.get(row, VOXELS)), grid)));
            String type = cst.getChar(row, TYPE).getString();
            if (cst.getNumCols() > OBJECTIVES && !type.equalsIgnoreCase("IGNORED")) {
                int priority =
                        cst.getStruct(row, PROPERTIES).getMatrix("Priority").getInt(0);
                rows.add(new MatRadObjectives(
                        structure, type.equalsIgnoreCase("TARGET"), priority, cst.get(row, OBJECTIVES)));
            }
        }
        Optional<Structure> drawn = structures.stream()
                .filter(structure -> BODY_NAMES.contains(Patient.key(structure.name())) && !structure.isEmpty())
                .max(Comparator.comparingInt(structure -> structure.voxels().length));
        Structure body = drawn.orElseGet(() -> new Structure(
                "Body from CT",
                IntStream.range(0, density.length)
                        .filter(voxel -> density[voxel] > LEAST_TISSUE)
                        .toArray()));
        if (drawn.isEmpty()) {
            structures.add(body);
        }
        List<String> notes = new ArrayList<>();
        return new Patient(
                name, grid, density, structures, body, MatRadObjectives.toGoals(rows, body.name(), notes), notes);
    }

    private static Matrix firstScenario(Array array) {
        if (array instanceof Cell scenarios) {
            return scenarios.getNumElements() == 0 ? Mat5.newMatrix(0, 0) : scenarios.getMatrix(0);
        }
        return (Matrix) array;
    }

    private static float[] cube(Matrix cube, Grid grid, DoubleUnaryOperator conversion) {
        if (cube.getNumElements() != grid.size() || cube.getNumRows() != grid.ny() || cube.getNumCols() != grid.nx()) {
            throw new BadInputException("a cube of " + Arrays.toString(cube.getDimensions())
                    + " voxels does not fit the case's " + List.of(grid.ny(), grid.nx(), grid.nz()));
        }
        float[] values = new float[grid.size()];
        for (int index = 0; index < values.length; index++) {
            double value = cube.getDouble(index);
            if (!Double.isFinite(value)) {
                throw new BadInputException("voxel " + (index + 1) + " of a cube holds " + value);
            }
            values[voxel(index, grid)] = (float) conversion.applyAsDouble(value);
        }
        return values;
    }

    private static int[] voxels(String structure, Matrix list, Grid grid) {
        int[] voxels = new int[list.getNumElements()];
        for (int i = 0; i < voxels.length; i++) {
            double index = list.getDouble(i);
            if (index < 1 || index > grid.size() || index != Math.rint(index)) {
                throw new BadInputException(structure + " lists voxel " + index
                        + ", outside the grid; matRad counts from 1 to " + grid.size());
            }
            voxels[i] = voxel((int) index - 1, grid);
        }
        return voxels;
    }

    private static int voxel(int index, Grid grid) {
        return grid.index(index / grid.ny() % grid.nx(), index % grid.ny(), index / (grid.nx() * grid.ny()));
    }
}
