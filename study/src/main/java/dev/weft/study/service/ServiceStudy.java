package dev.weft.study.service;

import dev.weft.apps.kernels.ProblemClass;
import dev.weft.apps.kernels.Timing;
import dev.weft.common.Style;
import dev.weft.common.Table;
import dev.weft.common.report.Chart;
import dev.weft.common.report.Page;
import dev.weft.common.report.Presentable;
import dev.weft.job.Settings;
import dev.weft.launch.JobSpec;
import dev.weft.launch.Program;
import dev.weft.study.scaling.Configuration;
import dev.weft.study.scaling.Measurement;
import dev.weft.study.scaling.Scaling;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a service thread that polls costs a program that needs no service, after Wong and Rendell (IEEE Cluster 2007).
 *
 * @param resting what Weft's own service thread does on this engine: "woken", or on MPI "backing off"
 */
public record ServiceStudy(ProblemClass problemClass, String resting, List<Shape> shapes) implements Presentable {
    private static final String POLLING = "polling";
    private static final List<Configuration> SHAPES = List.of(
            new Configuration(Style.MEMORY, 2, 1),
            new Configuration(Style.MEMORY, 4, 1),
            new Configuration(Style.MEMORY, 1, 2),
            new Configuration(Style.MEMORY, 2, 2));

    /**
     * EP's time on so many nodes and threads, with each kind of service thread.
     *
     * @param oversubscribed whether a host had more team threads than cores
     */
    public record Shape(
            int nodes,
            int threads,
            double restingSeconds,
            double pollingSeconds,
            double percentSlower,
            boolean oversubscribed) {
        String label() {
            return nodes + "x" + threads + (oversubscribed ? " *" : "");
        }
    }

    public static ServiceStudy run(JobSpec job, ProblemClass size, double warmUpSeconds, int repeats) {
        Timing timing = new Timing(warmUpSeconds, repeats);
        String resting = job.usesMpi() ? "backing off" : "woken";
        List<Configuration> configurations = SHAPES.stream()
                .flatMap(shape -> Stream.of(
                        shape.asVariant(resting, Map.of()), shape.asVariant(POLLING, Map.of(Settings.SERVICE, "poll"))))
                .toList();
        Program program = Program.ofOwn(EpRank.class, List.of(size.name(), String.valueOf(timing.warmUpSeconds())));
        List<Measurement> rows = Scaling.measure(job, configurations, repeats, _ -> program);
        return new ServiceStudy(
                size,
                resting,
                IntStream.range(0, SHAPES.size())
                        .mapToObj(i -> compare(rows.get(2 * i), rows.get(2 * i + 1)))
                        .toList());
    }

    private static Shape compare(Measurement resting, Measurement polling) {
        return new Shape(
                resting.nodes(),
                resting.threads(),
                resting.seconds(),
                polling.seconds(),
                100 * (polling.seconds() / resting.seconds() - 1),
                resting.oversubscribed());
    }

    private String setting() {
        return "EP, class " + problemClass
                + ", in seconds. A job of one node has no service thread, so 1x2 shows the noise.";
    }

    private Optional<String> caveat() {
        return shapes.stream().anyMatch(Shape::oversubscribed)
                ? Optional.of("* More team threads than cores: compare within the row, not with the others.")
                : Optional.empty();
    }

    private Table table() {
        Table table = new Table("nodes x threads", resting, POLLING, "% slower");
        shapes.forEach(shape ->
                table.add(shape.label(), shape.restingSeconds(), shape.pollingSeconds(), shape.percentSlower()));
        return table;
    }

    @Override
    public String text() {
        return setting() + "\n" + table() + caveat().map(line -> line + "\n").orElse("");
    }

    @Override
    public Page page() {
        Page page = new Page("The service thread").paragraph(setting()).table(table());
        caveat().ifPresent(page::note);
        return page.charts(Chart.bar("Time", shapes.stream().map(Shape::label).toList())
                .x("nodes x threads")
                .y("seconds")
                .bars(
                        resting,
                        shapes.stream().mapToDouble(Shape::restingSeconds).toArray())
                .bars(
                        POLLING,
                        shapes.stream().mapToDouble(Shape::pollingSeconds).toArray()));
    }
}
