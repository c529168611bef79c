package dev.weft.cli;

import dev.weft.BadInputException;
import dev.weft.Weft;
import dev.weft.apps.swm.Decomposition;
import dev.weft.apps.swm.Forecast;
import dev.weft.apps.swm.Outputs;
import dev.weft.apps.swm.ShallowWater;
import dev.weft.apps.swm.Summary;
import dev.weft.common.Json;
import dev.weft.common.Style;
import dev.weft.job.ProcessNode;
import dev.weft.launch.JobSpec;
import dev.weft.message.Communicator;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** weft swm. */
@Command(
        name = "swm",
        description = "Solves the shallow-water equations on the sphere by the spectral transform.",
        footer =
                "%nExamples:%n  weft swm --case jet --truncation 85 -n 2 --map vorticity=jet.png%n  weft swm --case 5 --levels 16 --grid 2x2 --fourier dfft --legendre halfsum --protocol 1,6")
final class SwmCommand implements Callable<Integer> {
    @Mixin
    private SwmProblemOptions problem;

    @Option(names = "--style", paramLabel = "messages|memory", description = "Default: messages.")
    private Style style = Style.MESSAGES;

    @Mixin
    private SwmGridOptions grid;

    @Option(
            names = {"-o", "--out"},
            paramLabel = "FILE",
            description = "Write the fields as CF NetCDF.")
    @Written
    private @Nullable Path output;

    @Option(
            names = {"--map", "--png"},
            paramLabel = "[FIELD=]FILE",
            description =
                    "Draw height (the default), depth, ground, u, v, vorticity or divergence as PNG. May be repeated. A %%d in the name becomes the step.")
    @Written
    private List<String> maps = new ArrayList<>();

    @Option(names = "--save", paramLabel = "FILE", description = "Write a restart file, for --resume.")
    @Written(mayReplace = "--resume")
    private @Nullable Path save;

    @Option(names = "--json", description = "Print the result as JSON.")
    private boolean json;

    @Mixin
    private JobOptions job;

    @Override
    public Integer call() {
        Forecast forecast = problem.forecast();
        Outputs outputs = Outputs.of(output, maps, save);
        JobSpec spec = job.spec();
        if (style == Style.MEMORY && grid.isUsed()) {
            throw new BadInputException(
                    "--style memory has no grid, algorithms or protocols; the nearest that works is --style messages");
        }
        if (spec.nodes() == 0 && grid.ranks().isPresent()) {
            spec = spec.withNodes(grid.ranks().getAsInt());
        }
        if (!ProcessNode.isPartOfJob()) {
            outputs.check();
            if (style == Style.MESSAGES) {
                grid.decomposition(forecast.problem(), spec.nodeCount());
            }
        }
        return job.run(spec, () -> {
            if (style == Style.MEMORY) {
                Weft.run(cluster -> print(new Summary(
                        outputs.during(forecast, observed -> ShallowWater.run(cluster, observed)),
                        null,
                        cluster.teamSize())));
            } else {
                Weft.spmd(world -> runRank(world, forecast, outputs));
            }
        });
    }

    private void runRank(Communicator world, Forecast forecast, Outputs outputs) {
        Decomposition decomposition = grid.decomposition(forecast.problem(), world.size());
        if (world.rank() == 0) {
            print(new Summary(
                    outputs.during(forecast, observed -> ShallowWater.run(world, decomposition, observed)),
                    decomposition,
                    world.size()));
        } else {
            ShallowWater.run(world, decomposition, forecast);
        }
    }

    private void print(Summary summary) {
        if (json) {
            Json.print(summary.json());
        } else {
            System.out.print(summary);
        }
    }
}
