package dev.weft.apps.mri.files;

import static java.util.Objects.requireNonNull;

import dev.weft.common.InputFile;
import dev.weft.common.array.NdArray;
import io.jhdf.HdfFile;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The image data of an ISMRMRD file. Each record is a shot of its slice, in the order of the file.
 *
 * @param kspace with the axes (samples, shots, coils, slices)
 * @param trajectory missing if the records hold none
 */
record Ismrmrd(NdArray kspace, @Nullable Trajectory trajectory, Geometry geometry) {
    /** By their numbers in the standard: noise, navigators, phase correction, feedback, dummy scans and the like. */
    private static final long NOT_IMAGE_DATA = IntStream.of(19, 23, 24, 26, 27, 28, 29, 30, 31)
            .mapToLong(flag -> 1L << (flag - 1))
            .sum();

    private static final List<String> SERIES_COUNTERS =
            List.of("kspace_encode_step_2", "contrast", "phase", "repetition", "set");

    static boolean isNamed(String file) {
        return InputFile.endsIn(Path.of(file), ".h5", ".hdf5", ".mrd", ".ismrmrd");
    }

    static Ismrmrd read(Path file, Consumer<String> notes) {
        return InputFile.read(file, () -> {
            try (HdfFile hdf = new HdfFile(file)) {
                Group group = hdf.getChildren().values().stream()
                        .flatMap(node -> node instanceof Group found
                                        && found.getChild("xml") != null
                                        && found.getChild("data") != null
                                ? Stream.of(found)
                                : Stream.empty())
                        .findFirst()
                        .orElseThrow(() -> new IOException("it is HDF5, but has no ISMRMRD group with xml and data"));
                Dataset records = (Dataset) group.getChild("data");
                if (records.getSizeInBytes() > Files.size(file) * InputFile.BEST_COMPRESSION) {
                    throw new IOException(
                            "its header claims " + records.getSize() + " records, which the file cannot hold");
                }
                Object xml = ((Dataset) group.getChild("xml")).getData();
                return of(
                        new Fields((Map<?, ?>) records.getData()),
                        (int) records.getSize(),
                        String.valueOf(xml instanceof String[] lines ? lines[0] : xml),
                        notes);
            }
        });
    }

    /** HDF5 records, as one array for each field. */
    private record Fields(Map<?, ?> columns) {
        Object column(String name) {
            return requireNonNull(columns.get(name), () -> "the records have no field " + name);
        }

        Fields group(String name) {
            return new Fields((Map<?, ?>) column(name));
        }

        Number number(String name, int record) {
            return (Number) Array.get(column(name), record);
        }

        int whole(String name, int record) {
            return number(name, record).intValue();
        }

        float[] floats(String name, int record) {
            return (float[]) Array.get(column(name), record);
        }
    }

    private static Ismrmrd of(Fields records, int count, String xml, Consumer<String> notes) throws IOException {
        Fields head = records.group("head");
        List<Integer> kept = IntStream.range(0, count)
                .filter(record -> (head.number("flags", record).longValue() & NOT_IMAGE_DATA) == 0
                        && head.whole("number_of_samples", record) > 1)
                .boxed()
                .toList();
        if (kept.isEmpty()) {
            throw new IOException("none of its " + count + " records is image data");
        }
        for (String field : List.of(
                "number_of_samples",
                "active_channels",
                "discard_pre",
                "discard_post",
                "trajectory_dimensions",
                "sample_time_us")) {
            requireConstant(head, field, kept);
        }
        for (String counter : SERIES_COUNTERS) {
            requireConstant(head.group("idx"), counter, kept);
        }
        List<List<Integer>> slices = List.copyOf(kept.stream()
                .collect(Collectors.groupingBy(
                        record -> head.group("idx").whole("slice", record), TreeMap::new, Collectors.toList()))
                .values());
        for (List<Integer> slice : slices) {
            List<Integer> model = slices.getFirst();
            if (slice.size() != model.size()
                    || IntStream.range(0, model.size())
                            .anyMatch(shot -> !Arrays.equals(
                                    records.floats("traj", slice.get(shot)),
                                    records.floats("traj", model.get(shot))))) {
                throw new IOException("its slices have different trajectories");
            }
        }
        int first = kept.getFirst();
        int skipped = head.whole("discard_pre", first);
        int samples = head.whole("number_of_samples", first) - skipped - head.whole("discard_post", first);
        Geometry geometry = IsmrmrdHeader.parse(
                xml,
                head.number("sample_time_us", first).doubleValue() / 1e6,
                Math.max(0, head.whole("center_sample", first) - skipped));
        return new Ismrmrd(
                kspace(records, slices, skipped, samples),
                trajectory(records, slices.getFirst(), skipped, samples, notes),
                geometry);
    }

    private static void requireConstant(Fields fields, String name, List<Integer> records) throws IOException {
        if (records.stream()
                        .map(record -> fields.number(name, record))
                        .distinct()
                        .count()
                > 1) {
            throw new IOException("its image records differ in " + name
                    + ", but must be one series of two-dimensional slices with equal readouts");
        }
    }

    private static NdArray kspace(Fields records, List<List<Integer>> slices, int skipped, int samples)
            throws IOException {
        int stored = records.group("head")
                .whole("number_of_samples", slices.getFirst().getFirst());
        int coils =
                records.group("head").whole("active_channels", slices.getFirst().getFirst());
        List<float[]> shots = slices.stream()
                .flatMap(List::stream)
                .map(record -> records.floats("data", record))
                .toList();
        if (samples < 1 || shots.stream().anyMatch(shot -> shot.length != 2L * stored * coils)) {
            throw new IOException(
                    "its records do not hold the " + stored + " samples of " + coils + " coils that they claim");
        }
        double[] re = new double[Math.multiplyExact(shots.size(), coils * samples)];
        double[] im = new double[re.length];
        for (int i = 0; i < re.length; i++) {
            float[] shot = shots.get(i / (coils * samples));
            int at = 2 * (i / samples % coils * stored + skipped + i % samples);
            re[i] = shot[at];
            im[i] = shot[at + 1];
        }
        return NdArray.complex(re, im, slices.size(), slices.getFirst().size(), coils, samples)
                .transpose(3, 1, 2, 0);
    }

    private static @Nullable Trajectory trajectory(
            Fields records, List<Integer> shots, int skipped, int samples, Consumer<String> notes) {
        int dimensions = records.group("head").whole("trajectory_dimensions", shots.getFirst());
        if (dimensions < 2) {
            return null;
        }
        double[][] k = new double[Math.min(dimensions, 3)][shots.size() * samples];
        for (int shot = 0; shot < shots.size(); shot++) {
            float[] values = records.floats("traj", shots.get(shot));
            for (int axis = 0; axis < k.length; axis++) {
                for (int n = 0; n < samples; n++) {
                    k[axis][shot * samples + n] = values[(skipped + n) * dimensions + axis];
                }
            }
        }
        NdArray.complex(k[0], k[1], shots.size(), samples)
                .requireFinite("the records' trajectory, as (shots, samples),");
        if (k.length == 3 && Arrays.stream(k[2]).anyMatch(value -> value != k[2][0])) {
            notes.accept("the records' third trajectory value varies, and is not used");
        }
        return new Trajectory(samples, shots.size(), k[0], k[1]);
    }
}
