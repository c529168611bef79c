package dev.weft.apps.plan.patient;

import dev.weft.BadInputException;
import dev.weft.apps.plan.goal.Aim;
import dev.weft.apps.plan.goal.Goal;
import dev.weft.apps.plan.goal.Goals;
import dev.weft.apps.plan.goal.Statistic;
import dev.weft.common.OutputFile;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The OpenKBP challenge's folders of sparse CSV files. There, {@code index = (i*128 + j)*128 + k} counts from 0; i runs
 * to the back, j to the patient's left and k to the feet.
 */
public final class OpenKbp {
    private static final int SIDE = 128;
    /** The files hold Hounsfield units plus this. */
    private static final int CT_OFFSET = 1000;

    private static final Pattern TARGET = Pattern.compile("ptv([1-9]\\d{0,3}(?:\\.\\d+)?)");
    private static final double MEAN_WEIGHT = 0.1;
    /** The challenge's criteria. Sparing a gland on average matters less than covering a target or sparing the cord. */
    private static final Map<String, Goal> ORGAN_GOALS = Map.of(
            "brainstem", Goal.atMost(Statistic.cc(0.1), 50, 1),
            "spinalcord", Goal.atMost(Statistic.cc(0.1), 45, 1),
            "mandible", Goal.atMost(Statistic.cc(0.1), 73.5, 0.5),
            "leftparotid", Goal.atMost(Statistic.MEAN, 26, MEAN_WEIGHT),
            "rightparotid", Goal.atMost(Statistic.MEAN, 26, MEAN_WEIGHT),
            "larynx", Goal.atMost(Statistic.MEAN, 45, MEAN_WEIGHT),
            "esophagus", Goal.atMost(Statistic.MEAN, 45, MEAN_WEIGHT));

    private OpenKbp() {}

    static Patient read(Path folder) {
        Map<String, Path> files = csvFiles(folder);
        Grid grid = grid(take(files, "voxel_dimensions", folder));
        float[] ct = values(take(files, "ct", folder), grid);
        files.keySet().removeAll(List.of("dose", "possibledosemask"));
        Structure outline = new Structure(
                Patient.BODY,
                IntStream.range(0, ct.length).filter(voxel -> ct[voxel] > 0).toArray());
        float[] density = new float[ct.length];
        Arrays.fill(density, Hounsfield.AIR);
        for (int voxel : outline.voxels()) {
            density[voxel] = Hounsfield.density(ct[voxel] - CT_OFFSET);
        }

        List<Structure> structures = new ArrayList<>();
        List<Aim> aims = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        files.forEach((key, file) -> {
            Optional<Aim> aim = aim(key, stem(file));
            try {
                structures.add(new Structure(stem(file), mask(file, grid)));
                aim.ifPresent(aims::add);
            } catch (BadInputException notAMask) {
                if (aim.isPresent()) {
                    throw notAMask;
                }
                notes.add("left out " + notAMask.getMessage());
            }
        });
        Structure body = structures.stream()
                .filter(structure -> structure.name().equalsIgnoreCase(Patient.BODY))
                .findFirst()
                .orElse(outline);
        if (body == outline) {
            structures.add(body);
        }
        aims.add(Aim.body(body.name(), new Goals(aims).highestPrescription()));
        return new Patient(
                String.valueOf(folder.toAbsolutePath().normalize().getFileName()),
                grid,
                density,
                structures,
                body,
                new Goals(aims),
                notes);
    }

    private static Optional<Aim> aim(String key, String name) {
        Matcher target = TARGET.matcher(key);
        if (target.matches()) {
            double number = Double.parseDouble(target.group(1));
            // Clinics name targets in cGy as well: PTV_7000.
            return Optional.of(Aim.target(name, number >= 1000 ? number / 100 : number));
        }
        return Optional.ofNullable(ORGAN_GOALS.get(key)).map(goal -> Aim.organ(name, goal.gray(), goal.weight(), goal));
    }

    private static Map<String, Path> csvFiles(Path folder) {
        Map<String, Path> files = new TreeMap<>();
        try (Stream<Path> listing = Files.list(folder)) {
            listing.filter(file -> String.valueOf(file.getFileName()).matches("(?i)[^.~].*\\.csv"))
                    .forEach(file -> {
                        Path other = files.put(Patient.key(stem(file)), file);
                        if (other != null) {
                            throw new BadInputException(other + " and " + file + " have the same name; remove one");
                        }
                    });
        } catch (IOException cause) {
            throw new BadInputException("cannot read " + folder + ": " + cause, cause);
        }
        return files;
    }

    private static String stem(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst("\\.[^.]*$", "");
    }

    private static Path take(Map<String, Path> files, String name, Path folder) {
        Path file = files.remove(Patient.key(name));
        if (file == null) {
            throw new BadInputException(folder + " is no OpenKBP case: it has no " + name + ".csv");
        }
        return file;
    }

    private static Grid grid(Path file) {
        List<Double> sides = new ArrayList<>();
        NumberRows.read(file, true, (side, _) -> sides.add(side));
        if (sides.size() != 3) {
            throw new BadInputException(file + " must hold a voxel's three sides in mm, one on each line");
        }
        return new Grid(SIDE, SIDE, SIDE, sides.get(1), sides.get(0), sides.get(2));
    }

    /** A file of values, such as a dose. Voxels that it does not list are 0. */
    public static float[] values(Path file, Grid grid) {
        requireGrid(grid, file);
        float[] values = new float[grid.size()];
        BitSet seen = new BitSet();
        NumberRows.read(file, false, (index, value) -> {
            if (Double.isNaN(value)) {
                throw new BadInputException("expected an index and a value");
            }
            values[newVoxel(index, grid, seen)] = (float) value;
        });
        return values;
    }

    private static int[] mask(Path file, Grid grid) {
        IntStream.Builder voxels = IntStream.builder();
        BitSet seen = new BitSet();
        NumberRows.read(file, false, (index, value) -> {
            if (!Double.isNaN(value) && value != 0 && value != 1) {
                throw new BadInputException("a structure lists indices alone, but here is the value " + value);
            }
            if (value != 0) {
                voxels.add(newVoxel(index, grid, seen));
            }
        });
        return voxels.build().toArray();
    }

    private static int newVoxel(double index, Grid grid, BitSet seen) {
        if (index != Math.rint(index)) {
            throw new BadInputException("an index is a whole number without separators, not " + index);
        }
        if (index < 0 || index >= grid.size()) {
            throw new BadInputException("the index " + (long) index + " lies outside the grid; indices count from 0 to "
                    + (grid.size() - 1));
        }
        int flat = (int) index;
        if (seen.get(flat)) {
            throw new BadInputException("the index " + flat
                    + " appears twice. A spreadsheet may have rounded it; save it with all its digits");
        }
        seen.set(flat);
        return voxel(flat, grid);
    }

    private static int voxel(int index, Grid grid) {
        return grid.index(index / SIDE % SIDE, index / (SIDE * SIDE), SIDE - 1 - index % SIDE);
    }

    /** Refuses a grid that the format cannot hold. */
    public static void requireGrid(Grid grid, Path file) {
        if (grid.nx() != SIDE || grid.ny() != SIDE || grid.nz() != SIDE) {
            throw new BadInputException(file + ": OpenKBP's CSV holds 128 x 128 x 128 voxels, and this case has "
                    + grid.nx() + " x " + grid.ny() + " x " + grid.nz() + ". Use NIfTI (.nii)");
        }
    }

    /** Writes the voxels that are not 0, in the form of {@code dose.csv}. */
    public static void write(Path file, Grid grid, float[] values) {
        requireGrid(grid, file);
        OutputFile.write(file, temporary -> {
            try (Writer out = Files.newBufferedWriter(temporary)) {
                out.write(",data\n");
                for (int index = 0; index < values.length; index++) {
                    float value = values[voxel(index, grid)];
                    if (value != 0) {
                        out.write(index + "," + value + "\n");
                    }
                }
            }
        });
    }
}
