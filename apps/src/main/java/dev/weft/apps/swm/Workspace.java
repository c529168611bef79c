package dev.weft.apps.swm;

import dev.weft.apps.swm.sphere.GaussGrid;
import dev.weft.apps.swm.sphere.Spectrum;
import dev.weft.apps.swm.sphere.Strip;
import dev.weft.apps.swm.sphere.Waves;
import java.util.List;
import java.util.stream.Stream;

/** What the stages of one worker have in common. */
final class Workspace {
    final Share share;
    final GaussGrid grid;
    /** The column's wavenumbers on this worker's latitudes, which the two stages hand to each other. */
    final Waves waves;

    final Products products;
    final Stopwatch stopwatch = new Stopwatch();

    Workspace(Share share) {
        this.share = share;
        grid = new GaussGrid(share.problem.truncation());
        waves = new Waves(share.ofColumn, share.pairsOf(share.y), Slots.ALL, share.levels);
        products = new Products(grid, share.problem.tilt(), share.pairsOf(share.y));
    }

    Segment segment(Spectrum spectrum) {
        return new Segment(grid, spectrum, waves, stopwatch);
    }

    /** One segment for each worker of the column. */
    List<Segment> segments() {
        return share.ofColumn.deal(share.decomposition.py()).stream()
                .map(this::segment)
                .toList();
    }

    /** One strip for each slot. */
    static Strip[] strips(int length) {
        return Stream.generate(() -> new Strip(length)).limit(Slots.ALL).toArray(Strip[]::new);
    }
}
