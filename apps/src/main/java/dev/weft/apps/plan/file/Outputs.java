package dev.weft.apps.plan.file;

import dev.weft.apps.plan.dose.Plan;
import dev.weft.apps.plan.goal.Goals;
import dev.weft.apps.plan.patient.Grid;
import dev.weft.apps.plan.patient.Patient;
import dev.weft.apps.plan.search.FoundPlan;
import dev.weft.common.OutputFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files to write, any of which may be left out. Further plans get -2, -3 and so on before the ending. */
public record Outputs(
        @Nullable Path plan, @Nullable Path dose, @Nullable Path report) {
    /** Refuses, before the work starts, files that could not be written, or that would replace an input or each other. */
    public void check(Grid grid, int plans, List<Path> inputs) {

        if (dose != null) {
            DoseFile.checkWritable(dose, grid);
        }
        OutputFile.check(
                IntStream.rangeClosed(1, plans)
                        .mapToObj(this::numbered)
                        .flatMap(files -> Stream.of(files.plan, files.dose, files.report))
                        .filter(Objects::nonNull)
                        .toList(),
                inputs);
    }

    public void write(Patient patient, Goals goals, List<FoundPlan> plans) {
        for (int i = 0; i < plans.size(); i++) {
            Outputs files = numbered(i + 1);
            FoundPlan found = plans.get(i);
            if (files.plan != null) {
                PlanFile.write(files.plan, found.plan(), patient.name(), true);
            }
            if (files.dose != null) {
                DoseFile.write(files.dose, patient.grid(), found.dose());
            }
            if (files.report != null) {
                Report.of(patient, goals, found).write(files.report);
            }
        }
    }

    /** Keeps the plan of a search that was stopped, and returns where. An earlier plan is never replaced by it. */
    public Path writeUnfinished(Patient patient, Plan unfinished) {
        Path wanted = plan != null ? plan : Path.of("plan.json");
        Path file = wanted;
        for (int number = 1; Files.exists(file); number++) {
            file = withSuffix(wanted, "-stopped-" + number);
        }
        PlanFile.write(file, unfinished, patient.name(), false);
        return file;
    }

    private Outputs numbered(int number) {
        String suffix = number == 1 ? "" : "-" + number;
        return new Outputs(
                plan == null ? null : withSuffix(plan, suffix),
                dose == null ? null : withSuffix(dose, suffix),
                report == null ? null : withSuffix(report, suffix));
    }

    private static Path withSuffix(Path file, String suffix) {
        return suffix.isEmpty()
                ? file
                : file.resolveSibling(
                        String.valueOf(file.getFileName()).replaceFirst("(?i)(\\.[^.]*(\\.gz)?)?$", suffix + "$0"));
    }
}
