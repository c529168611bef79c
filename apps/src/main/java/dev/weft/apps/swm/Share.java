package dev.weft.apps.swm;

import dev.weft.apps.swm.sphere.Spectrum;
import java.util.stream.IntStream;

/** One worker's part of the problem. Anyone can work out anyone's. */
final class Share {
    final Problem problem;
    final Decomposition decomposition;
    final int x;
    final int y;
    final int firstLevel;
    final int levels;
    /** The wavenumbers of this worker's column. */
    final Spectrum ofColumn;
    /** The wavenumbers that this worker advances. */
    final Spectrum own;

    Share(Problem problem, Decomposition decomposition, int rank) {
        this.problem = problem;
        this.decomposition = decomposition;
        x = decomposition.x(rank);
        y = decomposition.y(rank);
        boolean byLevel = decomposition.fourier().isTranspose();
        firstLevel = byLevel ? firstLevelOf(x) : 0;
        levels = byLevel ? levelsOf(x) : problem.levels();
        ofColumn = byLevel
                ? Spectrum.whole(problem.truncation())
                : new Spectrum(
                        problem.truncation(),
                        IntStream.iterate(reversed(x), m -> m <= problem.truncation(), m -> m + decomposition.px())
                                .toArray());
        own = decomposition.legendre().isSum()
                ? ofColumn
                : ofColumn.deal(decomposition.py()).get(y);
    }

    /** A place in the row with its bits reversed: after dfft, the remainder of that place's wavenumbers. */
    int reversed(int place) {
        return Integer.rotateLeft(Integer.reverse(place), Integer.numberOfTrailingZeros(decomposition.px()));
    }

    private int firstLevelOf(int place) {
        return Math.ceilDiv(place * problem.levels(), decomposition.px());
    }

    /** After a transpose. */
    int levelsOf(int place) {
        return firstLevelOf(place + 1) - firstLevelOf(place);
    }

    int firstColumnOf(int place) {
        return place * problem.longitudes() / decomposition.px();
    }

    int columnsOf(int place) {
        return firstColumnOf(place + 1) - firstColumnOf(place);
    }

    /** The pairs are dealt in turn, since those near the poles cost less. */
    int[] pairsOf(int place) {
        return IntStream.iterate(place, pair -> pair < problem.latitudes() / 2, pair -> pair + decomposition.py())
                .toArray();
    }

    /** Whether this is the first of the workers that hold these coefficients. */
    boolean isOriginal() {
        return y == 0 || !decomposition.legendre().isSum();
    }

    int savedLength() {
        return levels * State.LISTS_PER_LEVEL * own.listLength();
    }

    int packedLength() {
        return 1 + 2 * own.listLength() + savedLength();
    }

    /** The mean geopotential, then this share of the ground's lists and of each level's. */
    double[] pack(State state) {
        double[] packed = new double[packedLength()];
        packed[0] = state.meanGeopotential();
        int at = copy(state.ground(), packed, 1, true);
        for (int level = 0; level < levels; level++) {
            at = copy(state.level(firstLevel + level), packed, at, true);
        }
        return packed;
    }

    /** Fills in this share of each level's lists. */
    void unpack(double[] saved, State state) {
        for (int level = 0, at = 0; level < levels; level++) {
            at = copy(state.level(firstLevel + level), saved, at, false);
        }
    }

    private int copy(double[] lists, double[] packed, int at, boolean packing) {
        int top = problem.truncation();
        for (int list = 0; list < lists.length; list += Spectrum.listedAt(top, top + 1)) {
            for (int i = 0; i < own.size(); i++) {
                int start = list + Spectrum.listedAt(top, own.wavenumber(i));
                int count = top + 1 - own.wavenumber(i);
                if (packing) {
                    System.arraycopy(lists, start, packed, at, count);
                } else {
                    System.arraycopy(packed, at, lists, start, count);
                }
                at += count;
            }
        }
        return at;
    }
}
