package dev.weft.apps.mri;

import dev.weft.BadInputException;
import dev.weft.common.array.NdArray;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;

/** A simulated spiral scan of a phantom in an uneven field, 256 pixels and 256 mm a side. */
public final class Demo {
    public static final int SIDE = 256;
    public static final int SHOTS = 16;

    private static final int SAMPLES = 4688;
    private static final double DWELL = 4e-6;

    private Demo() {}

    /** The scan with one coil and one slice. */
    public static Scan scan() {
        return scan(SHOTS, 1, 1);
    }

    /** A larger scan, for timing. Its coils and slices differ only in strength. */
    public static Scan scan(int shots, int coils, int slices) {
        if (coils < 1
                || slices < 1
                || 8.0 * SAMPLES * shots * coils * slices > Runtime.getRuntime().maxMemory() / 4.0) {
            throw new BadInputException("cannot simulate " + coils + " coils and " + slices
                    + " slices: there must be at least one of each, and room for them in the heap");
        }
        double[] kx = new double[SAMPLES * shots];
        double[] ky = new double[kx.length];
        for (int point = 0; point < kx.length; point++) {
            int shot = point / SAMPLES;
            double u = point % SAMPLES / (SAMPLES - 1.0);
            double radius = u / Math.sqrt(0.1 + 0.9 * u);
            double angle = 2 * Math.PI * (8 * radius + (double) shot / shots);
            kx[point] = SIDE / 2.0 * radius * Math.cos(angle);
            ky[point] = SIDE / 2.0 * radius * Math.sin(angle);
        }
        Acquisition acquisition = new Acquisition(SAMPLES, shots, kx, ky, Density.of(kx, ky, SIDE, SIDE), 0, DWELL);
        FieldMap field = new FieldMap(SIDE, SIDE, 1, image((x, y) -> 100 * Math.sin(5 * x) * Math.cos(4 * y)));
        float[] signal = simulate(new Scan(acquisition, field, 1, new float[1][2 * kx.length], new double[0]));
        float[][] signals = new float[coils * slices][signal.length];
        for (int image = 0; image < signals.length; image++) {
            Floats.addScaled(signals[image], 1f / (1 + image % 7), signal);
        }
        return new Scan(acquisition, field, coils, signals, new double[] {1e-3, 1e-3});
    }

    private static float[] simulate(Scan empty) {
        Model model = Model.of(empty, Options.DEFAULT.withTolerance(1e-5));
        float[] object = new float[2 * SIDE * SIDE];
        double[] phantom = phantom().re();
        for (int i = 0; i < phantom.length; i++) {
            object[i] = (float) phantom[i];
        }
        Summation sum = new GriddedSum(model);
        sum.begin(Direction.FORWARD, 0, object);
        IntStream.range(0, model.terms()).forEachOrdered(sum::add);
        float[] signal = empty.signals()[0];
        sum.finish(signal);
        return signal;
    }

    /** What is scanned: a disc with a bright rim, a lattice, and rows of dots that get smaller. */
    private static NdArray phantom() {
        return NdArray.real(image(Demo::brightness), SIDE, SIDE);
    }

    /** How far a magnitude image is from the phantom, within it. Outside, the spiral's aliases fill the corners. */
    public static double errorInPhantom(NdArray image) {
        NdArray phantom = phantom();
        double[] inside = IntStream.range(0, phantom.size())
                .mapToDouble(i -> phantom.re()[i] > 0 ? image.re()[i] : 0)
                .toArray();
        return NdArray.real(inside, SIDE, SIDE).relativeError(phantom);
    }

    private static double brightness(double x, double y) {
        double radius = Math.hypot(x, y);
        if (radius > 0.42) {
            return radius < 0.44 ? 1 : 0;
        }
        double fromLatticeX = Math.abs(x - Math.rint(x * 16) / 16);
        double fromLatticeY = Math.abs(y - Math.rint(y * 16) / 16);
        if (x < 0.03) {
            return Math.min(fromLatticeX, fromLatticeY) < 0.005 ? 0.1 : 0.5;
        }
        return Math.hypot(fromLatticeX, fromLatticeY) < 0.022 - 0.045 * x ? 1 : 0.3;
    }

    private static double[] image(DoubleBinaryOperator value) {
        return IntStream.range(0, SIDE * SIDE)
                .mapToDouble(i -> value.applyAsDouble(
                        (double) Math.floorDiv(i, SIDE) / SIDE - 0.5, (double) (i % SIDE) / SIDE - 0.5))
                .toArray();
    }
}
