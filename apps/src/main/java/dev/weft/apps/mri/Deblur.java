package dev.weft.apps.mri;

import dev.weft.message.Communicator;
import dev.weft.team.Cluster;
import java.util.stream.Stream;

/** Reconstructs a non-Cartesian scan, and undoes the blur that an uneven field gives it. */
public final class Deblur {
    private Deblur() {}

    /** With shared memory, on all threads of the cluster. */
    public static Images run(Cluster cluster, Scan scan, Options options) {
        Operator operator = new SharedOperator(cluster, Model.of(scan, options));
        return runAndClose(operator, scan);
    }

    /** With messages. Rank 0 calls this, and the others {@link MessageOperator#serve}. */
    public static Images run(Communicator world, Scan scan, Options options) {
        return runAndClose(new MessageOperator(world, Model.of(scan, options)), scan);
    }

    /** Closing needs the other workers, so it is not tried once one has failed. */
    private static Images runAndClose(Operator operator, Scan scan) {
        float[][] images = operator.adjoint(scan.signals());
        if (operator.model().options().iterations() > 0) {
            images = solve(operator, images);
        }
        operator.close();
        return new Images(operator.model(), images, scan.voxelSize());
    }

    /** Conjugate gradients on the density-weighted normal equations, from zero, for each coil and slice by itself. */
    private static float[][] solve(Operator operator, float[][] residuals) {
        float[][] solutions = new float[residuals.length][residuals[0].length];
        float[][] searches = Stream.of(residuals).map(float[]::clone).toArray(float[][]::new);
        for (int iteration = 0; iteration < operator.model().options().iterations(); iteration++) {
            float[][] products = operator.adjoint(operator.forward(searches));
            for (int image = 0; image < residuals.length; image++) {
                step(solutions[image], residuals[image], searches[image], products[image]);
            }
        }
        return solutions;
    }

    private static void step(float[] solution, float[] residual, float[] search, float[] product) {
        double before = Floats.dot(residual, residual);
        double curvature = Floats.dot(search, product);
        if (before > 0 && curvature > 0) {
            Floats.addScaled(solution, (float) (before / curvature), search);
            Floats.addScaled(residual, (float) (-before / curvature), product);
            float kept = (float) (Floats.dot(residual, residual) / before);
            for (int i = 0; i < search.length; i++) {
                search[i] = residual[i] + kept * search[i];
            }
        }
    }
}
