package dev.weft.apps.mri;

import dev.weft.apps.mri.grid.Lanes;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.LinearSolverFactory_DDRM;
import org.ejml.interfaces.linsol.LinearSolverDense;

/**
 * The weights that fit exp(i c x s) best by the few exp(i c x_l s), for positions x and times s from -1 to 1. Times
 * crowd towards the ends of the readout as Chebyshev's points do, so the fit is close to the best in its largest error.
 */
final class LeastSquares implements Interpolation {
    /** Keeps the weights small when there are more frequencies than the band needs. */
    private static final double RIDGE = 1e-7;

    private static final double NEGLIGIBLE = 1e-7;

    private final double[] nodes;
    /** Each term's weights at Chebyshev's extreme points. */
    private final DMatrixRMaj weights;

    private final double error;
    private final float[][] series;

    /** {@code radians} is c: the phase that the band's edge gathers over its middle in half the readout. */
    LeastSquares(double radians, int count) {
        nodes = nodes(radians, count);
        int degree = (int) Math.ceil(radians + 6 * Math.cbrt(radians) + 4);
        DMatrixRMaj basis = phases(radians, nodes, degree, count);
        DMatrixRMaj wanted = phases(
                radians,
                IntStream.rangeClosed(0, 2 * degree)
                        .mapToDouble(i -> Math.cos(Math.PI * i / (2 * degree)))
                        .toArray(),
                degree,
                count);
        for (int term = 0; term < count; term++) {
            basis.set(2 * degree + term, term, RIDGE * Math.sqrt(degree));
        }
        LinearSolverDense<DMatrixRMaj> solver = LinearSolverFactory_DDRM.qr(basis.numRows, count);
        solver.setA(basis.copy());
        weights = new DMatrixRMaj(count, wanted.numCols);
        solver.solve(wanted.copy(), weights);
        CommonOps_DDRM.multAdd(-1, basis, weights, wanted);
        double worst = 0;
        for (int i = 0, sines = degree * wanted.numCols; i < sines; i++) {
            worst = Math.max(worst, wanted.get(i) * wanted.get(i) + wanted.get(sines + i) * wanted.get(sines + i));
        }
        error = Math.sqrt(worst);
        series = new float[count][];
    }

    /** The fewest frequencies that keep within an error at every position and time. */
    static int countFor(double radians, double error) {
        int count = (int) (2 * radians / Math.PI + 1);
        while (count <= Options.MOST_FREQUENCIES) {
            double excess = new LeastSquares(radians, count).error / error;
            if (excess <= 1) {
                break;
            }
            // In a wide band, where fits are dear, no frequency gains a whole digit.
            count += radians > 10 ? Math.max(1, (int) Math.log10(excess)) : 1;
        }
        return count;
    }

    /** A column for each position: cosines over the later half of the readout, then sines, then rows of zeros. */
    private static DMatrixRMaj phases(double radians, double[] positions, int times, int zeros) {
        DMatrixRMaj phases = new DMatrixRMaj(2 * times + zeros, positions.length);
        for (int time = 0; time < times; time++) {
            double edge = radians * Math.cos(Math.PI / 2 * time / times);
            for (int i = 0; i < positions.length; i++) {
                phases.set(time, i, Math.cos(edge * positions[i]));
                phases.set(times + time, i, Math.sin(edge * positions[i]));
            }
        }
        return phases;
    }

    /**
     * Near the zeros of a prolate spheroidal function, the best nodes for band-limited functions. Over the angle a of
     * x = cos a their density is sqrt(excess + c^2 sin^2 a) / pi, with the excess that makes it add up to the count.
     */
    private static double[] nodes(double radians, int count) {
        int steps = 8 * count;
        double[] squares = IntStream.range(0, steps)
                .mapToDouble(i -> Math.pow(radians * Math.sin(Math.PI * (i + 0.5) / steps), 2))
                .toArray();
        double[] integral = new double[steps + 1];
        double excess = count * count / 2.0;
        for (double change = excess / 2; change > 1e-3; change /= 2) {
            for (int i = 0; i < steps; i++) {
                integral[i + 1] = integral[i] + Math.sqrt(excess + squares[i]) / steps;
            }
            excess += integral[steps] < count ? change : -change;
        }
        double[] nodes = new double[count];
        for (int term = 0, i = 0; term < count; term++) {
            double level = (term + 0.5) / count * integral[steps];
            while (integral[i + 1] < level) {
                i++;
            }
            nodes[term] = -Math.cos(Math.PI * (i + (level - integral[i]) / (integral[i + 1] - integral[i])) / steps);
        }
        return nodes;
    }

    @Override
    public double position(int term) {
        return nodes[term];
    }

    @Override
    public void weights(int term, float[] positions, float[] scale, float[] into) {
        if (series[term] == null) {
            series[term] = series(term);
        }
        Lanes.chebyshev(series[term], positions, scale, into);
    }

    /** A term's weight as a Chebyshev series in the position. */
    private float[] series(int term) {
        int steps = weights.numCols - 1;
        double[] cosines = IntStream.range(0, 2 * steps)
                .mapToDouble(i -> Math.cos(Math.PI * i / steps))
                .toArray();
        float[] coefficients = new float[steps / 2 + 1];
        int length = 1;
        for (int degree = 0; degree < coefficients.length; degree++) {
            double sum = 0;
            for (int i = 0; i <= steps; i++) {
                sum += (i % steps == 0 ? 1 : 2) * weights.get(term, i) * cosines[i * degree % cosines.length];
            }
            coefficients[degree] = (float) (sum / steps / (degree == 0 ? 2 : 1));
            length = Math.abs(coefficients[degree]) > NEGLIGIBLE ? degree + 1 : length;
        }
        return Arrays.copyOf(coefficients, length);
    }
}
