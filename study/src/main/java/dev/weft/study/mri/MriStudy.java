package dev.weft.study.mri;

import static java.util.Objects.requireNonNull;

import dev.weft.BadInputException;
import dev.weft.apps.mri.Demo;
import dev.weft.apps.mri.Mapping;
import dev.weft.apps.mri.Method;
import dev.weft.apps.mri.Options;
import dev.weft.common.Json;
import dev.weft.common.Style;
import dev.weft.common.report.Chart;
import dev.weft.common.report.Page;
import dev.weft.common.report.Presentable;
import dev.weft.launch.JobSpec;
import dev.weft.launch.Program;
import dev.weft.study.scaling.Configuration;
import dev.weft.study.scaling.Measurement;
import dev.weft.study.scaling.Scaling;
import dev.weft.study.scaling.ScalingReport;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Times the deblurring of the simulated scan by style, mapping, number of nodes and number of frequencies. */
public record MriStudy(
        List<Style> styles,
        List<Mapping> mappings,
        List<Integer> nodes,
        List<Integer> frequencies,
        Method method,
        int coils,
        int slices) {
    /** Sums in another order differ by rounding. */
    private static final double SAME_IMAGE = 1e-5;

    /** All runs with one number of frequencies. */
    public record Round(int frequencies, List<Measurement> runs) {}

    /** What a study found. */
    public record Result(MriStudy study, List<Round> rounds) implements Presentable {
        @Override
        public String text() {
            return rounds.stream()
                    .map(round -> round.frequencies() + " frequencies\n"
                            + ScalingReport.text(ScalingReport.table(round.runs()), round.runs()))
                    .collect(Collectors.joining("\n"));
        }

        @Override
        public Page page() {
            Page page = new Page("MRI deblurring by style and mapping")
                    .paragraph(
                            "The simulated %d x %d scan, with coils: %d, slices: %d, method: %s. Times include set-up and leave out the JVM's warm-up."
                                    .formatted(Demo.SIDE, Demo.SIDE, study.coils(), study.slices(), study.method()));
            page.heading("By number of frequencies");
            for (int nodes : study.nodes()) {
                Chart time =
                        Chart.line("Time, nodes: " + nodes).x("frequencies").y("seconds");
                Chart traffic = Chart.line("Bytes moved, nodes: " + nodes)
                        .x("frequencies")
                        .y("MB sent");
                double[] counts =
                        rounds.stream().mapToDouble(Round::frequencies).toArray();
                rounds.stream()
                        .flatMap(round -> round.runs().stream())
                        .filter(run -> run.nodes() == nodes)
                        .collect(Collectors.groupingBy(ScalingReport::label, LinkedHashMap::new, Collectors.toList()))
                        .forEach((label, runs) -> {
                            time.series(
                                    label,
                                    counts,
                                    runs.stream()
                                            .mapToDouble(Measurement::seconds)
                                            .toArray());
                            traffic.series(
                                    label,
                                    counts,
                                    runs.stream()
                                            .mapToDouble(run -> run.bytes() / 1e6)
                                            .toArray());
                        });
                page.charts(time, traffic);
            }
            ScalingReport.caveat(rounds.getFirst().runs()).ifPresent(page::note);
            rounds.forEach(
                    round -> ScalingReport.addTo(page.heading(round.frequencies() + " frequencies"), round.runs()));
            return page;
        }
    }

    public MriStudy {
        nodes = nodes.stream().distinct().sorted().toList();
        frequencies = frequencies.stream().distinct().sorted().toList();
        if (frequencies.isEmpty() || frequencies.getFirst() < 1 || frequencies.getLast() > Options.MOST_FREQUENCIES) {
            throw new BadInputException(
                    "--frequencies are from 1 to " + Options.MOST_FREQUENCIES + ", not " + frequencies);
        }
        if (method != Method.LINEAR && method != Method.LEAST_SQUARES) {
            throw new BadInputException(
                    "--method " + method + " has no frequencies to vary; choose linear or least-squares");
        }
    }

    /** Each style, mapping and number of nodes is a job of its own, with one thread on each node. */
    public Result run(JobSpec base, int repeats) {
        Map<Configuration, Mapping> jobs = new LinkedHashMap<>();
        for (Mapping mapping : mappings) {
            for (Style style : styles) {
                nodes.forEach(count -> jobs.put(
                        new Configuration(style, count, 1).asVariant(style + ", " + mapping, Map.of()), mapping));
            }
        }
        List<Measurement> measured = Scaling.measure(
                base,
                List.copyOf(jobs.keySet()),
                repeats,
                job -> Program.ofOwn(
                        MriRank.class,
                        List.of(
                                job.style().name(),
                                requireNonNull(jobs.get(job)).name(),
                                Json.line(this))));
        return new Result(
                this, frequencies.stream().map(count -> round(count, measured)).toList());
    }

    private static Round round(int frequencies, List<Measurement> jobs) {
        double expected = jobs.getFirst().value(MriRank.key("norm", frequencies));
        Map<String, Double> baselines = new HashMap<>();
        List<Measurement> runs = new ArrayList<>();
        for (Measurement job : jobs) {
            double norm = job.value(MriRank.key("norm", frequencies));
            if (!(Math.abs(norm - expected) <= SAME_IMAGE * expected)) {
                throw new IllegalStateException(job.series() + " on " + job.nodes() + " nodes gave an image of norm "
                        + norm + ", not " + expected);
            }
            double seconds = job.value(MriRank.key("seconds", frequencies));
            runs.add(new Measurement(
                    job.series(),
                    job.style(),
                    job.nodes(),
                    job.threads(),
                    seconds,
                    baselines.computeIfAbsent(job.series(), _ -> seconds) / seconds,
                    job.value(MriRank.key("bytes", frequencies)),
                    job.value(MriRank.key("wait", frequencies)),
                    job.oversubscribed(),
                    Map.of("norm", norm)));
        }
        return new Round(frequencies, runs);
    }
}
