package dev.weft.study.flush;

import static java.util.Objects.requireNonNull;

import dev.weft.BadInputException;
import dev.weft.apps.kernels.laplace.Laplace;
import dev.weft.common.Style;
import dev.weft.common.Table;
import dev.weft.common.report.Chart;
import dev.weft.common.report.Page;
import dev.weft.common.report.Presentable;
import dev.weft.launch.JobSpec;
import dev.weft.launch.Program;
import dev.weft.study.scaling.Configuration;
import dev.weft.study.scaling.Measurement;
import dev.weft.study.scaling.Scaling;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What consumers that spin on a flush cost their producer, after Wong and Rendell (IEEE Cluster 2007). */
public record FlushStudy(int size, int sweeps, int consumers, List<Way> ways, boolean oversubscribed)
        implements Presentable {
    static final String REQUESTS = "requests";
    static final String MESSAGES = "messages";

    private static final String PUBLISHED =
            "Published, for four consumers: diff and refresh 9% slower with 1,506,221 requests; observers 1% slower with 12.";

    /**
     * One way to wait.
     *
     * @param percentSlower than with no consumers
     * @param requests for pages, that reached the producer
     * @param messages of all kinds that reached it, with those that start and end the region
     */
    public record Way(String name, double seconds, double percentSlower, long requests, long messages) {}

    /** The job has one node for the producer, and one for each consumer. */
    public static FlushStudy run(JobSpec job, int size, int sweeps, int consumers, int repeats) {
        Laplace grid = new Laplace(size, sweeps);
        if (consumers < 1) {
            throw new BadInputException("the study needs at least 1 consumer, not " + consumers);
        }
        Map<Configuration, Producer> jobs = new LinkedHashMap<>();
        for (Consumers way : Consumers.values()) {
            jobs.put(
                    new Configuration(Style.MEMORY, 1 + consumers, 1).asVariant(way.label(), Map.of()),
                    new Producer(way, grid.size(), grid.steps()));
        }
        List<Measurement> rows = Scaling.measure(
                job,
                List.copyOf(jobs.keySet()),
                repeats,
                configuration -> Program.ofOwn(
                        Producer.class, requireNonNull(jobs.get(configuration)).arguments()));
        double alone = rows.getFirst().seconds();
        List<Way> ways = rows.stream()
                .map(row -> new Way(
                        row.series(),
                        row.seconds(),
                        100 * (row.seconds() / alone - 1),
                        Math.round(row.value(REQUESTS)),
                        Math.round(row.value(MESSAGES))))
                .toList();
        return new FlushStudy(size, sweeps, consumers, ways, rows.getFirst().oversubscribed());
    }

    private String setting() {
        return "A producer sweeps a " + size + " x " + size + " grid " + sweeps
                + " times. Consumers that spin on its flag: " + consumers + ".";
    }

    private Optional<String> caveat() {
        return oversubscribed
                ? Optional.of(
                        "There are too few cores for " + (1 + consumers)
                                + " nodes, so the times mean nothing: the consumers take the producer's core. The counts still show how the ways differ.")
                : Optional.empty();
    }

    private Table table() {
        Table table = new Table("consumers wait by", "seconds", "% slower", "page requests", "all messages");
        ways.forEach(way -> table.add(way.name(), way.seconds(), way.percentSlower(), way.requests(), way.messages()));
        return table;
    }

    @Override
    public String text() {
        return setting() + "\n" + table() + caveat().map(line -> line + "\n").orElse("") + PUBLISHED + "\n";
    }

    @Override
    public Page page() {
        List<String> names = ways.stream().map(Way::name).toList();
        Page page = new Page("Spinning on flush").paragraph(setting()).table(table());
        caveat().ifPresent(page::note);
        return page.paragraph(PUBLISHED)
                .charts(
                        Chart.bar("The producer's time", names)
                                .y("seconds")
                                .bars(
                                        "time",
                                        ways.stream().mapToDouble(Way::seconds).toArray()),
                        Chart.bar("Page requests that reach it", names)
                                .logY("requests")
                                .bars(
                                        "requests",
                                        ways.stream().mapToDouble(Way::requests).toArray()));
    }
}
