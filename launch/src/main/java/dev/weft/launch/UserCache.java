package dev.weft.launch;

import dev.weft.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** Where Weft keeps what it can make again. Unlike /tmp, a home folder is usually shared by a cluster's hosts. */
final class UserCache {
    private UserCache() {}

    static Path folder(String name) throws IOException {
        String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
        Path preferred = Path.of(System.getenv().getOrDefault("XDG_CACHE_HOME", home + "/.cache"), "weft", name);
        try {
            return Files.createDirectories(preferred);
        } catch (IOException unwritable) {
            throw new BadInputException(
                    "cannot create " + preferred + ". Set XDG_CACHE_HOME to a folder that you can write.", unwritable);
        }
    }

    static void delete(Path folder) throws IOException {
        if (Files.exists(folder)) {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.deleteIfExists(file);
                }
            }
        }
    }
}
