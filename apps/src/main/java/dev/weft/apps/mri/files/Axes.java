package dev.weft.apps.mri.files;

import dev.weft.BadInputException;
import dev.weft.common.array.NdArray;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The order of the axes of k-space data. A trajectory and a density have samples and shots in the same order. */
public record Axes(List<Axis> order) {
    public static final Axes DEFAULT = new Axes(List.of(Axis.values()));

    /** What an axis counts. */
    public enum Axis {
        SAMPLES,
        SHOTS,
        COILS,
        SLICES;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Axes {
        order = List.copyOf(order);
        if (!order.contains(Axis.SAMPLES) || Set.copyOf(order).size() != order.size()) {
            throw new BadInputException("--axes must name samples, and no axis twice, not " + order);
        }
    }

    /** From a list such as {@code coils,shots,samples}. */
    public static Axes parse(String text) {
        return new Axes(
                Stream.of(text.strip().split("[,;\\s]+")).map(Axes::axis).toList());
    }

    private static Axis axis(String name) {
        return Stream.of(Axis.values())
                .filter(axis -> axis.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new BadInputException("--axes lists some of " + DEFAULT + ", not '" + name + "'"));
    }

    /** An array with one value for each sample, as (shots, samples). A vector is one shot. */
    NdArray shotsBySamples(String what, NdArray array) {
        NdArray plain = array.squeeze();
        if (plain.rank() > 2 || plain.size() == 0) {
            throw new BadInputException(
                    what + " has the shape " + array + ", but needs one value for each sample of each shot");
        }
        if (plain.rank() < 2) {
            return plain.reshape(1, plain.size());
        }
        return order.indexOf(Axis.SHOTS) > order.indexOf(Axis.SAMPLES) ? plain.transpose(1, 0) : plain;
    }

    /**
     * K-space data as (samples, shots, coils, slices). The order is never guessed from the lengths. An axis of length
     * 1 may be missing, slices before coils, and there may be more of them, as in BART's files.
     */
    NdArray arrange(String what, NdArray kspace, int samples, int shots) {
        int[] lengths = kspace.squeeze().shape();
        Map<Axis, Integer> known = Map.of(Axis.SAMPLES, samples, Axis.SHOTS, shots);
        int free = lengths.length - (samples > 1 ? 1 : 0) - (shots > 1 ? 1 : 0);
        List<Axis> present = order.stream()
                .filter(axis -> switch (axis) {
                    case SAMPLES -> samples > 1;
                    case SHOTS -> shots > 1;
                    case COILS -> free == 2 || (free == 1 && !hasOneCoilOfSlices(kspace));
                    case SLICES -> free == 2 || (free == 1 && hasOneCoilOfSlices(kspace));
                })
                .toList();
        if (present.size() != lengths.length
                || (shots > 1 && !present.contains(Axis.SHOTS))
                || kspace.size() == 0
                || IntStream.range(0, lengths.length)
                        .anyMatch(i -> known.getOrDefault(present.get(i), lengths[i]) != lengths[i])) {
            throw new BadInputException(
                    what + " has the shape " + kspace + ", which as (" + this + ") does not fit the trajectory's "
                            + shots + " shots of " + samples + " samples; --axes names another order");
        }
        int[] sources = Stream.of(Axis.values()).mapToInt(present::indexOf).toArray();
        return kspace.squeeze()
                .transpose(Arrays.stream(sources).filter(source -> source >= 0).toArray())
                .reshape(Arrays.stream(sources)
                        .map(source -> source < 0 ? 1 : lengths[source])
                        .toArray());
    }

    /** Whether the one axis besides samples and shots counts slices: coils are not named, or have their own axis of 1. */
    private boolean hasOneCoilOfSlices(NdArray kspace) {
        int bartsLeadingAxis = kspace.rank() > order.size() && kspace.extent(0) == 1 ? 1 : 0;
        return !order.contains(Axis.COILS)
                || (order.contains(Axis.SLICES)
                        && kspace.rank() >= order.size()
                        && kspace.extent(bartsLeadingAxis + order.indexOf(Axis.COILS)) == 1
                        && !(bartsLeadingAxis == 0 && kspace.extent(0) == 1 && order.getFirst() == Axis.SAMPLES));
    }

    @Override
    public String toString() {
        return order.stream().map(Axis::toString).collect(Collectors.joining(", "));
    }
}
