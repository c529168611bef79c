package dev.weft.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Headless Chromium, found on the path. It keeps its profile and its pictures beside the page. */
final class Browser {
    private Browser() {}

    /** The page's elements once its scripts have run, without the scripts. A script's error fails the test. */
    static String dom(Path page) {
        Run run = open(page, "--dump-dom");
        assertThat(run.err()
                        .lines()
                        .filter(line -> line.contains("CONSOLE")
                                && (line.contains("Uncaught") || line.contains("Content Security Policy"))))
                .as("the errors of " + page)
                .isEmpty();
        return run.output().replaceAll("(?s)<script.*?</script>", "");
    }

    /** Returns a PNG file of the top of the page, so many pixels high. */
    static Path screenshot(Path page, int height) {
        Path picture = page.toAbsolutePath().resolveSibling(page.getFileName() + ".png");
        open(page, "--screenshot=" + picture, "--window-size=1240," + height, "--hide-scrollbars")
                .output();
        return picture;
    }

    private static Run open(Path page, String... options) {
        String chromium = Needs.program("chromium");
        try {
            return Run.of(
                    chromium,
                    "--headless",
                    "--disable-gpu",
                    "--disable-quic",
                    "--no-first-run",
                    "--disable-background-networking",
                    "--disable-component-update",
                    "--disable-sync",
                    "--enable-logging=stderr",
                    "--virtual-time-budget=2000",
                    "--user-data-dir="
                            + Files.createTempDirectory(page.toAbsolutePath().getParent(), "chromium"),
                    // Chromium refuses to start its sandbox as root.
                    System.getProperty("user.name").equals("root") ? List.of("--no-sandbox") : List.of(),
                    List.of(options),
                    page.toUri());
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }
}
