package dev.weft.common;

import dev.weft.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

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

    /** As {@link #check(Path)}, and refuses outputs that would replace an input or each other. */
    public static void check(List<Path> outputs, List<Path> inputs) {
        Set<Path> read = inputs.stream().map(OutputFile::real).collect(Collectors.toSet());
        Set<Path> written = new HashSet<>();
        for (Path file : outputs) {
            check(file);
            if (read.contains(real(file))) {
                throw new BadInputException("cannot write " + file + ": it is part of the input");
            }
            if (!written.add(real(file))) {
                throw new BadInputException("cannot write two things to " + file);
            }
        }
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
