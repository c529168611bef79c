package dev.weft.apps.swm;

import dev.weft.apps.swm.sphere.GaussGrid;
import java.util.stream.IntStream;

/** The Coriolis parameter about a tilted axis: a part that is odd about the equator, and one that varies along it. */
final class Coriolis {
    private final GaussGrid grid;
    private final double upright;
    private final double[] leaning;

    Coriolis(GaussGrid grid, double tilt) {
        this.grid = grid;
        upright = 2 * Earth.ROTATION * Math.cos(tilt);
        leaning = IntStream.range(0, grid.longitudes())
                .mapToDouble(column -> -2 * Earth.ROTATION * Math.sin(tilt) * Math.cos(grid.longitude(column)))
                .toArray();
    }

    double at(int row, int column) {
        return odd(row) + grid.cosine(row) * leaning(column);
    }

    double odd(int row) {
        return upright * grid.sine(row);
    }

    /** To be multiplied by the cosine of latitude. */
    double leaning(int column) {
        return leaning[column];
    }
}
