package dev.weft.apps.plan.file;

import dev.weft.apps.plan.dose.Plan;
import dev.weft.apps.plan.goal.Goals;
import dev.weft.apps.plan.patient.Patient;
import dev.weft.apps.plan.patient.Point;
import dev.weft.apps.plan.patient.Structure;
import dev.weft.apps.plan.score.Assessment;
import dev.weft.apps.plan.search.FoundPlan;
import dev.weft.apps.plan.search.Generation;
import dev.weft.common.report.Chart;
import dev.weft.common.report.Page;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** One page on a plan or a dose: pictures, histograms, goals and convergence. */
public final class Report {
    private static final int[] COLOURS = {
        0xc2007a, 0x7b2ff7, 0xff6fb5, 0x00a676, 0xb8860b, 0x0091ea, 0x8d5524, 0x7cb342, 0xff5722, 0x00bcd4, 0x3949ab,
        0xafb42b
    };
    private static final int BODY_COLOUR = 0x888888;
    private static final int HISTOGRAM_STEPS = 400;

    private Report() {}

    public static Page of(Patient patient, Goals goals, FoundPlan found) {
        Summary summary = Summary.of(patient, found);
        Map<String, Integer> colours = new LinkedHashMap<>();
        summary.structures().keySet().stream()
                .filter(name -> !name.equals(patient.body().name()))
                .forEach(name -> colours.put(name, COLOURS[colours.size() % COLOURS.length]));
        double highest = summary.structures().values().stream()
                .mapToDouble(Summary.Metrics::max)
                .max()
                .orElse(0);
        double reference = goals.targets().isEmpty() ? Math.max(highest, 1) : goals.highestPrescription();
        DosePicture pictures = new DosePicture(patient, found.dose(), reference, focus(patient, goals));

        Page page = new Page("Radiotherapy plan for " + patient.name())
                .note(Plan.NOTICE)
                .paragraph(summary.headline());
        page.images(Arrays.stream(DosePicture.Plane.values())
                .map(plane -> new Page.Figure(pictures.draw(plane, colours).png(), plane.caption))
                .toArray(Page.Figure[]::new));
        page.charts(key(reference));
        Chart histograms = histograms(found.assessment(), colours, highest);
        page.charts(
                found.history().isEmpty()
                        ? new Chart[] {histograms}
                        : new Chart[] {histograms, convergence(found.history())});
        page.subheading("Goals")
                .table(summary.goalTable())
                .subheading("Structures")
                .table(summary.structureTable());
        if (!summary.beams().isEmpty()) {
            page.subheading("Beams").table(summary.beamTable());
        }
        return summary.notes().isEmpty() ? page : page.subheading("Notes").list(summary.notes());
    }

    /** The voxel of the highest target that is nearest its centroid. The centroid itself may lie outside a hollow one. */
    private static Point focus(Patient patient, Goals goals) {
        Structure target = goals.targets().stream()
                .map(aim -> patient.structure(aim.structure()))
                .filter(structure -> !structure.isEmpty())
                .findFirst()
                .orElse(patient.body());
        List<Point> centres =
                Arrays.stream(target.voxels()).mapToObj(patient.grid()::centre).toList();
        Point centroid =
                centres.stream().reduce(new Point(0, 0, 0), (sum, point) -> sum.plus(1.0 / centres.size(), point));
        return Collections.min(
                centres,
                Comparator.comparingDouble(point -> point.minus(centroid).length()));
    }

    private static Chart key(double reference) {
        List<Map<String, Object>> pieces = DosePicture.BANDS.stream()
                .map(band -> Map.<String, Object>of(
                        "value",
                        band.percent(),
                        "color",
                        css(band.rgb()),
                        "label",
                        String.format(
                                Locale.ROOT, "from %.1f Gy (%d%%)", band.percent() * reference / 100, band.percent())))
                .toList();
        return Chart.of(
                        "Dose over the whole course. Outlines have the colours of the histograms.",
                        Map.of(
                                "visualMap",
                                Map.of(
                                        "type",
                                        "piecewise",
                                        "pieces",
                                        pieces,
                                        "orient",
                                        "horizontal",
                                        "left",
                                        0,
                                        "top",
                                        0,
                                        "itemGap",
                                        22,
                                        "selectedMode",
                                        false)))
                .height(28);
    }

    /** The doses at which histograms are drawn. They go past the highest, so that every curve comes down to 0. */
    static double[] histogramDoses(double highest) {
        return IntStream.rangeClosed(0, HISTOGRAM_STEPS)
                .mapToDouble(step -> Math.ceil(Math.max(1, highest * 1.01)) * step / HISTOGRAM_STEPS)
                .toArray();
    }

    private static Chart histograms(Assessment assessment, Map<String, Integer> colours, double highest) {
        double[] doses = histogramDoses(highest);
        Chart chart = Chart.line("Dose-volume histograms")
                .x("Gy, whole course")
                .y("% of the structure with at least that dose")
                .height(420)
                .with(Map.of("yAxis", Map.of("max", 100)));
        assessment
                .structures()
                .forEach((name, structure) -> chart.series(
                        name,
                        doses,
                        Arrays.stream(doses).map(structure::percentWithAtLeast).toArray(),
                        Map.of("color", css(colours.getOrDefault(name, BODY_COLOUR)))));
        return chart;
    }

    private static Chart convergence(List<Generation> history) {
        double[] numbers = history.stream().mapToDouble(Generation::number).toArray();
        return Chart.line("Convergence")
                .logX("generation")
                .y("score on the search's sample of voxels")
                .height(420)
                .with(Map.of("yAxis", Map.of("scale", true), "xAxis", Map.of("max", "dataMax")))
                .series(
                        "best",
                        numbers,
                        history.stream().mapToDouble(Generation::best).toArray())
                .series(
                        "median",
                        numbers,
                        history.stream().mapToDouble(Generation::median).toArray());
    }

    private static String css(int rgb) {
        return "#%06x".formatted(rgb);
    }
}
