package dev.weft.apps.plan.patient;

import dev.weft.BadInputException;
import dev.weft.apps.plan.goal.Goals;
import dev.weft.apps.plan.goal.GoalsFile;
import dev.weft.common.InputFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A CT as densities relative to water, with its structures and the goals that the case itself suggests.
 *
 * @param body the outline, which is also one of the structures
 * @param notes what a user should know about how the case was read
 */
public record Patient(
        String name,
        Grid grid,
        float[] density,
        List<Structure> structures,
        Structure body,
        Goals defaultGoals,
        List<String> notes) {
    static final String BODY = "Body";

    public Patient {
        if (density.length != grid.size()) {
            throw new IllegalArgumentException(density.length + " densities for " + grid.size() + " voxels");
        }
        if (body.isEmpty()) {
            throw new BadInputException("the CT of " + name + " holds nothing but air");
        }
        Set<String> names = new HashSet<>();
        for (Structure structure : structures) {
            if (!names.add(key(structure.name()))) {
                throw new BadInputException(name + " has two structures named " + structure.name());
            }
            if (!structure.isEmpty() && structure.voxels()[structure.voxels().length - 1] >= grid.size()) {
                throw new BadInputException(structure.name() + " lies outside the grid of " + name);
            }
        }
        structures = List.copyOf(structures);
        notes = List.copyOf(notes);
    }

    /** An OpenKBP folder or a matRad file. */
    public static Patient read(Path source) {
        if (Files.isDirectory(source)) {
            return OpenKbp.read(source);
        }
        if (!Files.exists(source)) {
            throw new BadInputException("there is no case " + source);
        }
        if (!InputFile.endsIn(source, ".mat")) {
            throw new BadInputException(source + " is no case: give an OpenKBP folder or a matRad .mat file");
        }
        return MatRad.read(source);
    }

    /** Finds a structure whatever the letter case, spaces, hyphens and underscores of its name. */
    public Structure structure(String wanted) {
        return structures.stream()
                .filter(structure -> key(structure.name()).equals(key(wanted)))
                .findFirst()
                .orElseThrow(() -> new BadInputException(name + " has no structure '" + wanted + "'; it has "
                        + structures.stream().map(Structure::name).collect(Collectors.joining(", "))));
    }

    /** The default goals, as changed by a TOML file. */
    public Goals readGoals(Path file) {
        return GoalsFile.read(file, defaultGoals, wanted -> structure(wanted).name());
    }

    /** Where dose is computed: the body and every structure, in ascending order. */
    public int[] doseVoxels() {
        BitSet all = new BitSet();
        structures.forEach(structure -> all.or(structure.mask()));
        return all.stream().toArray();
    }

    static String key(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[\\s_-]", "");
    }
}
