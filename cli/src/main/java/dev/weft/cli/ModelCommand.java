package dev.weft.cli;

import picocli.CommandLine.Command;

@Command(
        name = "model",
        description = "Explain and predict times, from cache lines to networks.",
        footer = "%nExample:%n  weft model predict allreduce --ranks 4096 --topology torus",
        subcommands = {
            ModelFitCommand.class,
            ModelTopologyCommand.class,
            ModelPredictCommand.class,
            ModelCoherenceCommand.class
        })
final class ModelCommand {}
