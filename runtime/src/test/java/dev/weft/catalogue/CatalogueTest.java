package dev.weft.catalogue;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.JobFailedException;
import dev.weft.LocalJob;
import dev.weft.Weft;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every wrong program fails with its message and its line, and its corrected twin passes with the checks on. */
class CatalogueTest {
    private static final Path SOURCES = Path.of("src/test/java/dev/weft/catalogue");
    private static final Duration HANG = Duration.ofSeconds(20);

    static Stream<Mistake> mistakes() {
        return Stream.of(
                        MessageMistakes.deadlocks(),
                        MessageMistakes.collectives(),
                        MessageMistakes.messages(),
                        MemoryMistakes.synchronisation(),
                        MemoryMistakes.lambdas(),
                        MemoryMistakes.views(),
                        MemoryMistakes.races())
                .flatMap(List::stream);
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void theWrongProgramFails(Mistake mistake) {
        LocalJob job = Weft.local(2).timeout(HANG);
        assertThatThrownBy(() -> mistake.program().accept(mistake.needsCheck() ? job.check() : job, true))
                .isInstanceOf(JobFailedException.class)
                .message()
                .doesNotContain("timed out")
                .containsPattern("(?s)" + mistake.message())
                .containsPattern("node \\d")
                .matches(CatalogueTest::namesAMarkedLine, "names the line of the mistake");
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void theCorrectedTwinPasses(Mistake mistake) {
        mistake.program().accept(Weft.local(2).timeout(HANG).check(), false);
    }

    private static boolean namesAMarkedLine(String message) {
        return Pattern.compile("(\\w+Mistakes\\.java):(\\d+)")
                .matcher(message)
                .results()
                .anyMatch(place ->
                        line(place.group(1), Integer.parseInt(place.group(2))).endsWith("// here"));
    }

    private static String line(String file, int number) {
        try {
            return Files.readAllLines(SOURCES.resolve(file)).get(number - 1);
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }
}
