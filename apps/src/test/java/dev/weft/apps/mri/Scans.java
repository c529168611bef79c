package dev.weft.apps.mri;

import dev.weft.Weft;
import dev.weft.common.Style;
import dev.weft.common.array.NdArray;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;

/** Random scans, and the formula written out, against which the tests check. */
public final class Scans {
    private Scans() {}

    /** White noise, at points all over the grid that include its corners. */
    public static Scan random(long seed, int nx, int ny, int samples, int shots, int coils, int slices) {
        Random random = new Random(seed);
        int points = samples * shots;
        double[] kx = random.doubles(points, -nx / 2.0, nx / 2.0).toArray();
        double[] ky = random.doubles(points, -ny / 2.0, ny / 2.0).toArray();
        for (int corner = 0; corner < Math.min(4, points); corner++) {
            kx[corner] = (corner % 2 - 0.5) * nx;
            ky[corner] = (corner < 2 ? -0.5 : 0.5) * ny;
        }
        Acquisition acquisition = new Acquisition(
                samples,
                shots,
                kx,
                ky,
                random.doubles(points, 0.1, 1).toArray(),
                random.nextDouble(0.02),
                random.nextDouble(0.002, 0.015) / samples);
        double lowest = random.nextDouble(-600, 200);
        FieldMap field = new FieldMap(
                nx,
                ny,
                slices,
                random.doubles((long) nx * ny * slices, lowest, lowest + 500).toArray());
        return new Scan(acquisition, field, coils, noise(random, coils * slices, 2 * points), new double[0]);
    }

    static float[][] noise(Random random, int count, int length) {
        float[][] arrays = new float[count][length];
        for (float[] array : arrays) {
            for (int i = 0; i < length; i++) {
                array[i] = (float) random.nextGaussian();
            }
        }
        return arrays;
    }

    static Scan with(Scan scan, FieldMap field) {
        return new Scan(scan.acquisition(), field, scan.coils(), scan.signals(), scan.voxelSize());
    }

    /** With the axes (x, y, slices, coils). */
    public static NdArray formula(Scan scan) {
        Acquisition k = scan.acquisition();
        FieldMap field = scan.field();
        int images = scan.signals().length;
        double[] re = new double[field.pixels() * images];
        double[] im = new double[re.length];
        for (int i = 0; i < re.length; i++) {
            int pixel = i / images;
            int x = pixel / field.ny() - field.nx() / 2;
            int y = pixel % field.ny() - field.ny() / 2;
            float[] signal = scan.signals()[i % images];
            double hertz = field.hertz()[field.start(i % images / scan.coils()) + pixel];
            for (int j = 0; j < k.points(); j++) {
                double time = k.firstSample() + j % k.samples() * k.dwell();
                double angle = 2 * Math.PI * (k.kx()[j] * x / field.nx() + k.ky()[j] * y / field.ny() + hertz * time);
                re[i] += k.density()[j] * (signal[j] * Math.cos(angle) - signal[k.points() + j] * Math.sin(angle));
                im[i] += k.density()[j] * (signal[j] * Math.sin(angle) + signal[k.points() + j] * Math.cos(angle));
            }
        }
        return NdArray.complex(re, im, field.nx(), field.ny(), scan.slices(), scan.coils());
    }

    static Images deblur(Scan scan, Options options) {
        return deblur(scan, options, Style.MESSAGES, 1, 1);
    }

    static Images deblur(Scan scan, Options options, Style style, int nodes, int threads) {
        AtomicReference<Images> images = new AtomicReference<>();
        Weft.local(nodes).threads(threads).spmd(world -> {
            if (style == Style.MEMORY) {
                Weft.run(world, cluster -> images.set(Deblur.run(cluster, scan, options)));
            } else if (world.rank() == 0) {
                images.set(Deblur.run(world, scan, options));
            } else {
                MessageOperator.serve(world);
            }
        });
        return images.get();
    }
}
