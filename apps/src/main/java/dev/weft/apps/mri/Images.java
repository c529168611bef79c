package dev.weft.apps.mri;

import dev.weft.common.array.NdArray;
import java.util.Arrays;

/**
 * A reconstruction.
 *
 * @param values as {@link Operator} lays them out
 * @param voxelSize in metres, or empty if unknown
 */
public record Images(Model model, float[][] values, double[] voxelSize) {
    public int slices() {
        return values.length / model.coils();
    }

    /** The root of the coils' summed squares, with the axes (x, y), or (x, y, slices) if there are several. */
    public NdArray magnitude() {
        FieldMap field = model.field();
        int pixels = field.pixels();
        int slices = slices();
        double[] sums = new double[pixels * slices];
        for (int image = 0; image < values.length; image++) {
            for (int i = 0, at = image / model.coils(); i < pixels; i++, at += slices) {
                double re = values[image][i];
                double im = values[image][pixels + i];
                sums[at] += re * re + im * im;
            }
        }
        Arrays.setAll(sums, i -> Math.sqrt(sums[i]));
        return described(
                slices == 1
                        ? NdArray.real(sums, field.nx(), field.ny())
                        : NdArray.real(sums, field.nx(), field.ny(), slices));
    }

    /** The complex images, with the axes (x, y, slices, coils). */
    public NdArray coils() {
        int pixels = model.field().pixels();
        double[] re = new double[Math.multiplyExact(pixels, values.length)];
        double[] im = new double[re.length];
        for (int image = 0; image < values.length; image++) {
            for (int i = 0; i < pixels; i++) {
                re[i * values.length + image] = values[image][i];
                im[i * values.length + image] = values[image][pixels + i];
            }
        }
        return described(
                NdArray.complex(re, im, model.field().nx(), model.field().ny(), slices(), model.coils()));
    }

    private NdArray described(NdArray array) {
        return array.asSingle().withVoxelSize(voxelSize);
    }
}
