package dev.weft.apps.swm;

import dev.weft.apps.swm.sphere.Derivative;
import dev.weft.apps.swm.sphere.GaussGrid;
import dev.weft.apps.swm.sphere.SphericalTransform;
import dev.weft.common.array.NdArray;
import dev.weft.common.image.ColourMap;
import dev.weft.common.image.Picture;
import java.util.Arrays;

/** One level of a state on the grid. Rows count from the north, and columns east from longitude 0. */
public final class Fields {
    private static final int GROUND_SLOT = Slots.ALL;
    private static final int MAP_WIDTH = 1024;

    private final GaussGrid grid;
    private final SphericalTransform transform;
    private final double meanGeopotential;

    Fields(State state, int level) {
        grid = new GaussGrid(state.problem().truncation());
        meanGeopotential = state.meanGeopotential();
        transform = new SphericalTransform(grid, Slots.ALL + 1, false);
        for (int field = 0; field < Slots.PROGNOSTIC; field++) {
            transform.setCoefficients(
                    Slots.VORTICITY + field,
                    state.level(level),
                    2 * field * transform.spectrum().listLength());
        }
        transform.setCoefficients(GROUND_SLOT, state.ground(), 0);
        Segment.setWinds(Derivative.ofSources(transform.spectrum(), 1, Earth.RADIUS), transform.rows());
        transform.synthesize();
    }

    public GaussGrid grid() {
        return grid;
    }

    public double at(Field field, int row, int column) {
        return switch (field) {
            case HEIGHT -> at(Field.DEPTH, row, column) + at(Field.GROUND, row, column);
            case DEPTH -> (meanGeopotential + transform.value(Slots.GEOPOTENTIAL, row, column)) / Earth.GRAVITY;
            case GROUND -> transform.value(GROUND_SLOT, row, column) / Earth.GRAVITY;
            case U -> transform.value(Slots.U, row, column) / grid.cosine(row);
            case V -> transform.value(Slots.V, row, column) / grid.cosine(row);
            case VORTICITY -> transform.value(Slots.VORTICITY, row, column);
            case DIVERGENCE -> transform.value(Slots.DIVERGENCE, row, column);
        };
    }

    /** Row by row. */
    public double[] values(Field field) {
        double[] values = new double[grid.latitudes() * grid.longitudes()];
        Arrays.setAll(values, i -> at(field, i / grid.longitudes(), i % grid.longitudes()));
        return values;
    }

    /** North is up and longitude 0 in the middle. Signed fields have white at zero. */
    public Picture map(Field field) {
        int columns = grid.longitudes();
        double[] values = new double[grid.latitudes() * columns];
        Arrays.setAll(values, i -> at(field, i / columns, (i + columns / 2) % columns));
        NdArray array = NdArray.real(values, grid.latitudes(), columns);
        double reach = Arrays.stream(values).map(Math::abs).reduce(Double.MIN_NORMAL, Math::max);
        Picture picture = switch (field) {
            case HEIGHT, DEPTH, GROUND -> Picture.of(array, ColourMap.SEQUENTIAL);
            case U, V, VORTICITY, DIVERGENCE -> Picture.of(array, ColourMap.DIVERGING, -reach, reach);
        };
        return picture.enlarged(Math.max(1, MAP_WIDTH / columns));
    }
}
