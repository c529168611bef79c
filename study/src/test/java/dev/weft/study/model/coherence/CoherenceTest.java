package dev.weft.study.model.coherence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.weft.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CoherenceTest {
    private static final Latencies NEAR = Latencies.FITTED.getFirst();
    private static final CacheTable A = CacheTable.find("A");

    /** A primitive that takes turns through one word. */
    private static final String TOKEN = """
            version 1
            flag turn
            def send
              store turn, q
            end
            def receive
              while load turn != p
                wait
              end
            end
            """;

    @Test
    void givesTheReferenceRowsAndComesNearThePublishedOnes() {
        double[] reference = {
            1.0572, 3.0072, 4.9572, 2.4269, 6.3781, 10.6400, 0.6242, 1.7942, 2.9642, 0.8642, 2.2292, 3.7142
        };
        CoherenceStudy study = CoherenceStudy.of(CoherenceStudy.Request.PUBLISHED);
        assertThat(study.rows().stream()
                        .mapToDouble(CoherenceStudy.Row::latencyMicros)
                        .toArray())
                .containsExactly(reference, within(1e-4));
        assertThat(study.rows())
                .allSatisfy(
                        row -> assertThat(row.latencyMicros()).isCloseTo(row.publishedMicros(), withinPercentage(13)));
        assertThat(misses(study.rows().get(0))).containsExactly(new double[] {4, 10, 6}, within(0.06));
        assertThat(misses(study.rows().get(3))).containsExactly(new double[] {8, 16, 12.5}, within(0.16));
        assertThat(misses(study.rows().get(9))).containsExactly(new double[] {4, 8, 0}, within(1e-6));
        assertThat(study.text()).contains("reconstruction with fitted latencies", "9.640");
    }

    private static double[] misses(CoherenceStudy.Row row) {
        return Stream.of("packet", "pointer", "lock")
                .mapToDouble(group -> row.misses().getOrDefault(group, 0.0))
                .toArray();
    }

    @Test
    void aUsersVariantGivesItsOwnReferenceRow() {
        String plain = edit("SR1", "load l != 0 or ", "")
                .replace("N[5] = 0 2 0 4 0", "N[5]")
                .replace("pointer IT[2]", "pointer IT[2] with IH");
        Latencies latencies = Latencies.of("near", 0.002, 0.02, 0.1, 0.195);
        assertThat(new CoherenceModel(Primitive.parse("plain", plain), A, 2)
                        .solve(latencies)
                        .latencyMicros())
                .isCloseTo(1.0542, within(1e-4));
        assertThat(new CoherenceModel(Primitive.parse("plain", plain), CacheTable.find("b"), 2)
                        .solve(latencies)
                        .latencyMicros())
                .isCloseTo(2.2128, within(1e-4));
    }

    @ParameterizedTest
    @CsvSource({
        "SR1, A, 2",
        "SR1, B, 2",
        "SR2, A, 2",
        "SR2, B, 2",
        "ring, B, 2",
        "central, A, 3",
        "central, B, 4",
        "dissemination, B, 3"
    })
    void agreesWithASeededSimulation(String primitive, String protocol, int processors) {
        CoherenceModel model = new CoherenceModel(Primitive.find(primitive), CacheTable.find(protocol), processors);
        assertThat(model.simulate(NEAR, 8000, 1)).isCloseTo(model.solve(NEAR).latencyMicros(), withinPercentage(1.5));
    }

    @Test
    void phasesNarrowARace(@TempDir Path folder) throws IOException {
        // Two processors pause and then meet, at next to no cost. The later of two exponential pauses has 3/2 of their
        // mean, and the later of two pauses in two equal phases 11/8.
        String free = "internal = '0.001ns'\ncache = '0.001ns'\nMemory = ['0.001ns', '0.001 ns']\n";
        Path file = Files.writeString(
                folder.resolve("l.toml"),
                "version = 1\n[one]\nwait = '1us'\n" + free + "[two]\nwait = ['500ns', '0.5us']\n" + free);
        CoherenceModel model = new CoherenceModel(
                Primitive.parse("pause", edit("central", "wait", "").replace("def barrier", "def barrier\nwait")),
                A,
                2);
        assertThat(Latencies.read(file).stream()
                        .mapToDouble(latencies -> model.solve(latencies).latencyMicros())
                        .toArray())
                .containsExactly(new double[] {1.5, 1.375}, within(1e-4));
    }

    @Test
    void largeWaitLoopsAreSolvedToo() {
        CoherenceModel model = new CoherenceModel(
                Primitive.parse("counting", TOKEN.replace("    wait", "    wait\n spins = (spins + 1) % 100")),
                CacheTable.find("B"),
                2);
        CoherenceModel plain = new CoherenceModel(Primitive.parse("token", TOKEN), CacheTable.find("B"), 2);
        assertThat(model.solve(NEAR).latencyMicros())
                .isCloseTo(plain.solve(NEAR).latencyMicros(), within(1e-7));
    }

    @Test
    void aBrokenLockGivesTheShortestTrace() {
        String counter = """
                version 1
                lock L
                data x
                def barrier
                  while load L != 0
                    wait
                  end
                  store L, 1
                  enter L
                  store x, 1
                  leave L
                  store L, 0
                  while 1
                    wait
                  end
                end
                """;
        Violation race = violation(counter, A, 2);
        assertThat(race).hasMessageContaining("does not exclude");
        assertThat(race.trace()).hasSize(4).last().asString().contains("line 8: store L, 1");
        assertThat(violation(edit("SR1", "swap l, 1 != 0", "0").replace("load l != 0 or 0", "swap l, 1 == 2"), A, 2))
                .hasMessageContaining("enters IL[1] while processor 0 holds it");
    }

    @ParameterizedTest
    @CsvSource({
        "'store   MESI  MESI    M     I', 'store   MESI  MESI    M     =', keeps a copy",
        "'load    I     ES      S     S', 'load    I     ES      E     S', keeps a copy",
        "'S     S       cache', 'S     S       internal', outside its cache",
        "'store   ME    I       M', 'store   ME    I       E', unmodified",
        "'load    I     M ', '# ', 'no row for a load from (I, M)'"
    })
    void aBrokenCacheTableIsCaught(String right, String wrong, String message) {
        Violation found = violation(Primitive.text("SR1"), CacheTable.parse("broken", edit("A", right, wrong)), 2);
        assertThat(found).hasMessageContaining(message);
        assertThat(found.trace()).isNotEmpty();
    }

    @Test
    void otherFaultsAreCaught() {
        assertThat(violation(edit("SR2", "load T[p] == x", "load T[p] == 7"), A, 2))
                .hasMessageContaining("do not alternate");
        assertThat(violation(edit("SR1", "store l, 0", ""), A, 2)).hasMessageContaining("deadlock");
        assertThat(violation(edit("central", "n - 1", "1"), A, 3)).hasMessageContaining("has not reached");
        assertThat(violation(edit("dissemination", "% 3", "% 2"), A, 2)).hasMessageContaining("deadlock");
        assertThat(violation(edit("SR2", "2 * q + x", "4 * q + x"), A, 2)).hasMessageContaining("B[4]");
        assertThat(violation(TOKEN.replace("wait", "assert p == 1"), A, 2)).hasMessageContaining("assertion at line 8");
        assertThat(violation(TOKEN.replace("load turn != p", "1").replace("wait", ""), A, 2))
                .hasMessageContaining("without any access");
    }

    @ParameterizedTest
    @CsvSource({
        "version 1, version 2, 'version 1'",
                "'store turn, q', 'store tern, q', 'line 4: ''tern'' is no shared variable'",
                "wait, receive, call itself", "!= p, != r, '''r'' is never set'",
        "!= p, != (p, 'expected '')'''", "def receive, def other, either send and receive",
                "flag turn, flag turn[9999], 1024", "wait, turn = 1, use load and store",
        "wait, 'wait\n a = (a + 1) % 1000', 300000 states"
    })
    void badInputIsNamed(String right, String wrong, String message) {
        assertThatThrownBy(() -> new CoherenceModel(Primitive.parse("mine", TOKEN.replace(right, wrong)), A, 2))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void badLatenciesAndSizesAreNamed(@TempDir Path folder) {
        assertThatThrownBy(() -> Latencies.read(
                        Files.writeString(folder.resolve("l"), "version = 1\n[near]\ncache = 100\nmemory = \"1us\"")))
                .hasMessageContaining("near.cache needs a number with a unit");
        assertThatThrownBy(() ->
                        Latencies.read(Files.writeString(folder.resolve("l"), "version = 1\n[near]\ncache = \"1us\"")))
                .hasMessageContaining("needs 'memory'");
        assertThatThrownBy(() -> new CoherenceModel(Primitive.find("central"), A, 5))
                .hasMessageContaining("2 to 4");
    }

    private static String edit(String builtIn, String right, String wrong) {
        assertThat(Primitive.text(builtIn)).contains(right);
        return Primitive.text(builtIn).replace(right, wrong);
    }

    private static Violation violation(String primitive, CacheTable table, int processors) {
        return catchThrowableOfType(
                Violation.class, () -> new CoherenceModel(Primitive.parse("mine", primitive), table, processors));
    }
}
