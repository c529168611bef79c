package dev.weft.apps.mri;

import dev.weft.BadInputException;
import dev.weft.common.array.NdArray;
import java.util.stream.Stream;

/**
 * A two-dimensional scan, ready to be reconstructed.
 *
 * @param signals for slice z and coil c, at {@code z * coils + c}: the real parts of all samples, then the imaginary
 * @param voxelSize in metres, or empty if unknown
 */
public record Scan(Acquisition acquisition, FieldMap field, int coils, float[][] signals, double[] voxelSize) {
    /** Files round the edge of k-space, by up to a few units of single precision. */
    public static final double EDGE = 1 + 1e-6;

    public Scan {
        if (coils < 1
                || signals.length == 0
                || signals.length % coils != 0
                || Stream.of(signals).anyMatch(signal -> signal.length != 2 * acquisition.points())) {
            throw new BadInputException("a scan needs a signal of " + acquisition.points()
                    + " complex samples for each of its " + coils + " coils and each slice");
        }
        if (field.slices() != 1 && field.slices() != signals.length / coils) {
            throw new BadInputException("the field map has " + field.slices() + " slices, but the k-space data have "
                    + signals.length / coils + ", of " + coils + " coils each; --axes names their axes");
        }
        if (!(reach(acquisition.kx(), acquisition.ky(), field.nx(), field.ny()) <= EDGE)) {
            throw new BadInputException("the trajectory leaves the grid of " + field.nx() + " x " + field.ny()
                    + ", whose edge is at half of that in cycles per field of view");
        }
        NdArray.real(field.hertz(), field.slices(), field.nx(), field.ny())
                .requireFinite("the field map, as (slices, x, y),");
        NdArray.real(acquisition.density(), acquisition.shots(), acquisition.samples())
                .requireFinite("the density, as (shots, samples),");
    }

    /** From k-space data with the axes (samples, shots, coils, slices). The last two may be left out. */
    public static Scan of(Acquisition acquisition, FieldMap field, NdArray kspace, double... voxelSize) {
        if (kspace.rank() < 2
                || kspace.rank() > 4
                || kspace.extent(0) != acquisition.samples()
                || kspace.extent(1) != acquisition.shots()) {
            throw new BadInputException("k-space data of shape " + kspace + " do not fit " + acquisition.shots()
                    + " shots of " + acquisition.samples() + " samples");
        }
        kspace.requireFinite("k-space, as (samples, shots, coils, slices),");
        int coils = kspace.rank() > 2 ? kspace.extent(2) : 1;
        int slices = kspace.rank() > 3 ? kspace.extent(3) : 1;
        int points = acquisition.points();
        double[] re = kspace.re();
        double[] im = kspace.im();
        float[][] signals = new float[coils * slices][2 * points];
        for (int n = 0, i = 0; n < acquisition.samples(); n++) {
            for (int point = n; point < points; point += acquisition.samples()) {
                for (int coil = 0; coil < coils; coil++) {
                    for (int slice = 0; slice < slices; slice++, i++) {
                        signals[slice * coils + coil][point] = (float) re[i];
                        signals[slice * coils + coil][points + point] = (float) im[i];
                    }
                }
            }
        }
        return new Scan(acquisition, field, coils, signals, voxelSize);
    }

    /** How far a trajectory in cycles per field of view goes along either axis, where 1 is the edge of the grid. */
    public static double reach(double[] kx, double[] ky, int nx, int ny) {
        double reach = 0;
        for (int i = 0; i < kx.length; i++) {
            reach = Math.max(reach, Math.max(Math.abs(kx[i]) * 2 / nx, Math.abs(ky[i]) * 2 / ny));
        }
        return reach;
    }

    public int slices() {
        return signals.length / coils;
    }
}
