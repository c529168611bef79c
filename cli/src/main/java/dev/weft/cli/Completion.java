package dev.weft.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;

/** Writes the completion script for bash and zsh, which the build puts in the distribution. */
public final class Completion {
    private Completion() {}

    public static void main(String[] file) throws IOException {
        Files.writeString(Path.of(file[0]), AutoComplete.bash("weft", Main.commandLine()));
    }
}
