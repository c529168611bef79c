package dev.weft.apps.mri;

import dev.weft.BadInputException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * All that a worker needs to know of a scan besides its signals.
 *
 * @param images coils times slices
 * @param terms how many parts each image is the sum of: frequencies, or for the exact sum stretches of the readout
 */
public record Model(Acquisition acquisition, FieldMap field, int coils, int images, Options options, int terms) {
    /** The interpolation's share of the tolerance. Gridding and rounding have the rest. */
    private static final double SHARE = 0.7;

    private static final int EXACT_TERMS = 16;
    private static final int HEADER = 15;

    public static Model of(Scan scan, Options options) {
        FieldMap field = options.method() == Method.NONE
                ? FieldMap.zero(scan.field().nx(), scan.field().ny())
                : scan.field();
        FieldMap.Band band = field.band();
        double radians = radians(band, scan.acquisition());
        double error = SHARE * options.tolerance();
        int terms;
        if (options.method() == Method.EXACT) {
            terms = Math.min(EXACT_TERMS, scan.acquisition().samples());
        } else if (options.frequencies() > 0) {
            terms = options.frequencies();
        } else {
            terms = options.method() == Method.LINEAR
                    ? Interpolation.Linear.countFor(radians, error)
                    : LeastSquares.countFor(radians, error);
        }
        if (terms > Options.MOST_FREQUENCIES
                || (options.method() != Method.EXACT && 2 * radians / Math.PI > Options.MOST_FREQUENCIES)) {
            throw new BadInputException(String.format(
                    Locale.ROOT,
                    "a field from %.4g to %.4g Hz over a readout of %.4g ms needs more than %d frequencies with --method %s; check --field-map-unit and --dwell",
                    band.low(),
                    band.high(),
                    scan.acquisition().readout() * 1e3,
                    Options.MOST_FREQUENCIES,
                    options.method()));
        }
        return new Model(scan.acquisition(), field, scan.coils(), scan.signals().length, options, terms);
    }

    /** The phase that the edge of a band gathers over its middle in half the readout. */
    static double radians(FieldMap.Band band, Acquisition acquisition) {
        return Math.PI * band.halfWidth() * acquisition.readout();
    }

    int tasks() {
        return Math.multiplyExact(images, terms);
    }

    /** As numbers that can travel: a header and then the arrays, to be laid end to end. */
    List<double[]> pack() {
        double[] header = {
            acquisition.samples(),
            acquisition.shots(),
            acquisition.firstSample(),
            acquisition.dwell(),
            field.nx(),
            field.ny(),
            field.slices(),
            coils,
            images,
            options.method().ordinal(),
            options.mapping().ordinal(),
            options.frequencies(),
            options.tolerance(),
            options.iterations(),
            terms
        };
        return List.of(header, acquisition.kx(), acquisition.ky(), acquisition.density(), field.hertz());
    }

    /** The reverse of {@link #pack}. The source fills each array that it is given with the next numbers. */
    static Model unpack(Consumer<double[]> source) {
        double[] header = new double[HEADER];
        source.accept(header);
        int[] whole = Arrays.stream(header).mapToInt(value -> (int) value).toArray();
        double[][] points = new double[3][whole[0] * whole[1]];
        double[] hertz = new double[whole[4] * whole[5] * whole[6]];
        Stream.of(points[0], points[1], points[2], hertz).forEachOrdered(source);
        return new Model(
                new Acquisition(whole[0], whole[1], points[0], points[1], points[2], header[2], header[3]),
                new FieldMap(whole[4], whole[5], whole[6], hertz),
                whole[7],
                whole[8],
                new Options(Method.values()[whole[9]], Mapping.values()[whole[10]], whole[11], header[12], whole[13]),
                whole[14]);
    }
}
