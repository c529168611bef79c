package dev.weft.apps.swm;

import dev.weft.common.Json;
import dev.weft.common.Table;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * A result as the command reports it.
 *
 * @param decomposition null for shared memory
 * @param workers ranks, or threads of the team
 */
public record Summary(Result result, @Nullable Decomposition decomposition, int workers) {
    private static final int VERSION = 1;

    public ObjectNode json() {
        Problem problem = result.problem();
        Diagnostics first = result.first();
        Diagnostics last = result.last();
        ObjectNode json = Json.MAPPER
                .createObjectNode()
                .put("version", VERSION)
                .put("case", problem.testCase().toString())
                .put("truncation", problem.truncation())
                .put("longitudes", problem.longitudes())
                .put("latitudes", problem.latitudes())
                .put("levels", problem.levels())
                .put("dt", problem.dt())
                .put("k4", problem.k4())
                .put("viscosity", problem.viscosity())
                .put("filter", problem.filter())
                .put("tilt", problem.tilt())
                .put("steps", result.step())
                .put("hours", hours())
                .put("style", decomposition == null ? "memory" : "messages")
                .put("workers", workers);
        if (decomposition != null) {
            json.put("grid", decomposition.grid())
                    .put("order", decomposition.order().toString())
                    .put("fourier", decomposition.fourier().toString())
                    .put("fourierProtocol", decomposition.fourierProtocol().toString())
                    .put("legendre", decomposition.legendre().toString())
                    .put("legendreProtocol", decomposition.legendreProtocol().toString())
                    .put("sendAhead", decomposition.sendAhead());
        }
        json.put("mass", last.mass())
                .put("energy", last.energy())
                .put("enstrophy", last.enstrophy())
                .put("kineticEnergy", last.kineticEnergy())
                .put("minDepth", last.minDepth())
                .put("maxSpeed", last.maxSpeed());
        json.putObject("drift")
                .put("mass", last.mass() / first.mass() - 1)
                .put("energy", last.energy() / first.energy() - 1)
                .put("enstrophy", last.enstrophy() / first.enstrophy() - 1);
        if (last.heightError() != null) {
            json.putObject("errors").putPOJO("height", last.heightError()).putPOJO("wind", last.windError());
        }
        return json.put("seconds", result.seconds()).putPOJO("phases", result.phases());
    }

    private double hours() {
        return result.step() * result.problem().dt() / 3600;
    }

    @Override
    public String toString() {
        Problem problem = result.problem();
        Table means = new Table("global mean", "value", "drift");
        addMean(means, "mass (m)", result.first().mass(), result.last().mass());
        addMean(means, "energy (m3/s2)", result.first().energy(), result.last().energy());
        addMean(
                means,
                "enstrophy (1/m/s2)",
                result.first().enstrophy(),
                result.last().enstrophy());
        Table errors = new Table("error", "l1", "l2", "linf");
        addNorms(errors, "height", result.last().heightError());
        addNorms(errors, "wind", result.last().windError());
        Table phases = new Table("phase", "seconds");
        result.phases().forEach(phases::add);
        return String.format(
                Locale.ROOT,
                "case %s, T%dL%d on %d x %d points, step %d of %s: %.5g hours%n%s%n%n%s%n%s%s",
                problem.testCase(),
                problem.truncation(),
                problem.levels(),
                problem.longitudes(),
                problem.latitudes(),
                result.step(),
                Problem.show(problem.dt()),
                hours(),
                decomposition == null ? "shared memory, a team of " + workers : "messages, " + decomposition,
                means,
                errors.rows().isEmpty() ? "" : errors + "\n",
                phases.add("all", result.seconds()));
    }

    private static void addMean(Table table, String name, double first, double last) {
        table.add(
                name, String.format(Locale.ROOT, "%.10g", last), String.format(Locale.ROOT, "%.2e", last / first - 1));
    }

    private static void addNorms(Table table, String name, Diagnostics.@Nullable Norms norms) {
        if (norms != null) {
            table.add(name, norms.l1(), norms.l2(), norms.linf());
        }
    }
}
