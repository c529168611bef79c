package dev.weft.cli;

import dev.weft.common.Json;
import dev.weft.common.OutputFile;
import dev.weft.study.trace.TraceReport;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "report",
        description = "Show where a traced job's time went, with advice.",
        footer =
                "%nExample:%n  weft run -n 2 --trace heat.json examples/Heat.java%n  weft report heat.json --out heat.html")
final class ReportCommand implements Runnable {
    @Parameters(paramLabel = "FILE", description = "A trace that --trace wrote.")
    private Path file;

    @Option(
            names = {"-o", "--out"},
            paramLabel = "PAGE.html",
            description = "Write a page with a timeline, the traffic, and the busiest pages and locks.")
    @Written
    private @Nullable Path out;

    @Option(names = "--json", description = "Print the summary as one JSON object.")
    private boolean json;

    @Override
    public void run() {
        if (out != null) {
            OutputFile.check(out);
        }
        TraceReport report = new TraceReport(file);
        if (out != null) {
            report.page().write(out);
        }
        if (json) {
            Json.print(report.summary());
        } else {
            System.out.print(report.text());
        }
    }
}
