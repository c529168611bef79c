package dev.weft.apps.mri.files;

import dev.weft.BadInputException;
import dev.weft.apps.mri.FieldMap;
import dev.weft.apps.mri.Scan;
import dev.weft.common.array.NdArray;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A trajectory in its file's unit, shot after shot. */
record Trajectory(int samples, int shots, double[] kx, double[] ky) {
    /** The least reach that is accepted. */
    private static final double TENTH = 0.1;
    /** From this reach up to the edge, a unit is the likely one. */
    private static final double WELL_FILLED = 0.8;

    /** From complex numbers, or from 2 or 3 coordinates along the last axis, or else along the first. */
    static Trajectory of(String what, NdArray array, Axes axes) {
        NdArray plain = array.requireFinite(what).squeeze();
        NdArray x;
        NdArray y;
        if (Arrays.stream(plain.im()).anyMatch(value -> value != 0)) {
            x = NdArray.real(plain.re(), plain.shape());
            y = NdArray.real(plain.im(), plain.shape());
        } else {
            // A complex type with no imaginary part is BART's, whose coordinates always come first.
            int axis = IntStream.of(plain.isComplex() ? 0 : plain.rank() - 1, 0)
                    .filter(candidate ->
                            plain.rank() > 1 && (plain.extent(candidate) == 2 || plain.extent(candidate) == 3))
                    .findFirst()
                    .orElseThrow(() -> new BadInputException(what + " has the shape " + array
                            + ", but must be kx + i ky, or have a last axis of 2 or 3 coordinates"));
            if (plain.extent(axis) == 3
                    && Arrays.stream(plain.slice(axis, 2).re())
                                    .distinct()
                                    .filter(value -> value != 0)
                                    .count()
                            > 1) {
                throw new BadInputException(what
                        + " moves along its third coordinate, but only two-dimensional scans can be reconstructed");
            }
            x = plain.slice(axis, 0);
            y = plain.slice(axis, 1);
        }
        x = axes.shotsBySamples(what, x);
        return new Trajectory(
                x.extent(1), x.extent(0), x.re(), axes.shotsBySamples(what, y).re());
    }

    /** Whether neighbouring shots are far closer than neighbouring samples, as when the two axes are mixed up. */
    boolean looksTransposed() {
        return shots > samples && 4 * meanStep(samples) < meanStep(1);
    }

    private double meanStep(int distance) {
        return IntStream.range(distance, kx.length)
                .mapToDouble(i -> Math.abs(kx[i] - kx[i - distance]) + Math.abs(ky[i] - ky[i - distance]))
                .average()
                .orElse(0);
    }

    /** The units that would fill the grid well. */
    List<TrajectoryUnit> likelyUnits(FieldMap field, double @Nullable [] fov) {
        return Stream.of(TrajectoryUnit.values())
                .filter(unit -> fov != null || !unit.needsFov())
                .filter(unit -> {
                    double reach = scaled(unit, field, fov).reach(field);
                    return reach >= WELL_FILLED && reach <= Scan.EDGE;
                })
                .toList();
    }

    /** Says which unit the trajectory probably has. */
    String hint(FieldMap field, double @Nullable [] fov) {
        List<TrajectoryUnit> likely = likelyUnits(field, fov);
        if (!likely.isEmpty()) {
            return "its unit is likely "
                    + likely.stream().map(TrajectoryUnit::toString).collect(Collectors.joining(" or "));
        }
        double metres = 1 / reach(field);
        if (fov == null && metres >= 0.01 && metres <= 4) {
            return String.format(
                    Locale.ROOT,
                    "its unit is likely cycles/m, if --fov is near %.0fmm, or rad/m, if near %.0fmm",
                    metres * 1e3,
                    metres * 2e3 * Math.PI);
        }
        return "no unit makes it fill the grid, so check --fov and --matrix";
    }

    /** In cycles per field of view, once it is sure that the unit is right. */
    Trajectory inCyclesPerFov(TrajectoryUnit unit, FieldMap field, double @Nullable [] fov, Consumer<String> notes) {
        if (unit.needsFov() && fov == null) {
            throw new BadInputException("a trajectory in " + unit + " needs --fov, as in --fov 384mm");
        }
        Trajectory scaled = scaled(unit, field, fov);
        double reach = scaled.reach(field);
        String finding = String.format(
                Locale.ROOT,
                "in %s the trajectory reaches %.5g of the way to the edge of the %d x %d grid",
                unit,
                reach,
                field.nx(),
                field.ny());
        if (reach > Scan.EDGE) {
            throw new BadInputException(finding + ", so it leaves the grid; " + hint(field, fov));
        }
        // By area too, if another unit fits: cycles/m taken for rad/m still reach a sixth of the way.
        if (reach < TENTH || (reach * reach < TENTH && !likelyUnits(field, fov).isEmpty())) {
            throw new BadInputException(finding + ", so it fills under a tenth of it; " + hint(field, fov));
        }
        if (reach < WELL_FILLED && !likelyUnits(field, fov).isEmpty()) {
            notes.accept(finding + "; " + hint(field, fov));
        }
        return scaled;
    }

    private Trajectory scaled(TrajectoryUnit unit, FieldMap field, double @Nullable [] fov) {
        double x = unit.cyclesPerFov(field.nx(), fov == null ? Double.NaN : fov[0]);
        double y = unit.cyclesPerFov(field.ny(), fov == null ? Double.NaN : fov[1]);
        return new Trajectory(
                samples,
                shots,
                Arrays.stream(kx).map(k -> k * x).toArray(),
                Arrays.stream(ky).map(k -> k * y).toArray());
    }

    private double reach(FieldMap field) {
        return Scan.reach(kx, ky, field.nx(), field.ny());
    }
}
