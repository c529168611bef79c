package dev.weft.apps.swm;

import static dev.weft.apps.swm.sphere.Lanes.LANES;
import static dev.weft.apps.swm.sphere.Lanes.SPECIES;
import static dev.weft.apps.swm.sphere.Lanes.WIDTH;

import dev.weft.apps.swm.sphere.GaussGrid;
import dev.weft.apps.swm.sphere.Strip;
import java.util.Arrays;
import java.util.stream.IntStream;
import jdk.incubator.vector.DoubleVector;

/** The nonlinear terms, each over the square of the cosine of latitude, as their derivatives need them. */
final class Products {
    private final Coriolis coriolis;
    private final int pairs;
    private final double[] odd;
    private final double[] cosines;

    Products(GaussGrid grid, double tilt, int[] ownPairs) {
        coriolis = new Coriolis(grid, tilt);
        pairs = ownPairs.length;
        // A strip may run from one level's last pairs into the next one's first.
        int[] rows = IntStream.range(0, pairs == 0 ? 0 : pairs + WIDTH)
                .map(lane -> ownPairs[lane % pairs])
                .toArray();
        odd = Arrays.stream(rows).mapToDouble(coriolis::odd).toArray();
        cosines = Arrays.stream(rows).mapToDouble(grid::cosine).toArray();
    }

    /** Replaces the synthesized fields of one strip by the products. The strips start at the grid's given column. */
    void apply(Strip[] fields, int strip, int firstColumn, int columns) {
        int pair = strip * WIDTH % pairs;
        for (int lane = 0; lane < WIDTH; lane += LANES) {
            hemisphere(
                    fields[0].north(),
                    fields[1].north(),
                    fields[2].north(),
                    fields[3].north(),
                    fields[4].north(),
                    1,
                    pair + lane,
                    lane,
                    firstColumn,
                    columns);
            hemisphere(
                    fields[0].south(),
                    fields[1].south(),
                    fields[2].south(),
                    fields[3].south(),
                    fields[4].south(),
                    -1,
                    pair + lane,
                    lane,
                    firstColumn,
                    columns);
        }
    }

    private void hemisphere(
            double[] us,
            double[] vs,
            double[] vorticities,
            double[] geopotentials,
            double[] energies,
            double sign,
            int pair,
            int lane,
            int firstColumn,
            int columns) {
        var upright = DoubleVector.fromArray(SPECIES, odd, pair).mul(sign);
        var cosine = DoubleVector.fromArray(SPECIES, cosines, pair);
        var metric = DoubleVector.broadcast(SPECIES, 1).div(cosine.mul(cosine));
        for (int column = 0; column < columns; column++) {
            int at = column * WIDTH + lane;
            var u = DoubleVector.fromArray(SPECIES, us, at);
            var v = DoubleVector.fromArray(SPECIES, vs, at);
            var absolute = DoubleVector.fromArray(SPECIES, vorticities, at)
                    .add(cosine.mul(coriolis.leaning(firstColumn + column)).add(upright))
                    .mul(metric);
            var geopotential =
                    DoubleVector.fromArray(SPECIES, geopotentials, at).mul(metric);
            u.mul(absolute).intoArray(us, at);
            v.mul(absolute).intoArray(vs, at);
            u.mul(geopotential).intoArray(vorticities, at);
            v.mul(geopotential).intoArray(geopotentials, at);
            u.fma(u, v.mul(v)).mul(metric).mul(0.5).intoArray(energies, at);
        }
    }
}
