package dev.weft.apps.swm;

import dev.weft.apps.swm.sphere.Spectrum;
import dev.weft.apps.swm.sphere.Waves;
import dev.weft.message.Communicator;
import dev.weft.message.algorithm.Algorithm;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** All latitudes of some wavenumbers for the Legendre transforms, and all wavenumbers of some latitudes for the FFTs. */
final class TransposedLegendre implements LegendreStage {
    private final Waves byLatitude;
    /** The pairs lie in the order of their holders. */
    private final Waves byWavenumber;

    private final List<Spectrum> spectra;
    private final int[] pairs;
    private final Stopwatch stopwatch;
    private final Segment segment;
    private final double[] products;
    private final double[] tendencies;
    private final Transpose toRows;
    private final Transpose fromRows;

    TransposedLegendre(Workspace space, Communicator column) {
        Share share = space.share;
        byLatitude = space.waves;
        byWavenumber = new Waves(
                share.own,
                IntStream.range(0, column.size())
                        .flatMap(place -> Arrays.stream(share.pairsOf(place)))
                        .toArray(),
                Slots.ALL,
                share.levels);
        spectra = share.ofColumn.deal(column.size());
        pairs = IntStream.range(0, column.size())
                .map(place -> share.pairsOf(place).length)
                .toArray();
        stopwatch = space.stopwatch;
        segment = new Segment(space.grid, share.own, byWavenumber, stopwatch);
        products = segment.newArray();
        tendencies = segment.newArray();
        Algorithm algorithm = Algorithm.named(share.decomposition.legendre().name());

        toRows = new Transpose(
                column,
                algorithm,
                to -> Slots.SYNTHESIZED * block(share.y, to),
                from -> Slots.SYNTHESIZED * block(from, share.y));
        fromRows = new Transpose(
                column, algorithm, to -> Slots.ALL * block(to, share.y), from -> Slots.ALL * block(share.y, from));
    }

    /** One field on one place's wavenumbers and another's latitudes. */
    private int block(int ofWavenumbers, int ofPairs) {
        return spectra.get(ofWavenumbers).size() * 4 * byLatitude.levels() * pairs[ofPairs];
    }

    @Override
    public void synthesize(double[] state) {
        segment.synthesize(state);
        copyByWavenumber(Slots.SYNTHESIZED, toRows.sent, toRows.sentStarts(), true);
        toRows.run();
        copyByLatitude(Slots.SYNTHESIZED, toRows.received, toRows.receivedStarts(), false);
        stopwatch.lap(Phase.LEGENDRE_EXCHANGE);
    }

    @Override
    public double[] analyse() {
        copyByLatitude(Slots.ALL, fromRows.sent, fromRows.sentStarts(), true);
        fromRows.run();
        copyByWavenumber(Slots.ALL, fromRows.received, fromRows.receivedStarts(), false);
        stopwatch.lap(Phase.LEGENDRE_EXCHANGE);
        segment.analyse(products, tendencies);
        return tendencies;
    }

    private void copyByLatitude(int fields, double[] buffer, int[] starts, boolean packing) {
        int count = 2 * fields * byLatitude.lanes();
        for (int place = 0; place < starts.length; place++) {
            Spectrum theirs = spectra.get(place);
            for (int i = 0; i < 2 * theirs.size(); i++) {
                int at = byLatitude.at(byLatitude.spectrum().indexOf(theirs.wavenumber(i / 2)), i % 2);
                copy(byLatitude.data(), at, buffer, starts[place] + i * count, count, packing);
            }
        }
    }

    private void copyByWavenumber(int fields, double[] buffer, int[] starts, boolean packing) {
        for (int i = 0; i < 2 * byWavenumber.spectrum().size(); i++) {
            int at = byWavenumber.at(i / 2, i % 2);
            for (int row = 0; row < 2 * fields * byWavenumber.levels(); row++) {
                for (int place = 0; place < starts.length; place++) {
                    copy(byWavenumber.data(), at, buffer, starts[place], pairs[place], packing);
                    at += pairs[place];
                    starts[place] += pairs[place];
                }
            }
        }
    }

    private static void copy(double[] waves, int at, double[] buffer, int place, int count, boolean packing) {
        if (packing) {
            System.arraycopy(waves, at, buffer, place, count);
        } else {
            System.arraycopy(buffer, place, waves, at, count);
        }
    }
}
