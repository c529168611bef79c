package dev.weft.cli;

import static java.util.Objects.requireNonNullElse;

import dev.weft.apps.plan.PlanCase;
import dev.weft.apps.plan.dose.Energy;
import dev.weft.apps.plan.patient.Phantom;
import dev.weft.apps.plan.search.BeamOptions;
import dev.weft.apps.plan.search.SearchOptions;
import dev.weft.common.Unit;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code weft plan} and {@code weft study plan} share: the case, the candidate beams and the search. */
final class PlanOptions {
    @Parameters(arity = "0..1", paramLabel = "CASE", description = "An OpenKBP folder, or a matRad .mat file.")
    @Nullable
    Path source;

    @Option(
            names = "--demo",
            arity = "0..1",
            fallbackValue = "prostate",
            paramLabel = "PHANTOM",
            description = "A built-in case: prostate (the default), cshape or slice.")
    @Nullable
    Phantom phantom;

    @Option(names = "--goals", paramLabel = "FILE", description = "A TOML file that changes the case's default goals.")
    @Nullable
    Path goals;

    @Option(names = "--beams", paramLabel = "N", description = "The most beams in a plan (default: ${DEFAULT-VALUE}).")
    private int beams = SearchOptions.DEFAULT.beams();

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "One seed gives one plan, in either style on any nodes (default: ${DEFAULT-VALUE}).")
    private long seed = SearchOptions.DEFAULT.seed();

    @Option(
            names = "--population",
            paramLabel = "N",
            description = "Plans in each generation (default: ${DEFAULT-VALUE}).")
    private int population = SearchOptions.DEFAULT.population();

    @Option(
            names = "--threshold",
            paramLabel = "SHARE",
            description = "Stop once the gain stays under this share of the score (default: ${DEFAULT-VALUE}).")
    private double threshold = SearchOptions.DEFAULT.threshold();

    @Option(
            names = "--patience",
            paramLabel = "N",
            description = "The generations over which the gain is taken (default: ${DEFAULT-VALUE}).")
    private int patience = SearchOptions.DEFAULT.patience();

    @Option(
            names = "--generations",
            paramLabel = "N",
            description = "Stop after so many in any case (default: ${DEFAULT-VALUE}).")
    private int generations = SearchOptions.DEFAULT.generations();

    @Option(
            names = "--gantry",
            split = ",",
            paramLabel = "DEGREES",
            description = "Gantry angles to choose from (default: every 10 degrees).")
    private @Nullable List<Double> gantries;

    @Option(
            names = "--couch",
            split = ",",
            paramLabel = "DEGREES",
            description = "Couch angles (default: 0,-30,30; 0 alone is coplanar).")
    private @Nullable List<Double> couches;

    @Option(names = "--energies", split = ",", paramLabel = "MV", description = "Default: 6,15,18.")
    private @Nullable List<Integer> megavolts;

    @Option(
            names = "--wedges",
            split = ",",
            paramLabel = "DEGREES",
            description = "Default: 0,15,30,45,60, where 0 is none.")
    private @Nullable List<Integer> wedges;

    @Option(
            names = "--shapes",
            paramLabel = "open|boost|shielded",
            description = "Round all targets; also round the higher ones; also with an organ blocked (the default).")
    private BeamOptions.@Nullable Shapes shapes;

    @Option(names = "--margin", paramLabel = "LENGTH", description = "Round the targets (default: 5mm).")
    private @Nullable String margin;

    @Option(
            names = "--evenly-spaced",
            description =
                    "For comparison, default to N evenly spaced, open, coplanar 6 MV beams, so that only weights are chosen.")
    private boolean evenlySpaced;

    PlanCase readCase() {
        return PlanCase.read(source, phantom, goals);
    }

    BeamOptions beams() {
        BeamOptions base = evenlySpaced ? BeamOptions.evenlySpaced(beams, Energy.MV6) : BeamOptions.DEFAULT;
        return new BeamOptions(
                requireNonNullElse(gantries, base.gantries()),
                requireNonNullElse(couches, base.couches()),
                megavolts == null
                        ? base.energies()
                        : megavolts.stream().map(Energy::of).toList(),
                requireNonNullElse(wedges, base.wedges()),
                requireNonNullElse(shapes, base.shapes()),
                margin == null ? base.marginMm() : Unit.METRES.parse("--margin", margin) * 1e3);
    }

    SearchOptions search(int plans) {
        return new SearchOptions(beams, plans, population, seed, threshold, patience, generations);
    }
}
