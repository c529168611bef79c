package dev.weft.common;

import dev.weft.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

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
