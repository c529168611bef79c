package dev.weft.cli;

import picocli.CommandLine.Command;

@Command(
        name = "study",
        description = "Measure how a choice of style, algorithm or protocol affects speed.",
        footer = "%nExample:%n  weft study protocols")
final class StudyCommand {}
