package dev.weft.apps.plan.dose;

import dev.weft.apps.plan.patient.Grid;
import dev.weft.apps.plan.patient.Point;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Some voxels as one source sees them. The rays are traced once, for any number of apertures, energies and wedges.
 * Its rows are padded with zeros as {@link Rows} needs. Not thread-safe.
 *
 * <p>Dose per unit weight is output(s) * TMR(depth, s / m) * m^2 * fluence(u, v) * wedge(u, v), for the equivalent
 * square s and the magnification m. A unit weight gives 1 Gy at the isocentre, at the depth of the peak, in an open
 * field of 10 x 10 cm.
 */
public final class Exposure {
    private static final double REFERENCE_SIDE_MM = 100;
    /** The model of scatter is not taken below this. */
    private static final double SMALLEST_SIDE_MM = 20;

    /** The dose of the reference field, and the exponent by which it grows with the field's side. */
    private record DepthDose(float[] reference, float[] scatter) {}

    private final float[] u;
    private final float[] v;
    private final float[] depthsCm;
    private final float[] magnifications;
    private final float[] logMagnifications;
    private final Map<Energy, DepthDose> depthDoses = new EnumMap<>(Energy.class);

    public Exposure(Grid grid, RayTracer tracer, BeamsEye eye, int[] voxels) {
        int length = Rows.padded(voxels.length);
        u = new float[length];
        v = new float[length];
        depthsCm = new float[length];
        magnifications = new float[length];
        logMagnifications = new float[length];
        for (int i = 0; i < voxels.length; i++) {
            Point point = grid.centre(voxels[i]);
            u[i] = (float) eye.u(point);
            v[i] = (float) eye.v(point);
            depthsCm[i] = (float) (tracer.depth(point, eye.source()) / 10);
            magnifications[i] = (float) eye.magnification(point);
            logMagnifications[i] = (float) StrictMath.log(magnifications[i]);
        }
    }

    /** The dose per unit weight through an aperture, without a wedge: one row for each energy. */
    public List<float[]> openDoses(Aperture aperture, List<Energy> energies) {
        double side = Math.max(SMALLEST_SIDE_MM, aperture.equivalentSquare());
        Map<Double, float[]> fluences = new HashMap<>();
        List<float[]> rows = new ArrayList<>();
        for (Energy energy : energies) {
            float[] fluence =
                    fluences.computeIfAbsent(energy.penumbraSigmaMm, sigma -> new Fluence(aperture, sigma).at(u, v));
            DepthDose depthDose = depthDoses.computeIfAbsent(energy, this::depthDose);
            float[] row = new float[u.length];
            Rows.timesExponential(
                    depthDose.reference,
                    (float) Energy.output(side / 10),
                    (float) StrictMath.log(side / REFERENCE_SIDE_MM),
                    depthDose.scatter,
                    row);
            for (int i = 0; i < row.length; i++) {
                row[i] *= fluence[i];
            }
            rows.add(row);
        }
        return rows;
    }

    private DepthDose depthDose(Energy energy) {
        float[] reference = new float[u.length];
        float[] scatter = new float[u.length];
        float[] narrowing = new float[u.length];
        for (int i = 0; i < reference.length; i++) {
            reference[i] = (float) (energy.tissueMaximumRatio(depthsCm[i]) * magnifications[i] * magnifications[i]);
            scatter[i] = (float) (energy.scatterPerCm * Math.max(0, depthsCm[i] - energy.peakDepthCm));
            narrowing[i] = scatter[i] * logMagnifications[i];
        }
        Rows.timesExponential(reference, 1, -1, narrowing, reference);
        return new DepthDose(reference, scatter);
    }

    /** Each voxel's place along a wedge that slopes along u or along v. */
    public float[] wedgeOffsets(boolean alongU) {
        float[] offsets = (alongU ? u : v).clone();
        for (int i = 0; i < offsets.length; i++) {
            offsets[i] = Math.max(-Wedge.REACH, Math.min(Wedge.REACH, offsets[i]));
        }
        return offsets;
    }

    /** The dose per unit weight of a beam from this source. */
    public float[] unitDose(Beam beam) {
        float[] row = openDoses(beam.aperture(), List.of(beam.energy())).getFirst();
        Wedge wedge = beam.wedge();
        wedge.tilt(row, wedgeOffsets(wedge.heel().isAlongU()), beam.energy(), wedge.transmission(beam.energy()));
        return row;
    }
}
