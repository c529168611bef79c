package dev.weft.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** What a test needs from the machine. Without it the test is skipped aloud, or fails if {@code WEFT_REQUIRE_ALL} is set. */
final class Needs {
    static final Path ROOT = Path.of(System.getProperty("weft.root"));

    private Needs() {}

    static void that(boolean present, String what) {
        if (!present) {
            assertThat(System.getenv("WEFT_REQUIRE_ALL"))
                    .as("this test needs " + what)
                    .isNull();
            System.err.println("SKIPPED: this test needs " + what);
            Assumptions.abort("needs " + what);
        }
    }

    /** A file of the data folder beside the checkout. */
    static Path shared(String name) {
        Path file = ROOT.resolve("../shared").resolve(name).normalize();
        that(Files.exists(file), "../shared/" + name);
        return file;
    }

    static String program(String name) {
        that(
                Stream.of(System.getenv("PATH").split(":"))
                        .anyMatch(folder -> Files.isExecutable(Path.of(folder, name))),
                "the program " + name);
        return name;
    }

    /** A file of a conda environment that {@code .ci/run} installs. */
    static Path peer(String name) {
        Path file = Path.of(
                System.getenv().getOrDefault("WEFT_PEERS", System.getProperty("user.home") + "/.cache/weft/peers"),
                name);
        that(Files.exists(file), file.toString());
        return file;
    }

    static void root() {
        that(System.getProperty("user.name").equals("root"), "root");
    }
}
