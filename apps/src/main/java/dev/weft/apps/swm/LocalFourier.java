package dev.weft.apps.swm;

import dev.weft.apps.swm.sphere.Strip;
import dev.weft.common.fft.DoubleFft;

/** For a worker with whole rows. A strip goes to the grid and back while it is in the cache. */
final class LocalFourier implements FourierStage {
    private final Workspace space;
    private final DoubleFft fft;
    private final Strip[] fields;

    LocalFourier(Workspace space) {
        this.space = space;
        fft = new DoubleFft(space.grid.longitudes());
        fields = Workspace.strips(fft.length());
    }

    @Override
    public void multiply() {
        for (int strip = 0; strip < Strip.countFor(space.waves.lanes()); strip++) {
            for (int field = 0; field < Slots.SYNTHESIZED; field++) {
                fields[field].synthesize(space.waves, field, strip, fft);
            }
            space.stopwatch.lap(Phase.FOURIER);
            space.products.apply(fields, strip, 0, fft.length());
            space.stopwatch.lap(Phase.PRODUCTS);
            for (int field = 0; field < Slots.ALL; field++) {
                fields[field].analyse(space.waves, field, strip, fft);
            }
        }
        space.stopwatch.lap(Phase.FOURIER);
    }
}
