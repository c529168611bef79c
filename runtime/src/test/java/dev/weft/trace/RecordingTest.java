package dev.weft.trace;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingTest {
    @Test
    void aFullRecordingKeepsItsFirstAndItsLatestEvents(@TempDir Path folder) throws IOException {
        int kept = 10 * PartFormat.EVENTS_PER_CHUNK;
        Path file = folder.resolve("part");
        try (Recording recording = new Recording(file, 3, kept)) {
            for (int event = 0; event < 100_000; event++) {
                recording.add(EventKind.SEND, event, event + 1, "name " + event, 1, 7, event);
            }
        }
        Part part = requireNonNull(Part.read(file));
        List<Integer> numbers = new ArrayList<>();
        part.forEach(event -> {
            assertThat(event.sequence()).isEqualTo(event.amount());
            numbers.add(event.sequence());
        });
        assertThat(numbers)
                .hasSizeLessThanOrEqualTo(kept)
                .contains(0, kept / 2 - 1, 100_000 - kept / 3, 99_999)
                .doesNotContain(50_000);
        assertThat(part.dropped() + numbers.size()).isEqualTo(100_000);
        assertThat(part.names()).hasSizeLessThan(50_000);
        assertThat(Files.size(file)).isLessThan(1 << 20);
    }
}
