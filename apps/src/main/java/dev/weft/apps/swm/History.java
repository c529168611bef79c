package dev.weft.apps.swm;

import dev.weft.apps.swm.sphere.GaussGrid;
import dev.weft.common.netcdf.NetcdfWriter;
import dev.weft.common.netcdf.NetcdfWriter.Dimension;
import dev.weft.common.netcdf.NetcdfWriter.Variable;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** A run's fields as a NetCDF file that follows the CF conventions, with a record for each state. */
final class History implements Closeable {
    private static final int VERSION = 1;
    private static final List<Field> CHANGING =
            List.of(Field.HEIGHT, Field.U, Field.V, Field.VORTICITY, Field.DIVERGENCE);
    private static final Map<Field, String> STANDARD_NAMES = Map.of(
            Field.U,
            "eastward_wind",
            Field.V,
            "northward_wind",
            Field.VORTICITY,
            "atmosphere_relative_vorticity",
            Field.DIVERGENCE,
            "divergence_of_wind",
            Field.GROUND,
            "surface_altitude");

    private final NetcdfWriter file;
    private final Variable time;
    private final List<Variable> fields;
    private int records;

    /** Writes what does not change. */
    History(Path path, State first) throws IOException {
        Problem problem = first.problem();
        GaussGrid grid = new GaussGrid(problem.truncation());
        file = new NetcdfWriter(path)
                .attribute("Conventions", "CF-1.8")
                .attribute("title", "Shallow water on the sphere, case " + problem.testCase())
                .attribute("source", "weft swm")
                .attribute("weft_swm_version", VERSION)
                .attribute("truncation", problem.truncation())
                .attribute("dt", problem.dt())
                .attribute("k4", problem.k4())
                .attribute("viscosity", problem.viscosity())
                .attribute("filter", problem.filter())
                .attribute("tilt", problem.tilt());
        Dimension times = file.recordDimension("time");
        Dimension levels = file.dimension("lev", problem.levels());
        Dimension rows = file.dimension("lat", grid.latitudes());
        Dimension columns = file.dimension("lon", grid.longitudes());
        time = axis(times, "time", "hours since 2000-01-01 00:00:00", "T").attribute("calendar", "standard");
        Variable level = axis(levels, "model_level_number", "1", "Z").attribute("positive", "up");
        Variable latitude = axis(rows, "latitude", "degrees_north", "Y");
        Variable longitude = axis(columns, "longitude", "degrees_east", "X");
        Variable weight =
                file.variable("gw", rows).attribute("long_name", "Gauss weight").attribute("units", "1");
        Variable ground = define(Field.GROUND, rows, columns);
        fields = CHANGING.stream()
                .map(field -> define(field, times, levels, rows, columns))
                .toList();

        fill(level, problem.levels(), i -> i + 1);
        fill(latitude, grid.latitudes(), row -> Math.toDegrees(grid.latitude(row)));
        fill(longitude, grid.longitudes(), column -> 360.0 * column / grid.longitudes());
        fill(weight, grid.latitudes(), grid::weight);
        file.write(ground, 0, 0, first.fields(0).values(Field.GROUND));
    }

    private Variable axis(Dimension dimension, String standardName, String units, String axis) {
        return file.variable(dimension.name(), dimension)
                .attribute("standard_name", standardName)
                .attribute("units", units)
                .attribute("axis", axis);
    }

    private Variable define(Field field, Dimension... dimensions) {
        Variable variable = file.variable(field.toString(), dimensions)
                .attribute("long_name", field.description)
                .attribute("units", field.units);
        String standardName = STANDARD_NAMES.get(field);
        return standardName == null ? variable : variable.attribute("standard_name", standardName);
    }

    private void fill(Variable variable, int count, IntToDoubleFunction value) throws IOException {
        file.write(variable, 0, 0, IntStream.range(0, count).mapToDouble(value).toArray());
    }

    void append(State state) throws IOException {
        file.write(time, records, 0, state.time() / 3600);
        List<List<double[]>> levels =
                state.byLevel(level -> CHANGING.stream().map(level::values).toList());
        for (int i = 0; i < fields.size(); i++) {
            for (int level = 0; level < levels.size(); level++) {
                double[] values = levels.get(level).get(i);
                file.write(fields.get(i), records, (long) level * values.length, values);
            }
        }
        records++;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
