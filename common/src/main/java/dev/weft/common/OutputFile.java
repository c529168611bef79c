package dev.weft.common;

import dev.weft.BadInputException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a file whole or not at all, so that a failed run leaves an existing one as it was. */
public final class OutputFile {
    /** Writes the content to the path that it is given. */
    @FunctionalInterface
    public interface Content {
        void writeTo(Path temporary) throws IOException;
    }

    private OutputFile() {}

    /** Refuses, before the work starts, a file that could not be written after it. */
    public static void check(Path file) {
        Path folder = file.toAbsolutePath().getParent();
        if (Files.isDirectory(file) || folder == null) {
            throw new BadInputException("cannot write " + file + ": it is a folder");
        }
        if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw new BadInputException(
                    "cannot write " + file + ": " + folder + " is not a folder that you can write to");
        }
    }

    /** Both {@link #check(Path)} and {@link #checkApart}. */
    public static void check(List<Path> outputs, List<Path> inputs) {
        outputs.forEach(OutputFile::check);
        checkApart(outputs, inputs);
    }

    /** Refuses outputs that would replace an input or each other. A folder stands for the CSV files in it. */
    public static void checkApart(List<Path> outputs, List<Path> inputs) {
        Set<Path> read = inputs.stream()
                .flatMap(OutputFile::filesOf)
                .map(OutputFile::real)
                .collect(Collectors.toSet());
        Set<Path> written = new HashSet<>();
        for (Path file : outputs) {
            if (read.contains(real(file))) {
                throw new BadInputException("cannot write " + file + ": it is part of the input");
            }
            if (!written.add(real(file))) {
                throw new BadInputException("cannot write two things to " + file);
            }
        }
    }

    private static Stream<Path> filesOf(Path input) {
        File[] inside = input.toFile().listFiles();
        return inside == null
                ? Stream.of(input)
                : Stream.of(inside).map(File::toPath).filter(file -> InputFile.endsIn(file, ".csv"));
    }

    private static Path real(Path file) {
        try {
            return Files.exists(file)
                    ? file.toRealPath()
                    : file.toAbsolutePath().normalize();
        } catch (IOException cause) {
            throw new BadInputException("cannot reach " + file + ": " + cause, cause);
        }
    }

    public static void write(Path file, Content content) {
        check(file);
        Path temporary = file.resolveSibling("." + ProcessHandle.current().pid() + "." + file.getFileName());
        try {
            try {
                content.writeTo(temporary);
                Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(temporary);
            }
        } catch (IOException cause) {
            throw new UncheckedIOException("cannot write " + file + ": " + cause.getMessage(), cause);
        }
    }
}
