package dev.weft.apps.swm;

import static dev.weft.apps.swm.sphere.Lanes.LANES;
import static dev.weft.apps.swm.sphere.Lanes.SPECIES;
import static dev.weft.apps.swm.sphere.Lanes.WIDTH;

import dev.weft.apps.swm.sphere.Strip;
import dev.weft.common.fft.DoubleFft;
import dev.weft.message.Communicator;
import dev.weft.message.Request;
import dev.weft.message.Span;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import jdk.incubator.vector.DoubleVector;
import org.jspecify.annotations.Nullable;

/**
 * dfft: radix-2 decimation in frequency across the row, then local FFTs. That leaves each place with the wavenumbers of
 * one remainder. Parting the hemispheres needs their negatives too, which costs one more swap.
 *
 * <p>Under an overlapped protocol the strips go in batches, and one is worked on while the others travel.
 */
final class DistributedFourier implements FourierStage {
    private final Workspace space;
    private final Communicator row;
    private final int place;
    private final int columns;
    private final DoubleFft fft;
    private final Strip[] fields;
    /** Where the negative of the first wavenumber belongs. That of wavenumber 0 wraps round. */
    private final int top;
    /** The place that holds the negatives of this one's wavenumbers. */
    private final int mirror;
    /** The most negatives that any place has. */
    private final int negatives;
    /** The cosine and sine of each of this place's columns, for each bit of a place. */
    private final double[][] turns;

    private final List<Batch> batches;

    DistributedFourier(Workspace space, Communicator row) {
        Share share = space.share;
        this.space = space;
        this.row = row;
        place = share.x;
        columns = share.columnsOf(place);
        fft = new DoubleFft(columns);
        fields = Workspace.strips(columns);
        top = place == 0 ? columns : columns - 1;
        mirror = share.reversed(Math.floorMod(-share.reversed(place), row.size()));
        negatives = mirror == place ? 0 : Math.ceilDiv(share.problem.truncation() + 1, row.size());
        turns = IntStream.range(0, Integer.numberOfTrailingZeros(row.size()))
                .mapToObj(this::turnsOf)
                .toArray(double[][]::new);

        int strips = Strip.countFor(space.waves.lanes());
        int count = Math.min(strips, Decomposition.batches(share.decomposition.fourierProtocol()));
        batches = IntStream.range(0, count)
                .mapToObj(i -> new Batch(i * strips / count, (i + 1) * strips / count))
                .toList();
    }

    private double[] turnsOf(int bit) {
        double[] table = new double[2 * columns];
        for (int column = 0; column < columns; column++) {
            double angle = Math.PI * (place % (1 << bit) * columns + column) / (columns << bit);
            table[2 * column] = Math.cos(angle);
            table[2 * column + 1] = Math.sin(angle);
        }
        return table;
    }

    @Override
    public void multiply() {
        inTurn(Batch::load);
        inTurn(Batch::inverse);
        for (int bit = 1; bit < turns.length; bit++) {
            int next = bit;
            inTurn(batch -> batch.crossInverse(next));
        }
        inTurn(Batch::formProducts);
        for (int bit = turns.length - 1; bit > 0; bit--) {
            int done = bit;
            inTurn(batch -> batch.crossForward(done));
        }
        inTurn(Batch::forward);
        inTurn(Batch::store);
    }

    /** Each batch waits for its last swap, works, and starts its next. */
    private void inTurn(Consumer<Batch> work) {
        for (Batch batch : batches) {
            batch.await();
            work.accept(batch);
        }
    }

    private final class Batch {
        private final int first;
        private final int end;
        /** As [strip][field][north, south][column][lane]. */
        private final double[] own;

        private final double[] theirs;
        private final double[] ownNegatives;
        private final double[] theirNegatives;
        private @Nullable Request pending;

        Batch(int first, int end) {
            this.first = first;
            this.end = end;
            own = new double[length(Slots.ALL, columns)];
            theirs = new double[own.length];
            ownNegatives = new double[length(Slots.ALL, negatives)];
            theirNegatives = new double[ownNegatives.length];
        }

        private int length(int fieldCount, int columnCount) {
            return (end - first) * fieldCount * 2 * columnCount * WIDTH;
        }

        /** Each field's strips lie together, so that the synthesized ones make one message. */
        private int at(int strip, int field, int columnCount) {
            return length(field, columnCount) + (strip - first) * 2 * columnCount * WIDTH;
        }

        void await() {
            if (pending != null) {
                pending.await();
                pending = null;
            }
            space.stopwatch.lap(Phase.FOURIER_EXCHANGE);
        }

        private void swap(double[] data, double[] into, int count, int partner) {
            space.stopwatch.lap(Phase.FOURIER);
            if (batches.size() == 1) {
                row.swap(Span.of(data, 0, count), Span.of(into, 0, count), partner);
            } else {
                pending = row.iswap(Span.of(data, 0, count), Span.of(into, 0, count), partner);
            }
        }

        private void swapAcross(int bit, int fieldCount) {
            swap(own, theirs, length(fieldCount, columns), place ^ (1 << bit));
        }

        private void swapNegatives(int fieldCount) {
            swap(ownNegatives, theirNegatives, length(fieldCount, negatives), mirror);
        }

        private void put(int strip, int field) {
            fields[field].copyTo(0, columns, own, at(strip, field, columns));
        }

        private void putWithNegatives(int strip, int field) {
            put(strip, field);
            fields[field].copyTo(columns - negatives, negatives, ownNegatives, at(strip, field, negatives));
        }

        private Strip take(int strip, int field) {
            fields[field].copyFrom(0, columns, own, at(strip, field, columns));
            return fields[field];
        }

        private Strip takeWithNegatives(int strip, int field) {
            take(strip, field).copyFrom(columns - negatives, negatives, theirNegatives, at(strip, field, negatives));
            return fields[field];
        }

        void load() {
            for (int strip = first; strip < end; strip++) {
                for (int field = 0; field < Slots.SYNTHESIZED; field++) {
                    fields[field].load(space.waves, field, strip, top);
                    putWithNegatives(strip, field);
                }
            }
            swapNegatives(Slots.SYNTHESIZED);
        }

        void inverse() {
            for (int strip = first; strip < end; strip++) {
                for (int field = 0; field < Slots.SYNTHESIZED; field++) {
                    takeWithNegatives(strip, field).inverse(fft);
                    put(strip, field);
                }
            }
            turn(0, Slots.SYNTHESIZED, 1);
            swapAcross(0, Slots.SYNTHESIZED);
        }

        void crossInverse(int bit) {
            combine(bit - 1, Slots.SYNTHESIZED);
            turn(bit, Slots.SYNTHESIZED, 1);
            swapAcross(bit, Slots.SYNTHESIZED);
        }

        void formProducts() {
            combine(turns.length - 1, Slots.SYNTHESIZED);
            space.stopwatch.lap(Phase.FOURIER);
            for (int strip = first; strip < end; strip++) {
                for (int field = 0; field < Slots.SYNTHESIZED; field++) {
                    take(strip, field);
                }
                space.products.apply(fields, strip, place * columns, columns);
                for (int field = 0; field < Slots.ALL; field++) {
                    put(strip, field);
                }
            }
            space.stopwatch.lap(Phase.PRODUCTS);
            swapAcross(turns.length - 1, Slots.ALL);
        }

        void crossForward(int bit) {
            combine(bit, Slots.ALL);
            turn(bit, Slots.ALL, -1);
            swapAcross(bit - 1, Slots.ALL);
        }

        void forward() {
            combine(0, Slots.ALL);
            turn(0, Slots.ALL, -1);
            for (int strip = first; strip < end; strip++) {
                for (int field = 0; field < Slots.ALL; field++) {
                    take(strip, field).forward(fft);
                    putWithNegatives(strip, field);
                }
            }
            swapNegatives(Slots.ALL);
        }

        void store() {
            for (int strip = first; strip < end; strip++) {
                for (int field = 0; field < Slots.ALL; field++) {
                    takeWithNegatives(strip, field).store(space.waves, field, strip, top);
                }
            }
            space.stopwatch.lap(Phase.FOURIER);
        }

        private boolean isUpper(int bit) {
            return (place >> bit & 1) == 1;
        }

        /** The lower partner keeps the sum, and the upper the difference. */
        private void combine(int bit, int fieldCount) {
            double sign = isUpper(bit) ? -1 : 1;
            for (int i = 0, count = length(fieldCount, columns); i < count; i++) {
                own[i] = theirs[i] + sign * own[i];
            }
        }

        /** The upper partner turns each column by its angle, one way or the other. */
        private void turn(int bit, int fieldCount, double direction) {
            if (isUpper(bit)) {
                for (int from = 0; from < length(fieldCount, columns); from += 2 * columns * WIDTH) {
                    turnStrip(turns[bit], from, from + columns * WIDTH, direction);
                }
            }
        }

        private void turnStrip(double[] table, int north, int south, double direction) {
            for (int i = 0; i < columns * WIDTH; i += LANES) {
                double cos = table[i / WIDTH * 2];
                double sin = direction * table[i / WIDTH * 2 + 1];
                var re = DoubleVector.fromArray(SPECIES, own, north + i);
                var im = DoubleVector.fromArray(SPECIES, own, south + i);
                re.mul(cos).sub(im.mul(sin)).intoArray(own, north + i);
                im.mul(cos).add(re.mul(sin)).intoArray(own, south + i);
            }
        }
    }
}
