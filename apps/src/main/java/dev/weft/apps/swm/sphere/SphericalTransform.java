package dev.weft.apps.swm.sphere;

import static dev.weft.apps.swm.sphere.Lanes.WIDTH;

import dev.weft.common.fft.DoubleFft;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The spherical harmonic transform of several real fields on one thread. It holds their coefficients and their values
 * in the kernels' layouts. The Legendre functions have norm 1 on [-1, 1], and no Condon-Shortley sign.
 */
public final class SphericalTransform {
    private final GaussGrid grid;
    private final int fields;
    private final Spectrum spectrum;
    private final Waves waves;
    private final Legendre legendre;
    private final DoubleFft fft;
    private final double[] coefficients;
    private final Strip[][] strips;
    private final Strip scratch;

    /** Tables pay from the second transform on. */
    public SphericalTransform(GaussGrid grid, int fields, boolean tables) {
        this.grid = grid;
        this.fields = fields;
        spectrum = Spectrum.whole(grid.truncation());
        waves = new Waves(spectrum, IntStream.range(0, grid.pairs()).toArray(), fields, 1);
        legendre = new Legendre(grid, spectrum, waves, tables);
        fft = new DoubleFft(grid.longitudes());
        coefficients = new double[2 * fields * spectrum.rowLength()];
        scratch = new Strip(grid.longitudes());
        strips = new Strip[fields][Strip.countFor(grid.pairs())];
        for (Strip[] field : strips) {
            Arrays.setAll(field, _ -> new Strip(grid.longitudes()));
        }
    }

    /** From the coefficients to the values. */
    public void synthesize() {
        legendre.synthesize(coefficients, fields);
        for (int field = 0; field < fields; field++) {
            for (int strip = 0; strip < strips[field].length; strip++) {
                strips[field][strip].synthesize(waves, field, strip, fft);
            }
        }
    }

    /** From the values, which stay as they are, to the coefficients. */
    public void analyse() {
        analyseForDerivatives();
        for (int row = 0; row < coefficients.length; row += spectrum.rowLength()) {
            for (int m = 0; m <= grid.truncation(); m++) {
                coefficients[row + spectrum.at(m, grid.truncation() + 1 - m)] = 0;
            }
        }
    }

    /** As {@link #analyse}, but keeps degree T + 1, which a {@link Derivative} reads. */
    public void analyseForDerivatives() {
        for (int field = 0; field < fields; field++) {
            for (int strip = 0; strip < strips[field].length; strip++) {
                System.arraycopy(strips[field][strip].north(), 0, scratch.north(), 0, scratch.north().length);
                System.arraycopy(strips[field][strip].south(), 0, scratch.south(), 0, scratch.south().length);
                scratch.analyse(waves, field, strip, fft);
            }
        }
        legendre.analyse(coefficients, fields);
    }

    public Spectrum spectrum() {
        return spectrum;
    }

    /** The coefficients themselves, for a {@link Derivative} of one level to work on. */
    public double[] rows() {
        return coefficients;
    }

    /** Takes a list of real parts, then one of imaginary parts, each ordered by m and then by n. */
    public void setCoefficients(int field, double[] lists, int from) {
        spectrum.fromList(lists, from, coefficients, 2 * field);
        spectrum.fromList(lists, from + spectrum.listLength(), coefficients, 2 * field + 1);
    }

    /** Gives what {@link #setCoefficients} takes. */
    public void getCoefficients(int field, double[] lists, int to) {
        spectrum.toList(coefficients, 2 * field, lists, to);
        spectrum.toList(coefficients, 2 * field + 1, lists, to + spectrum.listLength());
    }

    /** Rows count from the north, and columns east from longitude 0. */
    public double value(int field, int row, int column) {
        return holder(field, row)[place(row, column)];
    }

    public void setValue(int field, int row, int column, double value) {
        holder(field, row)[place(row, column)] = value;
    }

    private double[] holder(int field, int row) {
        Strip strip = strips[field][grid.pairOf(row) / WIDTH];
        return row < grid.pairs() ? strip.north() : strip.south();
    }

    private int place(int row, int column) {
        return column * WIDTH + grid.pairOf(row) % WIDTH;
    }
}
