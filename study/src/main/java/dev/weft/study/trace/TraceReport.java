package dev.weft.study.trace;

import dev.weft.common.Table;
import dev.weft.common.report.Chart;
import dev.weft.common.report.Page;
import dev.weft.study.trace.TraceSummary.ThreadTime;
import dev.weft.trace.TraceFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A trace's summary, as text and as a page with a timeline. */
public final class TraceReport {
    private static final int MOST_MATRIX_NODES = 64;
    private static final String NO_ADVICE =
            "Nothing stands out: no imbalance, bad placement, false sharing or contention was found.";

    private final String name;
    private final Trace trace;
    private final TraceSummary summary;

    /** If the job's launcher was killed before it could write the file, this writes it first. */
    public TraceReport(Path file) {
        TraceFile recorded = new TraceFile(file);
        if (!Files.exists(file) && recorded.hasParts()) {
            recorded.merge(Integer.MAX_VALUE);
        }
        name = String.valueOf(file.getFileName());
        trace = TraceReader.read(file);
        summary = TraceSummary.of(trace);
    }

    public TraceSummary summary() {
        return summary;
    }

    public String text() {
        return Stream.of(
                        List.of(overview()),
                        caveats(),
                        List.of(threadTable().toString().stripTrailing()),
                        advice())
                .flatMap(List::stream)
                .collect(Collectors.joining("\n\n", "", "\n"));
    }

    public Page page() {
        Page page = new Page("Trace: " + name).paragraph(overview());
        caveats().forEach(page::note);
        page.heading("Advice").list(advice());
        timeline(page.heading("Timeline"));
        page.heading("Where the time went").charts(threadChart()).table(threadTable());
        if (!summary.phases().isEmpty()) {
            page.subheading("Phases and regions").table(totals(summary.phases(), "name", "all threads, ms"));
        }
        page.heading("Traffic")
                .charts(matrix("KiB sent", summary.bytes(), 1024), matrix("Messages sent", summary.messages(), 1));
        page.heading("Busiest pages");
        if (summary.pages().isEmpty()) {
            page.paragraph("No page moved between nodes.");
        } else {
            Table pages = new Table("array", "page", "fetches", "changes sent", "changed by nodes");
            summary.pages()
                    .forEach(busy -> pages.add(
                            busy.array(),
                            busy.page(),
                            busy.fetches(),
                            busy.changes(),
                            busy.writers().stream().map(String::valueOf).collect(Collectors.joining(", "))));
            page.table(pages);
        }
        page.heading("Busiest locks");
        return summary.locks().isEmpty()
                ? page.paragraph("No thread took a lock.")
                : page.table(totals(summary.locks(), "lock", "waited, ms"));
    }

    private String overview() {
        return String.format(
                Locale.ROOT,
                "%s, %s, %s, %,d events.",
                count(summary.nodes(), "node"),
                count(summary.threads().size(), "thread"),
                Advice.time(summary.seconds()),
                summary.events());
    }

    private static String count(int number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    private List<String> caveats() {
        List<String> caveats = new ArrayList<>();
        summary.failures()
                .forEach(failure -> caveats.add(
                        "The job failed (" + failure + "). What its threads were still doing then is not shown."));
        if (summary.droppedEvents() > 0) {
            caveats.add(String.format(
                    Locale.ROOT,
                    "%,d events from the middle of the run were dropped, so waits and traffic are understated. --trace-events keeps more.",
                    summary.droppedEvents()));
        }
        return caveats;
    }

    private List<String> advice() {
        return summary.advice().isEmpty() ? List.of(NO_ADVICE) : summary.advice();
    }

    private void timeline(Page page) {
        Timeline timeline = Timeline.of(trace);
        page.paragraph(
                "Drag to pan; scroll with Ctrl held, or double-click, to zoom. Arrows for messages appear once few enough are in view.");
        if (timeline.shortest() > 0) {
            page.note("Slices shorter than " + timeline.shortest()
                    + " ns are left out of the timeline, though not of the totals.");
        }
        if (trace.tracks().size() > Timeline.MOST_THREADS) {
            page.note("The timeline shows the first " + Timeline.MOST_THREADS + " threads. Perfetto shows them all.");
        }
        page.panel("timeline").data("timeline", timeline).script(TraceReport.class, "timeline.js");
    }

    private List<Activity> activities() {
        return Arrays.stream(Activity.values())
                .filter(activity -> summary.threads().stream().anyMatch(thread -> thread.in(activity) > 0))
                .toList();
    }

    private Chart threadChart() {
        List<ThreadTime> threads = summary.threads();
        Chart chart = Chart.bar(
                        "Each thread's time",
                        threads.stream().map(ThreadTime::label).toList())
                .y("ms");
        activities()
                .forEach(activity -> chart.stacked(
                        activity.toString(),
                        threads.stream()
                                .mapToDouble(thread -> 1e3 * thread.in(activity))
                                .toArray()));
        return chart.with(Map.of(
                "color", activities().stream().map(activity -> activity.colour).toList()));
    }

    private Table threadTable() {
        List<Activity> shown = activities();
        Table table = new Table(
                Stream.concat(Stream.of("thread", "ms"), shown.stream().map(Activity::toString))
                        .toArray(String[]::new));
        for (ThreadTime thread : summary.threads()) {
            Stream<String> shares = shown.stream()
                    .map(activity -> String.format(
                            Locale.ROOT, "%.1f%%", 100 * thread.in(activity) / Math.max(1e-9, thread.total())));
            table.add(Stream.concat(Stream.of(thread.label(), 1e3 * thread.total()), shares)
                    .toArray());
        }
        return table;
    }

    private static Table totals(List<TraceSummary.Total> totals, String what, String time) {
        Table table = new Table(what, "times", time, "longest, ms");
        totals.forEach(
                total -> table.add(total.name(), total.count(), 1e3 * total.seconds(), 1e3 * total.longestSeconds()));
        return table;
    }

    /** Many nodes are shown in groups. */
    private static Chart matrix(String title, List<List<Long>> counts, double unit) {
        int nodes = counts.size();
        int group = Math.ceilDiv(nodes, MOST_MATRIX_NODES);
        int side = Math.ceilDiv(nodes, group);
        double[][] values = new double[side][side];
        for (int from = 0; from < nodes; from++) {
            for (int to = 0; to < nodes; to++) {
                values[from / group][to / group] += counts.get(from).get(to) / unit;
            }
        }
        List<String> labels = IntStream.range(0, side)
                .mapToObj(i ->
                        group == 1 ? String.valueOf(i) : i * group + "–" + (Math.min(nodes, (i + 1) * group) - 1))
                .toList();
        return Chart.heatmap(title, labels, labels, values).x("to node").y("from node");
    }
}
