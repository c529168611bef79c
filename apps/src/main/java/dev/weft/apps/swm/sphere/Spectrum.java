package dev.weft.apps.swm.sphere;

import static dev.weft.apps.swm.sphere.Lanes.WIDTH;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Where the coefficients of some zonal wavenumbers m lie in a row. A row has two planes, for even and for odd n - m,
 * and in each the wavenumbers follow one another, up to degree T + 1 at least. So degrees n - 1 and n + 1 lie side by
 * side in the other plane, and one loop over a row serves all wavenumbers.
 *
 * <p>Outside the kernels coefficients are <i>listed</i>: wavenumber by wavenumber, each from n = m to T.
 */
public final class Spectrum {
    /** A number for each wavenumber and degree. */
    @FunctionalInterface
    public interface Formula {
        double at(int m, int n);
    }

    private final int truncation;
    private final int[] wavenumbers;
    private final int[] starts;
    private final int plane;

    public Spectrum(int truncation, int[] wavenumbers) {
        this(truncation, wavenumbers, 0);
    }

    private Spectrum(int truncation, int[] wavenumbers, int leastPlane) {
        this.truncation = truncation;
        this.wavenumbers = wavenumbers.clone();
        starts = new int[wavenumbers.length + 1];
        for (int i = 0; i < wavenumbers.length; i++) {
            starts[i + 1] = starts[i] + Math.ceilDiv(truncation + 2 - wavenumbers[i], 2);
        }
        // The last wavenumber's last vector may run over.
        plane = Math.max(leastPlane, Math.ceilDiv(starts[wavenumbers.length] + WIDTH - 1, WIDTH) * WIDTH);
    }

    public static Spectrum whole(int truncation) {
        return new Spectrum(truncation, IntStream.rangeClosed(0, truncation).toArray());
    }

    /** Deals the wavenumbers out back and forth, which evens the work. The parts' rows have one length. */
    public List<Spectrum> deal(int parts) {
        List<int[]> hands = IntStream.range(0, parts)
                .mapToObj(part -> IntStream.range(0, size())
                        .filter(i -> Math.min(i % (2 * parts), 2 * parts - 1 - i % (2 * parts)) == part)
                        .map(this::wavenumber)
                        .toArray())
                .toList();
        int longest = hands.stream()
                .mapToInt(hand -> new Spectrum(truncation, hand).plane)
                .max()
                .orElseThrow();
        return hands.stream()
                .map(hand -> new Spectrum(truncation, hand, longest))
                .toList();
    }

    /** The place of (m, m) in the list of all wavenumbers. For m = T + 1, the length of that list. */
    public static int listedAt(int truncation, int m) {
        return m * (2 * truncation + 3 - m) / 2;
    }

    /** The factor of the Legendre functions' recurrence. */
    public static double epsilon(int m, int n) {
        return n == m ? 0 : Math.sqrt((double) (n * n - m * m) / (4 * n * n - 1));
    }

    public int truncation() {
        return truncation;
    }

    /** The number of wavenumbers. */
    public int size() {
        return wavenumbers.length;
    }

    public int wavenumber(int index) {
        return wavenumbers[index];
    }

    public int indexOf(int m) {
        return Arrays.binarySearch(wavenumbers, m);
    }

    public int rowLength() {
        return 2 * plane;
    }

    public int listLength() {
        return Arrays.stream(wavenumbers).map(m -> truncation + 1 - m).sum();
    }

    int plane() {
        return plane;
    }

    /** A wavenumber's share of each plane. */
    int slots(int index) {
        return starts[index + 1] - starts[index];
    }

    /** The place of degree m + above in a row. */
    int at(int index, int above) {
        return above % 2 * plane + starts[index] + above / 2;
    }

    /** A row of a formula's values up to a degree, and zeros beyond. */
    public double[] table(int highestDegree, Formula formula) {
        double[] row = new double[rowLength()];
        for (int i = 0; i < size(); i++) {
            for (int m = wavenumbers[i], n = m; n <= highestDegree; n++) {
                row[at(i, n - m)] = formula.at(m, n);
            }
        }
        return row;
    }

    /** Fills a row from a list. */
    public void fromList(double[] list, int from, double[] rows, int row) {
        Arrays.fill(rows, row * rowLength(), (row + 1) * rowLength(), 0);
        for (int i = 0; i < size(); i++) {
            for (int above = 0; above <= truncation - wavenumbers[i]; above++) {
                rows[row * rowLength() + at(i, above)] = list[from++];
            }
        }
    }

    public void toList(double[] rows, int row, double[] list, int to) {
        for (int i = 0; i < size(); i++) {
            for (int above = 0; above <= truncation - wavenumbers[i]; above++) {
                list[to++] = rows[row * rowLength() + at(i, above)];
            }
        }
    }
}
