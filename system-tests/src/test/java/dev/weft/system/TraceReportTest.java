package dev.weft.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.BadInputException;
import dev.weft.JobFailedException;
import dev.weft.Weft;
import dev.weft.common.Json;
import dev.weft.memory.Layout;
import dev.weft.memory.SharedDoubles;
import dev.weft.memory.SharedLongs;
import dev.weft.message.Span;
import dev.weft.study.trace.Activity;
import dev.weft.study.trace.TraceReport;
import dev.weft.study.trace.TraceSummary;
import dev.weft.team.ClusterBody;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Traces, and what {@code weft report} makes of them. */
class TraceReportTest {
    private static final String MARKUP = "</script><img src=x onerror=\"document.title='broken'\"> & é";

    @TempDir
    Path folder;

    private Path trace() {
        return folder.resolve("trace.json");
    }

    private List<String> adviceOn(ClusterBody body) {
        Weft.local(2).trace(trace()).run(body);
        return new TraceReport(trace()).summary().advice();
    }

    @Test
    void aPageShowsMarkupAsTextAndFindsImbalance() {
        Weft.local(2).trace(trace()).spmd(world -> {
            try (var _ = Weft.phase(MARKUP)) {
                Thread.sleep(20 + 400L * world.rank());
            }
            world.sendrecv(
                    Span.of(new int[256 << world.rank()]),
                    1 - world.rank(),
                    Span.of(new int[512]),
                    1 - world.rank(),
                    0);
        });
        Path page = folder.resolve("page.html");
        JsonNode summary = Json.MAPPER.readTree(
                Run.weft("report", trace(), "--out", page, "--json").output());
        assertThat(summary.at("/phases/0/name").asString()).isEqualTo(MARKUP);
        assertThat(summary.at("/bytes/0/1").asLong()).isBetween(1024L, 1200L);
        assertThat(summary.at("/bytes/1/0").asLong()).isBetween(2048L, 2200L);
        assertThat(summary.at("/threads/0/seconds/" + Activity.MESSAGES).asDouble())
                .isGreaterThan(0.2);
        assertThat(Browser.dom(page))
                .contains("&lt;/script&gt;&lt;img src=x", "Imbalance: node 1", "<title>Trace: trace.json</title>")
                .containsPattern("with \\d+ slices and [1-9]\\d* arrows drawn")
                .doesNotContain("<img");
    }

    @Test
    void aPageDrawsAMillionEvents() throws IOException {
        Weft.local(1).trace(trace()).spmd(world -> {
            for (int i = 0; i < 1_000_000; i++) {
                Weft.phase(i % 2 == 0 ? "even" : "odd").close();
            }
        });
        Path page = folder.resolve("page.html");
        new TraceReport(trace()).page().write(page);
        assertThat(Files.size(page)).isLessThan(16 << 20);
        assertThat(Browser.dom(page)).containsPattern("with 1,000,0\\d\\d slices");
    }

    @Test
    void falseSharingIsNamed() {
        assertThat(adviceOn(cluster -> {
                    SharedLongs counts = cluster.longs(Layout.of(2).named("counts"));
                    cluster.parallel(team -> {
                        for (int round = 1; round < 30; round++) {
                            counts.set(team.id(), round);
                            team.barrier();
                        }
                    });
                }))
                .anyMatch(advice -> advice.startsWith("False sharing") && advice.contains("counts"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void badPlacementIsNamedAndGoodPlacementIsNot(boolean bad) {
        Layout layout = Layout.of(1 << 16).named("grid");
        List<String> advice = adviceOn(cluster -> {
            SharedDoubles grid = cluster.doubles(bad ? layout.homedOn(0) : layout);
            for (int round = 0; round < 10; round++) {
                cluster.parallelFor(0, grid.length(), i -> grid.set(i, grid.get(i) + 1));
            }
        });
        assertThat(advice)
                .filteredOn(remark -> remark.startsWith("Bad placement: node 1 keeps writing"))
                .hasSize(bad ? 1 : 0);
        assertThat(advice).noneMatch(remark -> remark.startsWith("False sharing"));
    }

    @Test
    void aContendedLockIsNamed() {
        assertThat(adviceOn(cluster -> cluster.parallel(team -> {
                    for (int round = 0; round < 10; round++) {
                        team.critical("ledger", () -> Thread.sleep(20));
                    }
                })))
                .anyMatch(advice -> advice.startsWith("Contention") && advice.contains("ledger"));
    }

    @Test
    void aFailedJobInThisJvmLeavesItsTrace() {
        assertThatThrownBy(() -> adviceOn(_ -> List.of().getFirst())).isInstanceOf(JobFailedException.class);
        TraceSummary summary = new TraceReport(trace()).summary();
        assertThat(summary.failures()).singleElement().asString().contains("NoSuchElementException");
    }

    @Test
    void onTwoHostsEveryArrowPointsForward() {
        Run.onTwoHosts("openmpi", "run", "-t", 1, "--trace", trace(), "examples/Heat.java", 64, 20)
                .output();
        Map<Long, Double> flights = new HashMap<>();
        for (JsonNode event : Json.MAPPER.readTree(trace()).get("traceEvents")) {
            String phase = event.get("ph").asString();
            if (phase.equals("s") || phase.equals("f")) {
                flights.merge(
                        event.get("id").asLong(),
                        event.get("ts").asDouble() * (phase.equals("s") ? -1 : 1),
                        Double::sum);
            }
        }
        assertThat(flights.values()).hasSizeGreaterThan(40).allMatch(micros -> micros > 0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "[]",
                "{\"traceEvents\":[]}",
                "{\"traceEvents\":[{\"ph\":",
                "{\"otherData\":{\"format\":\"weft-trace\",\"version\":2}}"
            })
    void otherFilesAreRefused(String content) throws IOException {
        Files.writeString(trace(), content);
        assertThatThrownBy(() -> new TraceReport(trace()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("trace.json is not a");
    }
}
