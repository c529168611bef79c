package dev.weft.cli;

import dev.weft.BadInputException;
import dev.weft.apps.mri.Mapping;
import dev.weft.apps.mri.Method;
import dev.weft.common.Style;
import dev.weft.study.mri.MriStudy;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code weft study mri}. */
@Command(
        name = "mri",
        description = "Times MRI deblurring by style, mapping, number of nodes and number of frequencies.",
        abbreviateSynopsis = true,
        showDefaultValues = true,
        footer = "%nExample:%n  weft study mri --node-counts 1,2,4 --report study.html")
final class StudyMriCommand implements Runnable {
    @Option(names = "--styles", split = ",", paramLabel = "STYLE", description = "The styles to compare.")
    private List<Style> styles = List.of(Style.values());

    @Option(names = "--mappings", split = ",", paramLabel = "MAPPING", description = "The mappings to compare.")
    private List<Mapping> mappings = List.of(Mapping.values());

    @Option(
            names = "--node-counts",
            split = ",",
            paramLabel = "NODES",
            description = "The sizes of the jobs. Each node has one thread.")
    private List<Integer> nodeCounts = List.of(1, 2, 4);

    @Option(names = "--frequencies", split = ",", paramLabel = "N", description = "The numbers of frequencies.")
    private List<Integer> frequencies = List.of(8, 16, 32, 48);

    @Option(names = "--method", paramLabel = "METHOD", description = "linear or least-squares.")
    private Method method = Method.LINEAR;

    @Option(names = "--coils", paramLabel = "N", description = "Of the simulated scan.")
    private int coils = 8;

    @Option(names = "--slices", paramLabel = "N", description = "Of the simulated scan.")
    private int slices = 1;

    @Option(names = "--repeat", paramLabel = "N", description = "Jobs for each figure, of which it is the median.")
    private int repeats = 1;

    @Mixin
    private ResultOutput output;

    @Mixin
    private JobOptions job;

    @Override
    public void run() {
        if (job.isSized()) {
            throw new BadInputException(
                    "a study runs jobs of several sizes, so it takes --node-counts and not -n or -t");
        }
        output.check();
        MriStudy.Result result =
                new MriStudy(styles, mappings, nodeCounts, frequencies, method, coils, slices).run(job.spec(), repeats);
        output.give(result);
    }
}
