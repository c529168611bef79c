package dev.weft.apps.mri.files;

import dev.weft.Weft;
import dev.weft.apps.mri.Acquisition;
import dev.weft.apps.mri.Deblur;
import dev.weft.apps.mri.FieldMap;
import dev.weft.apps.mri.Images;
import dev.weft.apps.mri.Mapping;
import dev.weft.apps.mri.MessageOperator;
import dev.weft.apps.mri.Method;
import dev.weft.apps.mri.Options;
import dev.weft.apps.mri.Scan;
import dev.weft.common.OutputFile;
import dev.weft.common.Style;
import dev.weft.common.Table;
import dev.weft.message.Communicator;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A whole run, from a scan to its files.
 *
 * @param magnitudes files for the root of the coils' summed squares
 * @param coils files for the complex images
 * @param report a page to write
 */
public record MriJob(
        Style style,
        Options options,
        List<Path> magnitudes,
        List<Path> coils,
        @Nullable Path report) {
    /**
     * What was done.
     *
     * @param frequencies 0 for the exact sum
     * @param seconds without reading and writing files
     */
    public record Summary(
            int nx,
            int ny,
            int slices,
            int coils,
            int shots,
            int samples,
            double lowestHz,
            double highestHz,
            double readoutSeconds,
            Method method,
            int frequencies,
            int iterations,
            Style style,
            Mapping mapping,
            int nodes,
            int workers,
            double seconds,
            List<String> files) {
        public Table table() {
            return new Table("scan", "%d x %d".formatted(nx, ny))
                    .add("slices, coils", slices + ", " + coils)
                    .add("shots x samples", shots + " x " + samples)
                    .add(
                            "field",
                            String.format(
                                    Locale.ROOT,
                                    "%.0f to %.0f Hz over %.2f ms",
                                    lowestHz,
                                    highestHz,
                                    readoutSeconds * 1e3))
                    .add("method", method)
                    .add("frequencies", frequencies)
                    .add("iterations", iterations)
                    .add("style, mapping", style + ", " + mapping)
                    .add("nodes, workers", nodes + ", " + workers)
                    .add("seconds", seconds);
        }
    }

    /** Every rank calls this. Only rank 0 reads the scan, writes the files and gets the summary. */
    public void run(Communicator world, Supplier<Scan> source, Consumer<Summary> done) {
        if (style == Style.MEMORY) {
            Weft.run(
                    world,
                    cluster -> done.accept(lead(
                            source, world.size(), cluster.teamSize(), (scan, how) -> Deblur.run(cluster, scan, how))));
        } else if (world.rank() == 0) {
            done.accept(lead(source, world.size(), world.size(), (scan, how) -> Deblur.run(world, scan, how)));
        } else {
            MessageOperator.serve(world);
            if (report != null) {
                MessageOperator.serve(world);
            }
        }
    }

    private Summary lead(Supplier<Scan> source, int nodes, int workers, BiFunction<Scan, Options, Images> reconstruct) {
        magnitudes.forEach(file -> ImageFiles.check(file, false));
        coils.forEach(file -> ImageFiles.check(file, true));
        Optional.ofNullable(report).ifPresent(OutputFile::check);
        Scan scan = source.get();
        long start = System.nanoTime();
        Images images = reconstruct.apply(scan, options);
        double seconds = (System.nanoTime() - start) / 1e9;
        FieldMap.Band band = scan.field().band();
        Acquisition acquisition = scan.acquisition();
        Summary summary = new Summary(
                scan.field().nx(),
                scan.field().ny(),
                scan.slices(),
                scan.coils(),
                acquisition.shots(),
                acquisition.samples(),
                band.low(),
                band.high(),
                acquisition.readout(),
                options.method(),
                options.method() == Method.EXACT ? 0 : images.model().terms(),
                options.iterations(),
                style,
                options.mapping(),
                nodes,
                workers,
                seconds,
                Stream.of(magnitudes.stream(), coils.stream(), Stream.ofNullable(report))
                        .flatMap(files -> files.map(Path::toString))
                        .toList());
        if (report != null) {
            ImageFiles.writeReport(
                    report, reconstruct.apply(scan, Options.DEFAULT.with(Method.NONE)), images, summary.table());
        }
        magnitudes.forEach(file -> ImageFiles.writeMagnitude(file, images));
        coils.forEach(file -> ImageFiles.writeCoils(file, images));
        return summary;
    }
}
