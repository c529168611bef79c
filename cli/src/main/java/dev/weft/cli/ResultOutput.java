package dev.weft.cli;

import dev.weft.common.Json;
import dev.weft.common.OutputFile;
import dev.weft.common.report.Presentable;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a model or a study gives its findings. */
final class ResultOutput {
    @Option(names = "--report", paramLabel = "FILE", description = "Also write an HTML page with plots.")
    @Written
    private @Nullable Path report;

    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    void check() {
        Optional.ofNullable(report).ifPresent(OutputFile::check);
    }

    boolean isJson() {
        return json;
    }

    void give(Presentable findings) {
        if (json) {
            Json.print(findings);
        } else {
            System.out.print(findings.text());
        }
        if (report != null) {
            findings.page().write(report);
        }
    }
}
