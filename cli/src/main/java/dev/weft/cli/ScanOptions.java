package dev.weft.cli;

import dev.weft.BadInputException;
import dev.weft.apps.mri.files.Axes;
import dev.weft.apps.mri.files.Geometry;
import dev.weft.apps.mri.files.MapEdits;
import dev.weft.apps.mri.files.MapSource;
import dev.weft.apps.mri.files.ScanFiles;
import dev.weft.apps.mri.files.TrajectoryUnit;
import dev.weft.common.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name an MRI scan's files and say what they do not. */
final class ScanOptions {
    enum MapAxis {
        X,
        Y
    }

    @Option(
            names = "--kspace",
            paramLabel = "FILE",
            description =
                    "The samples: .npy, .npz, .mat, .nii, .cfl, or ISMRMRD (.h5). Write FILE:variable if it holds several arrays.")
    private @Nullable String kspace;

    @Option(names = "--axes", paramLabel = "LIST", description = "Their order (default: samples,shots,coils,slices).")
    private @Nullable String axes;

    @Option(
            names = "--trajectory",
            paramLabel = "FILE",
            description = "kx + i ky, or coordinates along a last axis of 2 or 3.")
    private @Nullable String trajectory;

    @Option(
            names = "--trajectory-unit",
            paramLabel = "UNIT",
            description = "cycles/m, cycles/fov, rad/m, or normalised (to +-0.5).")
    private @Nullable String trajectoryUnit;

    @Option(names = "--density", paramLabel = "FILE", description = "The samples' weights (default: computed).")
    private @Nullable String density;

    @Option(names = "--fov", paramLabel = "LENGTH", description = "The field of view, such as 384mm or 240x180mm.")
    private @Nullable String fov;

    @Option(
            names = "--matrix",
            paramLabel = "PIXELS",
            description = "The image's size, such as 192 or 192x144 (default: the map's).")
    private @Nullable String matrix;

    @Option(names = "--slice-thickness", paramLabel = "LENGTH", description = "For the voxel size in a NIfTI file.")
    private @Nullable String sliceThickness;

    @Option(names = "--dwell", paramLabel = "TIME", description = "From one sample to the next, such as 10us.")
    private @Nullable String dwell;

    @Option(
            names = "--first-sample",
            paramLabel = "TIME",
            description = "From the excitation to the first sample, such as 4.6ms (default: 0).")
    private @Nullable String firstSample;

    @Option(
            names = "--field-map",
            paramLabel = "FILE",
            description = "The off-resonance, as (x, y) or (x, y, slices). Re k goes with x.")
    private @Nullable String fieldMap;

    @Option(names = "--field-map-unit", paramLabel = "Hz|rad/s", description = "The map's unit.")
    private @Nullable String fieldMapUnit;

    @Option(
            names = "--echoes",
            split = ",",
            paramLabel = "FILE",
            description = "In place of a map: complex images at two echo times.")
    private List<String> echoes = new ArrayList<>();

    @Option(
            names = "--echo-spacing",
            paramLabel = "TIME",
            description = "From the first echo to the second, such as 2.46ms.")
    private @Nullable String echoSpacing;

    @Option(names = "--transpose-map", description = "Swap the map's x and y.")
    private boolean transposeMap;

    @Option(names = "--flip-map", split = ",", paramLabel = "x|y", description = "Mirror the map along an axis.")
    private List<MapAxis> flips = new ArrayList<>();

    @Option(names = "--negate-map", description = "Change the map's sign.")
    private boolean negateMap;

    @Option(names = "--fill-map", description = "Give the map's zeros and NaNs their nearest neighbour's value.")
    private boolean fillMap;

    @Option(names = "--map-offset", paramLabel = "FREQUENCY", description = "Add to the whole map, such as 406.5Hz.")
    private String mapOffset = "0Hz";

    /** Whether any of these options is there. */
    boolean isGiven() {
        return Stream.of(
                                kspace,
                                axes,
                                trajectory,
                                trajectoryUnit,
                                density,
                                fov,
                                matrix,
                                sliceThickness,
                                dwell,
                                firstSample)
                        .anyMatch(Objects::nonNull)
                || map() != null;
    }

    ScanFiles files() {
        if (kspace == null) {
            throw new BadInputException("--kspace is needed, or --demo to try a simulated scan");
        }
        return new ScanFiles(
                kspace,
                trajectory,
                trajectoryUnit == null ? null : TrajectoryUnit.parse(trajectoryUnit),
                density,
                map(),
                axes == null ? Axes.DEFAULT : Axes.parse(axes),
                Geometry.parse(fov, matrix, sliceThickness, dwell, firstSample));
    }

    private @Nullable MapSource map() {
        MapEdits edits = new MapEdits(
                transposeMap,
                flips.contains(MapAxis.X),
                flips.contains(MapAxis.Y),
                negateMap,
                fillMap,
                Unit.HERTZ.parse("--map-offset", mapOffset));
        if (fieldMap != null && !echoes.isEmpty()) {
            throw new BadInputException("give --field-map or --echoes, not both");
        }
        if (fieldMap != null) {
            if (fieldMapUnit == null) {
                throw new BadInputException("--field-map needs --field-map-unit, Hz or rad/s");
            }
            return new MapSource.Stored(fieldMap, fieldMapUnit, edits);
        }
        if (!echoes.isEmpty()) {
            if (echoSpacing == null) {
                throw new BadInputException("--echoes needs --echo-spacing, as in --echo-spacing 2.46ms");
            }
            return new MapSource.Echoes(echoes, Unit.SECONDS.parse("--echo-spacing", echoSpacing), edits);
        }
        if (fieldMapUnit != null || echoSpacing != null || !edits.equals(MapEdits.NONE)) {
            throw new BadInputException("the options for a map need --field-map or --echoes");
        }
        return null;
    }
}
