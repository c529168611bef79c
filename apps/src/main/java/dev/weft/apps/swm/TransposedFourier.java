package dev.weft.apps.swm;

import static dev.weft.apps.swm.sphere.Lanes.WIDTH;

import dev.weft.apps.swm.sphere.Strip;
import dev.weft.common.fft.DoubleFft;
import dev.weft.message.Communicator;
import dev.weft.message.algorithm.Algorithm;
import java.util.stream.IntStream;

/** Whole rows of some levels for the FFTs, and some longitudes of all levels for the products. */
final class TransposedFourier implements FourierStage {
    private final Workspace space;
    private final Share share;
    private final DoubleFft fft;
    private final Strip[] fields;
    /** For each place in the row. */
    private final int[] strips;

    private final Transpose toGrid;
    private final Transpose fromGrid;

    TransposedFourier(Workspace space, Communicator row) {
        this.space = space;
        share = space.share;
        fft = new DoubleFft(space.grid.longitudes());
        fields = Workspace.strips(fft.length());
        strips = IntStream.range(0, row.size())
                .map(place -> Strip.countFor(share.levelsOf(place) * space.waves.pairs()))
                .toArray();
        Algorithm algorithm = Algorithm.named(share.decomposition.fourier().name());

        toGrid = new Transpose(
                row,
                algorithm,
                to -> Slots.SYNTHESIZED * block(share.x, to),
                from -> Slots.SYNTHESIZED * block(from, share.x));
        fromGrid = new Transpose(
                row, algorithm, to -> Slots.ALL * block(to, share.x), from -> Slots.ALL * block(share.x, from));
    }

    /** One field on one place's levels and another's longitudes. */
    private int block(int ofLevels, int ofColumns) {
        return strips[ofLevels] * 2 * WIDTH * share.columnsOf(ofColumns);
    }

    @Override
    public void multiply() {
        synthesize();
        toGrid.run();
        formProducts();
        fromGrid.run();
        analyse();
    }

    private void synthesize() {
        int[] to = toGrid.sentStarts();
        for (int strip = 0; strip < strips[share.x]; strip++) {
            for (int field = 0; field < Slots.SYNTHESIZED; field++) {
                fields[0].synthesize(space.waves, field, strip, fft);
                space.stopwatch.lap(Phase.FOURIER);
                for (int place = 0; place < to.length; place++) {
                    to[place] = fields[0].copyTo(
                            share.firstColumnOf(place), share.columnsOf(place), toGrid.sent, to[place]);
                }
                space.stopwatch.lap(Phase.FOURIER_EXCHANGE);
            }
        }
    }

    private void formProducts() {
        int[] from = toGrid.receivedStarts();
        int[] to = fromGrid.sentStarts();
        int columns = share.columnsOf(share.x);
        for (int place = 0; place < strips.length; place++) {
            for (int strip = 0; strip < strips[place]; strip++) {
                for (int field = 0; field < Slots.SYNTHESIZED; field++) {
                    from[place] = fields[field].copyFrom(0, columns, toGrid.received, from[place]);
                }
                space.stopwatch.lap(Phase.FOURIER_EXCHANGE);
                space.products.apply(fields, strip, share.firstColumnOf(share.x), columns);
                space.stopwatch.lap(Phase.PRODUCTS);
                for (Strip field : fields) {
                    to[place] = field.copyTo(0, columns, fromGrid.sent, to[place]);
                }
            }
        }
    }

    private void analyse() {
        int[] from = fromGrid.receivedStarts();
        space.stopwatch.lap(Phase.FOURIER_EXCHANGE);
        for (int strip = 0; strip < strips[share.x]; strip++) {
            for (int field = 0; field < Slots.ALL; field++) {
                for (int place = 0; place < from.length; place++) {
                    from[place] = fields[0].copyFrom(
                            share.firstColumnOf(place), share.columnsOf(place), fromGrid.received, from[place]);
                }
                space.stopwatch.lap(Phase.FOURIER_EXCHANGE);
                fields[0].analyse(space.waves, field, strip, fft);
                space.stopwatch.lap(Phase.FOURIER);
            }
        }
    }
}
