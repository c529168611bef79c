package dev.weft.apps.mri;

import java.util.Arrays;
import java.util.stream.Stream;

/**
 * The sum over samples and pixels with no approximation, in double precision. Each term is a stretch of the readout.
 * All shots share a sample's time, so the field's phase is applied once for them all.
 */
final class ExactSum implements Summation {
    /** Complex numbers. */
    private record Values(double[] re, double[] im) {
        Values(int length) {
            this(new double[length], new double[length]);
        }

        void clear() {
            Arrays.fill(re, 0);
            Arrays.fill(im, 0);
        }

        void setPhase(int i, double turns) {
            re[i] = Math.cos(2 * Math.PI * turns);
            im[i] = Math.sin(2 * Math.PI * turns);
        }

        void addProduct(int i, double aRe, double aIm, double bRe, double bIm) {
            re[i] += aRe * bRe - aIm * bIm;
            im[i] += aRe * bIm + aIm * bRe;
        }

        void addScaled(double factorRe, double factorIm, Values other) {
            for (int i = 0; i < re.length; i++) {
                re[i] += factorRe * other.re[i] - factorIm * other.im[i];
            }
            for (int i = 0; i < re.length; i++) {
                im[i] += factorRe * other.im[i] + factorIm * other.re[i];
            }
        }

        /** A wave of so many cycles over its length, with phase 0 at the centre pixel. */
        void setWave(double cycles) {
            int centre = re.length / 2;
            double stepRe = Math.cos(2 * Math.PI * cycles / re.length);
            double stepIm = Math.sin(2 * Math.PI * cycles / re.length);
            setPhase(0, -cycles * centre / re.length);
            for (int i = 1; i < re.length; i++) {
                re[i] = re[i - 1] * stepRe - im[i - 1] * stepIm;
                im[i] = re[i - 1] * stepIm + im[i - 1] * stepRe;
            }
        }
    }

    private final Model model;
    private final Acquisition acquisition;
    private final FieldMap field;
    private final Values alongX;
    private final Values alongY;
    private final Values columnSums;
    /** The image at one time, row by row. */
    private final Values[] rows;

    private final Values phase;
    private final Values phasePerDwell;

    private Direction direction = Direction.ADJOINT;
    private int mapStart;
    private float[] input = {};
    private Values total = new Values(0);

    ExactSum(Model model) {
        this.model = model;
        acquisition = model.acquisition();
        field = model.field();
        alongX = new Values(field.nx());
        alongY = new Values(field.ny());
        columnSums = new Values(field.ny());
        rows = Stream.generate(() -> new Values(field.ny())).limit(field.nx()).toArray(Values[]::new);
        phase = new Values(field.pixels());
        phasePerDwell = new Values(field.pixels());
    }

    @Override
    public void begin(Direction way, int slice, float[] values) {
        direction = way;
        mapStart = field.start(slice);
        input = values;
        total = new Values(way.outputLength(model) / 2);
    }

    @Override
    public void add(int term) {
        int from = (int) ((long) term * acquisition.samples() / model.terms());
        int to = (int) ((term + 1L) * acquisition.samples() / model.terms());
        for (int i = 0; i < field.pixels(); i++) {
            double hertz = (direction == Direction.ADJOINT ? 1 : -1) * field.hertz()[mapStart + i];
            phase.setPhase(i, hertz * (acquisition.firstSample() + from * acquisition.dwell()));
            phasePerDwell.setPhase(i, hertz * acquisition.dwell());
        }
        for (int n = from; n < to; n++) {
            Stream.of(rows).forEach(Values::clear);
            if (direction == Direction.ADJOINT) {
                addToImage(n);
            } else {
                addToSignal(n);
            }
            advancePhase();
        }
    }

    private void advancePhase() {
        for (int i = 0; i < phase.re.length; i++) {
            double re = phase.re[i];
            phase.re[i] = re * phasePerDwell.re[i] - phase.im[i] * phasePerDwell.im[i];
            phase.im[i] = re * phasePerDwell.im[i] + phase.im[i] * phasePerDwell.re[i];
        }
    }

    private void addToImage(int n) {
        for (int point = n; point < acquisition.points(); point += acquisition.samples()) {
            alongX.setWave(acquisition.kx()[point]);
            alongY.setWave(acquisition.ky()[point]);
            double re = acquisition.density()[point] * input[point];
            double im = acquisition.density()[point] * input[acquisition.points() + point];
            for (int x = 0; x < rows.length; x++) {
                rows[x].addScaled(re * alongX.re[x] - im * alongX.im[x], re * alongX.im[x] + im * alongX.re[x], alongY);
            }
        }
        for (int x = 0, i = 0; x < rows.length; x++) {
            for (int y = 0; y < field.ny(); y++, i++) {
                total.addProduct(i, rows[x].re[y], rows[x].im[y], phase.re[i], phase.im[i]);
            }
        }
    }

    private void addToSignal(int n) {
        for (int x = 0, i = 0; x < rows.length; x++) {
            for (int y = 0; y < field.ny(); y++, i++) {
                rows[x].addProduct(y, input[i], input[field.pixels() + i], phase.re[i], phase.im[i]);
            }
        }
        for (int point = n; point < acquisition.points(); point += acquisition.samples()) {
            alongX.setWave(-acquisition.kx()[point]);
            alongY.setWave(-acquisition.ky()[point]);
            columnSums.clear();
            for (int x = 0; x < rows.length; x++) {
                columnSums.addScaled(alongX.re[x], alongX.im[x], rows[x]);
            }
            for (int y = 0; y < field.ny(); y++) {
                total.addProduct(point, columnSums.re[y], columnSums.im[y], alongY.re[y], alongY.im[y]);
            }
        }
    }

    @Override
    public void finish(float[] sum) {
        for (int i = 0; i < total.re.length; i++) {
            sum[i] = (float) total.re[i];
            sum[total.re.length + i] = (float) total.im[i];
        }
    }
}
