package dev.weft.apps.swm.sphere;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The Legendre transform between some wavenumbers' coefficients and some latitudes' waves: for each wavenumber and
 * parity, a matrix product. Coefficients are rows in the order [field][real, imaginary][level].
 */
public final class Legendre {
    /** The functions are of order 1, so smaller values are lost in rounding. */
    private static final double NEGLIGIBLE = 1e-18;

    private final GaussGrid grid;
    private final Spectrum spectrum;
    private final Waves waves;
    private final int[] waveIndex;
    private final IntFunction<Panels[]> forSynthesis;
    private final IntFunction<Panels[]> forAnalysis;

    /** Without tables the functions are computed at each use, which suits a transform that runs once. */
    public Legendre(GaussGrid grid, Spectrum spectrum, Waves waves, boolean tables) {
        this.grid = grid;
        this.spectrum = spectrum;
        this.waves = waves;
        waveIndex = IntStream.range(0, spectrum.size())
                .map(i -> waves.spectrum().indexOf(spectrum.wavenumber(i)))
                .toArray();
        forSynthesis = tables ? tabulate(this::synthesisPanels) : this::synthesisPanels;
        forAnalysis = tables ? tabulate(this::analysisPanels) : this::analysisPanels;
    }

    private IntFunction<Panels[]> tabulate(IntFunction<Panels[]> maker) {
        Panels[][] table = IntStream.range(0, spectrum.size()).mapToObj(maker).toArray(Panels[][]::new);
        return index -> table[index];
    }

    /** Sets the waves of the first fields. */
    public void synthesize(double[] coefficients, int fields) {
        for (int i = 0; i < spectrum.size(); i++) {
            Panels[] panels = forSynthesis.apply(i);
            for (int parity = 0; parity < 2; parity++) {
                panels[parity].multiply(
                        2 * fields * waves.levels(),
                        coefficients,
                        spectrum.at(i, parity),
                        spectrum.rowLength(),
                        waves.data(),
                        waves.at(waveIndex[i], parity),
                        waves.pairs());
            }
        }
    }

    /** Sets the coefficients of the first fields, up to degree T + 1, to these latitudes' share of the quadrature. */
    public void analyse(double[] coefficients, int fields) {
        for (int i = 0; i < spectrum.size(); i++) {
            Panels[] panels = forAnalysis.apply(i);
            for (int parity = 0; parity < 2; parity++) {
                panels[parity].multiply(
                        2 * fields * waves.levels(),
                        waves.data(),
                        waves.at(waveIndex[i], parity),
                        waves.pairs(),
                        coefficients,
                        spectrum.at(i, parity),
                        spectrum.rowLength());
            }
        }
    }

    private Panels[] synthesisPanels(int index) {
        return Arrays.stream(functions(index))
                .map(matrix -> new Panels(matrix, waves.pairs()))
                .toArray(Panels[]::new);
    }

    private Panels[] analysisPanels(int index) {
        return Arrays.stream(functions(index))
                .map(matrix -> new Panels(weightedTranspose(matrix), matrix.length))
                .toArray(Panels[]::new);
    }

    /** The weights include the factors that the FFT and the separation of the hemispheres leave out. */
    private double[][] weightedTranspose(double[][] matrix) {
        double[][] transposed = new double[waves.pairs()][matrix.length];
        for (int j = 0; j < transposed.length; j++) {
            double weight = grid.weight(waves.pairOf(j)) / (2 * grid.longitudes());
            for (int k = 0; k < matrix.length; k++) {
                transposed[j][k] = weight * matrix[k][j];
            }
        }
        return transposed;
    }

    /** The normalised functions of one wavenumber, as [parity][slot][pair]. */
    private double[][][] functions(int index) {
        int m = spectrum.wavenumber(index);
        double norm = Math.sqrt(0.5);
        for (int k = 1; k <= m; k++) {
            norm *= Math.sqrt((2 * k + 1) / (2.0 * k));
        }
        double[] sines = new double[waves.pairs()];
        double[] below = new double[sines.length];
        double[] value = new double[sines.length];
        for (int j = 0; j < sines.length; j++) {
            sines[j] = grid.sine(waves.pairOf(j));
            value[j] = norm * Math.pow(grid.cosine(waves.pairOf(j)), m);
        }
        double[][][] functions = new double[2][spectrum.slots(index)][sines.length];
        for (int n = m; n <= spectrum.truncation() + 1; n++) {
            recur(
                    sines,
                    below,
                    value,
                    Spectrum.epsilon(m, n),
                    Spectrum.epsilon(m, n + 1),
                    functions[(n - m) % 2][(n - m) / 2]);
        }
        return functions;
    }

    /** Keeps one degree's values, and moves on to the next. */
    private static void recur(
            double[] sines, double[] below, double[] value, double epsilon, double nextEpsilon, double[] kept) {
        for (int j = 0; j < sines.length; j++) {
            kept[j] = Math.abs(value[j]) < NEGLIGIBLE ? 0 : value[j];
            double next = (sines[j] * value[j] - epsilon * below[j]) / nextEpsilon;
            below[j] = value[j];
            value[j] = next;
        }
    }
}
