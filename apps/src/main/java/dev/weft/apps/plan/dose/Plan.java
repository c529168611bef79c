package dev.weft.apps.plan.dose;

import dev.weft.BadInputException;
import dev.weft.apps.plan.patient.Grid;
import dev.weft.apps.plan.patient.Patient;
import dev.weft.apps.plan.patient.Point;
import java.util.List;

/** Beams that meet at one isocentre, on the grid of one case. For research and teaching only. */
public record Plan(Grid grid, Point isocentre, List<Beam> beams) {
    /** What every plan and report says. */
    public static final String NOTICE =
            "For research and teaching only. Not a medical device: never use it to treat anyone.";

    public Plan {
        beams = List.copyOf(beams);
    }

    /** The dose in Gy at each voxel of the grid. It is 0 outside the body and the structures. */
    public float[] dose(Patient patient) {
        if (!grid.equals(patient.grid())) {
            throw new BadInputException(
                    "the plan was made on " + grid + ", but " + patient.name() + " has " + patient.grid());
        }
        RayTracer tracer = new RayTracer(grid, patient.density());
        int[] voxels = patient.doseVoxels();
        float[][] rows = beams.parallelStream()
                .map(beam ->
                        new Exposure(grid, tracer, BeamsEye.of(beam.direction(), isocentre), voxels).unitDose(beam))
                .toArray(float[][]::new);
        return dose(voxels, rows);
    }

    /** As {@link #dose(Patient)}, from each beam's dose per unit weight at some voxels. */
    public float[] dose(int[] voxels, float[][] unitDoses) {
        float[] sum = new float[Rows.padded(voxels.length)];
        Rows.combine(unitDoses, beams.stream().mapToDouble(Beam::weight).toArray(), sum);
        float[] dose = new float[grid.size()];
        for (int i = 0; i < voxels.length; i++) {
            dose[voxels[i]] = sum[i];
        }
        return dose;
    }
}
