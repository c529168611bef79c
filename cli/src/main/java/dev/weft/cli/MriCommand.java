package dev.weft.cli;

import dev.weft.BadInputException;
import dev.weft.Weft;
import dev.weft.apps.mri.Demo;
import dev.weft.apps.mri.Mapping;
import dev.weft.apps.mri.Method;
import dev.weft.apps.mri.Model;
import dev.weft.apps.mri.Options;
import dev.weft.apps.mri.Scan;
import dev.weft.apps.mri.files.MriJob;
import dev.weft.apps.mri.files.ScanFiles;
import dev.weft.common.Json;
import dev.weft.common.Style;
import dev.weft.job.ProcessNode;
import dev.weft.job.Settings;
import dev.weft.launch.JobSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code weft mri}. */
@Command(
        name = "mri",
        description = "Reconstructs a spiral MRI scan, and corrects its off-resonance blur.",
        abbreviateSynopsis = true,
        footer =
                "%nExamples:%n  weft mri --demo --report demo.html%n  weft mri --kspace raw.mat --trajectory k.npy --trajectory-unit cycles/m \\%n    --field-map b0.nii --field-map-unit Hz --fov 384mm --dwell 10us \\%n    --first-sample 4.6ms --out image.nii")
final class MriCommand implements Callable<Integer> {
    @Option(names = "--demo", description = "Simulate a 256 x 256 scan, which needs no files.")
    private boolean demo;

    @Mixin
    private ScanOptions scan;

    @Option(names = "--method", paramLabel = "METHOD", description = "least-squares (default), linear, exact or none.")
    private Method method = Options.DEFAULT.method();

    @Option(names = "--frequencies", paramLabel = "N", description = "Default: as few as reach the tolerance.")
    private @Nullable Integer frequencies;

    @Option(names = "--tolerance", paramLabel = "ERROR", description = "Relative to the exact sum (default: 1e-3).")
    private double tolerance = Options.DEFAULT.tolerance();

    @Option(
            names = "--iterations",
            paramLabel = "N",
            description = "Solve for the image by N steps of conjugate gradients.")
    private int iterations;

    @Option(names = "--style", paramLabel = "memory|messages", description = "Default: memory.")
    private Style style = Style.MEMORY;

    @Option(names = "--mapping", paramLabel = "MAPPING", description = "static (default), workpile or one-to-one.")
    private Mapping mapping = Options.DEFAULT.mapping();

    @Option(
            names = {"-o", "--out"},
            paramLabel = "FILE",
            description = "The coils' root sum of squares: .npy, .nii, .nii.gz, .cfl, .mat or .png. May be repeated.")
    @Written
    private List<Path> out = new ArrayList<>();

    @Option(names = "--out-coils", paramLabel = "FILE", description = "Each coil's complex image.")
    @Written
    private List<Path> outCoils = new ArrayList<>();

    @Option(names = "--report", paramLabel = "PAGE.html", description = "A page with before, after and the map.")
    @Written
    private @Nullable Path report;

    @Option(names = "--json", description = "Print the summary as JSON.")
    private boolean json;

    @Mixin
    private JobOptions job;

    @Override
    public Integer call() {
        if (frequencies != null && frequencies < 1) {
            throw new BadInputException("--frequencies must be at least 1, not " + frequencies);
        }
        Options options = new Options(method, mapping, frequencies == null ? 0 : frequencies, tolerance, iterations);
        if (demo && scan.isGiven()) {
            throw new BadInputException("--demo simulates its own scan, so it takes no options that describe one");
        }
        ScanFiles files = demo ? null : scan.files();
        if (!demo && out.isEmpty() && outCoils.isEmpty() && report == null && !json) {
            throw new BadInputException("--out is needed, or --out-coils or --report");
        }
        MriJob work = new MriJob(style, options, out, outCoils, report);
        return job.run(
                size(options, files),
                () -> Weft.spmd(world -> work.run(
                        world, () -> read(files, note -> System.err.println("weft: note: " + note)), this::print)));
    }

    private Scan read(@Nullable ScanFiles files, Consumer<String> notes) {
        if (files != null && files.map() == null && method != Method.NONE) {
            notes.accept("without --field-map the image is not corrected");
        }
        return files == null ? Demo.scan() : files.read(notes);
    }

    /** With messages every worker is a rank, so threads become ranks. One-to-one wants a worker for each frequency. */
    private JobSpec size(Options options, @Nullable ScanFiles files) {
        JobSpec spec = job.spec();
        if (ProcessNode.isPartOfJob()) {
            return spec;
        }
        if (mapping == Mapping.ONE_TO_ONE && !job.isSized()) {
            int workers = options.frequencies() > 0
                    ? options.frequencies()
                    : Model.of(read(files, _ -> {}), options).terms();
            return style == Style.MESSAGES
                    ? spec.withNodes(workers)
                    : spec.with(Settings.THREADS, Math.ceilDiv(workers, spec.nodeCount()));
        }
        if (style == Style.MEMORY) {
            return spec;
        }
        int perNode = job.isSized() || spec.isOnOtherHosts()
                ? Integer.parseInt(spec.settings().values().getOrDefault(Settings.THREADS, "1"))
                : Runtime.getRuntime().availableProcessors();
        return spec.withNodes(spec.nodeCount() * perNode).with(Settings.THREADS, 1);
    }

    private void print(MriJob.Summary summary) {
        if (json) {
            Json.print(summary);
        } else {
            System.out.print(summary.table());
            summary.files().forEach(file -> System.out.println("wrote " + file));
        }
    }
}
