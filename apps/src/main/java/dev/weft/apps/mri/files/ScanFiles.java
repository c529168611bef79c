package dev.weft.apps.mri.files;

import dev.weft.BadInputException;
import dev.weft.apps.mri.Acquisition;
import dev.weft.apps.mri.Density;
import dev.weft.apps.mri.FieldMap;
import dev.weft.apps.mri.Scan;
import dev.weft.common.array.ArrayFiles;
import dev.weft.common.array.NdArray;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The files of a scan. Each is {@code FILE} or {@code FILE:variable}.
 *
 * @param kspace an array, or an ISMRMRD file, which may bring the trajectory and the geometry with it
 * @param density missing to have it computed
 * @param map missing for a perfect field
 */
public record ScanFiles(
        String kspace,
        @Nullable String trajectory,
        @Nullable TrajectoryUnit unit,
        @Nullable String density,
        @Nullable MapSource map,
        Axes axes,
        Geometry geometry) {
    /** Reads and checks the files. Whatever was assumed or looks doubtful goes to the notes. */
    public Scan read(Consumer<String> notes) {
        Ismrmrd raw = Ismrmrd.isNamed(kspace) ? Ismrmrd.read(Path.of(kspace), notes) : null;
        NdArray data = raw != null ? raw.kspace() : ArrayFiles.read(kspace);
        Geometry known = raw != null ? geometry.or(raw.geometry()) : geometry;
        Trajectory path = path(raw, notes);
        String what = "the k-space file " + kspace;
        NdArray arranged = (raw != null ? Axes.DEFAULT : axes)
                .arrange(what, data.requireFinite(what), path.samples(), path.shots());
        if (!data.isComplex()) {
            notes.accept(what + " holds real numbers, where complex ones are usual");
        }
        FieldMap field = field(known);
        if (map != null && known.dwell() == null) {
            throw new BadInputException((raw != null ? "the header of " + kspace + " gives a dwell time of 0, so " : "")
                    + "a field map needs --dwell, the time between samples, as in --dwell 10us");
        }
        Trajectory k = path.inCyclesPerFov(
                unit != null ? unit : guessUnit(path, field, known, notes), field, known.fov(), notes);
        double[] weights = density != null ? weights(density, k) : Density.of(k.kx(), k.ky(), field.nx(), field.ny());
        Acquisition acquisition = new Acquisition(
                k.samples(),
                k.shots(),
                k.kx(),
                k.ky(),
                weights,
                Objects.requireNonNullElse(known.firstSample(), 0.0),
                Objects.requireNonNullElse(known.dwell(), 0.0));
        return Scan.of(acquisition, field, arranged, known.voxelSize(field.nx(), field.ny()));
    }

    private Trajectory path(@Nullable Ismrmrd raw, Consumer<String> notes) {
        if (trajectory != null) {
            Trajectory path = Trajectory.of("the trajectory " + trajectory, ArrayFiles.read(trajectory), axes);
            if (path.looksTransposed()) {
                notes.accept("the trajectory is read as " + path.shots() + " shots of " + path.samples()
                        + " samples, but looks like the reverse; --axes names another order");
            }
            return path;
        }
        if (raw == null || raw.trajectory() == null) {
            throw new BadInputException(kspace + " holds no trajectory, so --trajectory is needed");
        }
        return raw.trajectory();
    }

    private FieldMap field(Geometry known) {
        int[] matrix = known.matrix();
        if (map != null) {
            return matrix == null ? map.read() : MapEdits.resample(map.read(), matrix[0], matrix[1]);
        }
        if (matrix == null) {
            throw new BadInputException(
                    "--field-map is needed, or for an uncorrected image its size, as in --matrix 192");
        }
        return FieldMap.zero(matrix[0], matrix[1]);
    }

    /** Only ISMRMRD's own trajectory may go without a unit: the header has none, but gives the grid that it must fill. */
    private TrajectoryUnit guessUnit(Trajectory path, FieldMap field, Geometry known, Consumer<String> notes) {
        List<TrajectoryUnit> likely = path.likelyUnits(field, known.fov());
        if (trajectory != null || likely.size() != 1) {
            throw new BadInputException("--trajectory-unit is needed, one of " + List.of(TrajectoryUnit.values()) + "; "
                    + path.hint(field, known.fov()));
        }
        notes.accept("the trajectory is taken as " + likely.getFirst() + ", the only unit that fills the grid");
        return likely.getFirst();
    }

    /** The weights of one shot may serve for all. */
    private double[] weights(String file, Trajectory k) {
        String what = "the density " + file;
        NdArray stored = ArrayFiles.read(file).requireFinite(what);
        NdArray weights = axes.shotsBySamples(what, stored);
        if (weights.extent(1) != k.samples() || (weights.extent(0) != k.shots() && weights.extent(0) != 1)) {
            throw new BadInputException(what + " has the shape " + stored + ", which does not fit the trajectory's "
                    + k.shots() + " shots of " + k.samples() + " samples");
        }
        if (Arrays.stream(weights.im()).anyMatch(value -> value != 0)) {
            throw new BadInputException(what + " is complex, but weights are real");
        }
        return IntStream.range(0, k.kx().length)
                .mapToDouble(point -> weights.re()[point % weights.size()])
                .toArray();
    }
}
