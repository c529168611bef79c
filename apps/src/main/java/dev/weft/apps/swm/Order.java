package dev.weft.apps.swm;

import java.util.Locale;

/** Which processes of a grid have neighbouring ranks. */
public enum Order {
    /** Those of a row, which share the longitudes. */
    ROW,
    /** Those of a column, which share the latitudes. */
    COLUMN;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
