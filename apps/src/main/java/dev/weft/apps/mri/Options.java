package dev.weft.apps.mri;

import dev.weft.BadInputException;

/**
 * How to reconstruct: {@code Options.DEFAULT.with(Method.LINEAR).withFrequencies(16)}.
 *
 * @param frequencies 0 for as few as reach the tolerance
 * @param tolerance of the image, relative to the exact sum
 * @param iterations of conjugate gradients, or 0 for the density-weighted sum
 */
public record Options(Method method, Mapping mapping, int frequencies, double tolerance, int iterations) {
    public static final int MOST_FREQUENCIES = 512;
    public static final Options DEFAULT = new Options(Method.LEAST_SQUARES, Mapping.STATIC, 0, 1e-3, 0);

    public Options {
        if (frequencies < 0 || frequencies > MOST_FREQUENCIES) {
            throw new BadInputException("--frequencies is from 1 to " + MOST_FREQUENCIES + ", not " + frequencies);
        }
        if (frequencies > 0 && (method == Method.EXACT || method == Method.NONE)) {
            throw new BadInputException("--method " + method + " takes no --frequencies");
        }
        if (!(tolerance >= 1e-5 && tolerance <= 0.5)) {
            throw new BadInputException(
                    "--tolerance is from 1e-5 to 0.5, not " + tolerance + "; for more digits there is --method exact");
        }
        if (iterations < 0) {
            throw new BadInputException("--iterations cannot be " + iterations);
        }
    }

    public Options with(Method other) {
        return new Options(other, mapping, frequencies, tolerance, iterations);
    }

    public Options with(Mapping other) {
        return new Options(method, other, frequencies, tolerance, iterations);
    }

    public Options withFrequencies(int count) {
        return new Options(method, mapping, count, tolerance, iterations);
    }

    public Options withTolerance(double error) {
        return new Options(method, mapping, frequencies, error, iterations);
    }

    public Options withIterations(int count) {
        return new Options(method, mapping, frequencies, tolerance, count);
    }
}
