package dev.weft.apps.mri;

import dev.weft.apps.mri.grid.Grid;
import dev.weft.apps.mri.grid.ImageTransform;
import dev.weft.apps.mri.grid.Lanes;
import dev.weft.apps.mri.grid.Spreader;
import java.util.Arrays;

/** Each term demodulates at one frequency, grids, transforms, and weights the pixels; or does the adjoint of that. */
final class GriddedSum implements Summation {
    private final Acquisition acquisition;
    private final FieldMap field;
    private final FieldMap.Band band;
    private final Interpolation interpolation;
    private final Spreader spreader;
    private final ImageTransform transform;

    // For each sample, in the spreader's order.
    private final float[] dwellsFromMiddle;
    private final float[] signalRe;
    private final float[] signalIm;
    private final float[] termRe;
    private final float[] termIm;

    // For each pixel, in tiles.
    private final float[] correction;
    private final float[] positions;
    private final float[] turnsAtMiddle;
    private final float[] weights;
    private final float[] imageRe;
    private final float[] imageIm;

    private int mapStart = -1;
    private Direction direction = Direction.ADJOINT;

    GriddedSum(Model model) {
        acquisition = model.acquisition();
        field = model.field();
        band = field.band();
        interpolation = model.options().method() == Method.LINEAR
                ? new Interpolation.Linear(model.terms())
                : new LeastSquares(Model.radians(band, acquisition), model.terms());
        Grid grid = new Grid(
                field.nx(), field.ny(), Grid.oversamplingFor(model.options().tolerance()));
        spreader = new Spreader(grid, acquisition.kx(), acquisition.ky());
        transform = new ImageTransform(grid);
        dwellsFromMiddle = Lanes.allocate(acquisition.points());
        signalRe = Lanes.allocate(acquisition.points());
        signalIm = Lanes.allocate(acquisition.points());
        termRe = Lanes.allocate(acquisition.points());
        termIm = Lanes.allocate(acquisition.points());
        for (int point = 0; point < acquisition.points(); ) {
            for (int n = 0; n < acquisition.samples(); n++) {
                dwellsFromMiddle[spreader.place(point++)] = (float) (n - (acquisition.samples() - 1) / 2.0);
            }
        }
        correction = transform.correction();
        positions = transform.newImage();
        turnsAtMiddle = transform.newImage();
        weights = transform.newImage();
        imageRe = transform.newImage();
        imageIm = transform.newImage();
    }

    @Override
    public void begin(Direction way, int slice, float[] input) {
        direction = way;
        if (mapStart != field.start(slice)) {
            mapStart = field.start(slice);
            loadMap();
        }
        if (direction == Direction.ADJOINT) {
            loadSignal(input);
            Arrays.fill(imageRe, 0);
            Arrays.fill(imageIm, 0);
        } else {
            transform.tile(input, 0, imageRe);
            transform.tile(input, field.pixels(), imageIm);
            Lanes.rotate(-1, turnsAtMiddle, imageRe, imageIm, imageRe, imageIm);
            Arrays.fill(signalRe, 0);
            Arrays.fill(signalIm, 0);
        }
    }

    private void loadSignal(float[] signal) {
        double[] density = acquisition.density();
        for (int point = 0; point < density.length; point++) {
            float weight = (float) density[point];
            signalRe[spreader.place(point)] = weight * signal[point];
            signalIm[spreader.place(point)] = weight * signal[density.length + point];
        }
    }

    private void loadMap() {
        int pixels = field.pixels();
        double seconds = acquisition.firstSample() + acquisition.readout() / 2;
        double middle = band.middle();
        double perHertz = band.halfWidth() > Double.MIN_NORMAL ? 1 / band.halfWidth() : 0;
        float[] plain = new float[2 * pixels];
        for (int i = 0; i < pixels; i++) {
            double hertz = field.hertz()[mapStart + i];
            plain[i] = (float) ((hertz - middle) * perHertz);
            plain[pixels + i] = (float) (hertz * seconds - Math.rint(hertz * seconds));
        }
        transform.tile(plain, 0, positions);
        transform.tile(plain, pixels, turnsAtMiddle);
    }

    @Override
    public void add(int term) {
        double turnsPerDwell = (band.middle() + band.halfWidth() * interpolation.position(term)) * acquisition.dwell();
        if (direction == Direction.ADJOINT) {
            Lanes.rotate(turnsPerDwell, dwellsFromMiddle, signalRe, signalIm, termRe, termIm);
            interpolation.weights(term, positions, correction, weights);
            spreader.spread(termRe, termIm);
            transform.addImage(weights, imageRe, imageIm);
        } else {
            interpolation.weights(term, positions, correction, weights);
            transform.setGrid(weights, imageRe, imageIm);
            spreader.interpolate(termRe, termIm);
            Lanes.rotate(-turnsPerDwell, dwellsFromMiddle, termRe, termIm, termRe, termIm);
            Floats.addScaled(signalRe, 1, termRe);
            Floats.addScaled(signalIm, 1, termIm);
        }
    }

    @Override
    public void finish(float[] sum) {
        if (direction == Direction.ADJOINT) {
            Lanes.rotate(1, turnsAtMiddle, imageRe, imageIm, imageRe, imageIm);
            transform.untile(imageRe, sum, 0);
            transform.untile(imageIm, sum, field.pixels());
        } else {
            for (int point = 0, points = acquisition.points(); point < points; point++) {
                sum[point] = signalRe[spreader.place(point)];
                sum[points + point] = signalIm[spreader.place(point)];
            }
        }
    }
}
