package dev.weft.apps.swm;

import dev.weft.BadInputException;
import java.util.Arrays;
import java.util.Locale;

/** What can be read from the grid, saved and drawn. */
public enum Field {
    HEIGHT("m", "height of the fluid's surface"),
    DEPTH("m", "depth of the fluid"),
    GROUND("m", "height of the ground"),
    U("m s-1", "eastward wind"),
    V("m s-1", "northward wind"),
    VORTICITY("s-1", "relative vorticity"),
    DIVERGENCE("s-1", "divergence of the wind");

    final String units;
    final String description;

    Field(String units, String description) {
        this.units = units;
        this.description = description;
    }

    public static Field named(String name) {
        return Arrays.stream(values())
                .filter(field -> field.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        "there is no field '" + name + "'; the fields are " + Arrays.toString(values())));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
