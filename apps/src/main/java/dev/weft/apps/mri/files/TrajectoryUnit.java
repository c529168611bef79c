package dev.weft.apps.mri.files;

import dev.weft.BadInputException;
import java.util.List;
import java.util.stream.Stream;

/** The unit in which a file gives k. */
public enum TrajectoryUnit {
    CYCLES_PER_METRE("cycles/m"),
    /** The edge of the grid is at half the number of pixels. */
    CYCLES_PER_FOV("cycles/fov"),
    RADIANS_PER_METRE("rad/m"),
    /** The edge of the grid is at 0.5. */
    NORMALISED("normalised");

    private final String label;

    TrajectoryUnit(String label) {
        this.label = label;
    }

    public static TrajectoryUnit parse(String text) {
        String wanted = text.strip().replace('z', 's').replace('Z', 'S');
        return Stream.of(values())
                .filter(unit -> unit.label.equalsIgnoreCase(wanted))
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        "--trajectory-unit is one of " + List.of(values()) + ", not '" + text + "'"));
    }

    boolean needsFov() {
        return this == CYCLES_PER_METRE || this == RADIANS_PER_METRE;
    }

    double cyclesPerFov(int pixels, double metres) {
        return switch (this) {
            case CYCLES_PER_METRE -> metres;
            case CYCLES_PER_FOV -> 1;
            case RADIANS_PER_METRE -> metres / (2 * Math.PI);
            case NORMALISED -> pixels;
        };
    }

    @Override
    public String toString() {
        return label;
    }
}
