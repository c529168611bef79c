package dev.weft.apps.mri.files;

import dev.weft.BadInputException;
import dev.weft.apps.mri.FieldMap;
import dev.weft.common.Unit;
import dev.weft.common.array.ArrayFiles;
import dev.weft.common.array.NdArray;
import java.util.Arrays;
import java.util.List;

/** Where a field map comes from. */
public sealed interface MapSource {
    FieldMap read();

    /** A file of frequencies. Its unit is Hz, kHz or rad/s. */
    record Stored(String file, String unit, MapEdits edits) implements MapSource {
        @Override
        public FieldMap read() {
            if (!unit.strip().matches("(?i)k?Hz|rad/s")) {
                throw new BadInputException("--field-map-unit is Hz or rad/s, not '" + unit + "'");
            }
            double hertz = Unit.HERTZ.parse("--field-map-unit", "1 " + unit);
            String what = "the field map " + file;
            NdArray map = slices(what, ArrayFiles.read(file));
            if (Arrays.stream(map.im()).anyMatch(value -> value != 0)) {
                throw new BadInputException(what + " is complex; images at two echo times go with --echoes");
            }
            return edits.apply(
                    what,
                    NdArray.real(
                            Arrays.stream(map.re()).map(value -> value * hertz).toArray(), map.shape()));
        }
    }

    /**
     * Complex images at two echo times, so many seconds apart: two files, or one with a last axis of 2. A pixel's phase
     * falls by 2 pi f t, and is not unwrapped.
     */
    record Echoes(List<String> files, double spacing, MapEdits edits) implements MapSource {
        /** Below this share of the brightest pixel's signal, a pixel counts as masked. */
        private static final double FAINT = 0.05;

        @Override
        public FieldMap read() {
            String what = "--echoes " + String.join(",", files);
            List<NdArray> echoes = files.stream()
                    .map(file -> ArrayFiles.read(file).requireFinite(file).squeeze())
                    .toList();
            NdArray both = echoes.getFirst();
            if (echoes.size() == 1 && both.rank() > 2 && both.extent(both.rank() - 1) == 2) {
                echoes = List.of(both.slice(both.rank() - 1, 0), both.slice(both.rank() - 1, 1));
            }
            if (echoes.size() != 2
                    || !echoes.stream().allMatch(NdArray::isComplex)
                    || !Arrays.equals(
                            echoes.getFirst().shape(), echoes.getLast().shape())) {
                throw new BadInputException(
                        what + " must give two complex images of one shape: in two files, or along a last axis of 2");
            }
            if (!(spacing > 0)) {
                throw new BadInputException("--echo-spacing must be above 0");
            }
            NdArray first = slices(what, echoes.getFirst());
            NdArray second = echoes.getLast();
            double[] strength = first.magnitude().re();
            double least = FAINT * Arrays.stream(strength).max().orElse(0);
            double[] hertz = new double[first.size()];
            for (int i = 0; i < hertz.length; i++) {
                double re = first.re()[i] * second.re()[i] + first.im()[i] * second.im()[i];
                double im = first.im()[i] * second.re()[i] - first.re()[i] * second.im()[i];
                hertz[i] = strength[i] > least ? Math.atan2(im, re) / (2 * Math.PI * spacing) : 0;
            }
            return edits.apply(what, NdArray.real(hertz, first.shape()));
        }
    }

    /** With the axes (x, y, slices). */
    private static NdArray slices(String what, NdArray array) {
        NdArray plain = array.squeeze();
        if (plain.rank() < 2 || plain.rank() > 3 || plain.size() == 0) {
            throw new BadInputException(what + " has the shape " + array + ", not (x, y) or (x, y, slices)");
        }
        return plain.rank() == 3 ? plain : plain.reshape(plain.extent(0), plain.extent(1), 1);
    }
}
