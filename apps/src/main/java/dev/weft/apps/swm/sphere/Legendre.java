package dev.weft.apps.swm.sphere;

import static dev.weft.apps.swm.sphere.Lanes.LANES;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The Legendre transform between some wavenumbers' coefficients and some latitudes' waves: for each wavenumber and
 * parity, a matrix product. Coefficients are rows in the order [field][real, imaginary][level].
 *
 * <p>Synthesis runs its vectors along the latitudes, and makes each panel of functions as it goes. Analysis runs them
 * along the degrees, so it reads a table.
 */
public final class Legendre {
    private static final int DOUBLES_PER_CACHE_LINE = 8;

    private final GaussGrid grid;
    private final Spectrum spectrum;
    private final Waves waves;
    private final int[] waveIndex;
    private final Recurrence recurrence;
    private final Panel[] alongPairs;
    private final double[] widestCosines;
    /** One panel of each parity. */
    private final double[][] functions;

    private final IntFunction<Stored[]> forAnalysis;
    /** Keeps the compiler from dropping the reads that fetch a panel. */
    @SuppressWarnings("UnusedVariable")
    private long fetched;

    /** A panel of weighted functions, as [pair][slot], without its first pairs where they are negligible. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Stored(Panel panel, int parity, int skipped, double[] values) {}

    /** Without tables the functions are computed at each analysis, which suits a transform that runs once. */
    public Legendre(GaussGrid grid, Spectrum spectrum, Waves waves, boolean tables) {
        this.grid = grid;
        this.spectrum = spectrum;
        this.waves = waves;
        waveIndex = IntStream.range(0, spectrum.size())
                .map(i -> waves.spectrum().indexOf(spectrum.wavenumber(i)))
                .toArray();
        recurrence = new Recurrence(grid, spectrum, waves);
        alongPairs = Panel.cut(waves.pairs());
        widestCosines = Arrays.stream(alongPairs)
                .mapToDouble(panel -> recurrence.widestCosine(panel.column(), panel.vectors()))
                .toArray();
        functions = new double[2][(spectrum.truncation() / 2 + 2) * Panel.MOST_VECTORS * LANES];
        if (tables) {
            Stored[][] table =
                    IntStream.range(0, spectrum.size()).mapToObj(this::tabulate).toArray(Stored[][]::new);
            forAnalysis = index -> table[index];
        } else {
            forAnalysis = this::tabulate;
        }
    }

    /** Sets the waves of the first fields. */
    public void synthesize(double[] coefficients, int fields) {
        for (int i = 0; i < spectrum.size(); i++) {
            for (int p = 0; p < alongPairs.length; p++) {
                Panel panel = alongPairs[p];
                int skipped = recurrence.negligibleSlots(i, widestCosines[p]);
                int depth = spectrum.slots(i) - skipped;
                if (depth > 0) {
                    recurrence.fill(i, panel.column(), panel.vectors(), skipped, functions[0], functions[1]);
                }
                for (int parity = 0; parity < 2; parity++) {
                    panel.multiply(
                            functions[parity],
                            depth,
                            2 * fields * waves.levels(),
                            coefficients,
                            spectrum.at(i, parity) + skipped,
                            spectrum.rowLength(),
                            waves.data(),
                            waves.at(waveIndex[i], parity),
                            waves.pairs());
                }
            }
        }
    }

    /** Sets the coefficients of the first fields, up to degree T + 1, to these latitudes' share of the quadrature. */
    public void analyse(double[] coefficients, int fields) {
        for (int i = 0; i < spectrum.size(); i++) {
            for (Stored stored : forAnalysis.apply(i)) {
                fetch(stored.values);
                stored.panel.multiply(
                        stored.values,
                        waves.pairs() - stored.skipped,
                        2 * fields * waves.levels(),
                        waves.data(),
                        waves.at(waveIndex[i], stored.parity) + stored.skipped,
                        waves.pairs(),
                        coefficients,
                        spectrum.at(i, stored.parity),
                        spectrum.rowLength());
            }
        }
    }

    /** Java has no prefetch. A bare loop of reads keeps far more cache misses in flight than the product can. */
    private void fetch(double[] values) {
        long bits = 0;
        for (int i = 0; i < values.length; i += DOUBLES_PER_CACHE_LINE) {
            bits ^= Double.doubleToRawLongBits(values[i]);
        }
        fetched = bits;
    }

    private Stored[] tabulate(int index) {
        Panel[] alongSlots = Panel.cut(spectrum.slots(index));
        List<Stored> table = new ArrayList<>();
        double[][][] weighted = weightedFunctions(index);
        for (int parity = 0; parity < 2; parity++) {
            for (Panel panel : alongSlots) {
                table.add(store(weighted[parity], panel, parity));
            }
        }
        return table.toArray(Stored[]::new);
    }

    /** As [parity][pair][slot]. The weights include factors that the FFT and the parting of the hemispheres leave out. */
    private double[][][] weightedFunctions(int index) {
        double[][][] weighted = new double[2][waves.pairs()][spectrum.slots(index) + LANES];
        int degrees = spectrum.truncation() + 2 - spectrum.wavenumber(index);
        for (Panel panel : alongPairs) {
            recurrence.fill(index, panel.column(), panel.vectors(), 0, functions[0], functions[1]);
            for (int lane = 0; lane < Math.min(panel.width(), waves.pairs() - panel.column()); lane++) {
                int pair = panel.column() + lane;
                double weight = grid.weight(waves.pairOf(pair)) / (2 * grid.longitudes());
                for (int parity = 0; parity < 2; parity++) {
                    weigh(
                            functions[parity],
                            lane,
                            panel.width(),
                            weight,
                            weighted[parity][pair],
                            (degrees + 1 - parity) / 2);
                }
            }
        }
        return weighted;
    }

    private static void weigh(double[] values, int from, int stride, double weight, double[] row, int count) {
        for (int slot = 0; slot < count; slot++) {
            double value = values[from + slot * stride];
            row[slot] = Math.abs(value) < Recurrence.NEGLIGIBLE ? 0 : weight * value;
        }
    }

    private static Stored store(double[][] matrix, Panel panel, int parity) {
        double[] zeros = new double[panel.width()];
        int skipped = 0;
        while (skipped < matrix.length
                && Arrays.equals(
                        matrix[skipped], panel.column(), panel.column() + zeros.length, zeros, 0, zeros.length)) {
            skipped++;
        }
        double[] values = new double[(matrix.length - skipped) * panel.width()];
        for (int pair = skipped; pair < matrix.length; pair++) {
            System.arraycopy(matrix[pair], panel.column(), values, (pair - skipped) * panel.width(), panel.width());
        }
        return new Stored(panel, parity, skipped, values);
    }
}
