package dev.weft.cli;

import dev.weft.common.Json;
import dev.weft.study.model.coherence.CoherenceStudy;
import dev.weft.study.model.coherence.Latencies;
import dev.weft.study.model.coherence.Primitive;
import dev.weft.study.model.coherence.Violation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "coherence",
        description =
                "Verify a ping-pong or a barrier on a cache-coherent machine, and solve its Markov chain for latency and misses.",
        footer =
                "%nExamples:%n  weft model coherence%n  weft model coherence --measure%n  weft model coherence --show SR2 > mine.prim%n  weft model coherence --primitive mine.prim --latencies mine.toml")
final class ModelCoherenceCommand implements Callable<Integer> {
    @Option(
            names = "--primitive",
            split = ",",
            paramLabel = "NAME",
            description = "SR1, SR2, ring, central, dissemination, or a file (default: SR1 and SR2).")
    private List<String> primitives = new ArrayList<>();

    @Option(
            names = "--protocol",
            split = ",",
            paramLabel = "NAME",
            description = "A, B, or the file of a cache table (default: A and B).")
    private List<String> protocols = new ArrayList<>();

    @Option(
            names = "--distance",
            split = ",",
            paramLabel = "NAME",
            description = "intra-node, inter-node, inter-module, or one of the latencies' file (default: all).")
    private List<String> distances = new ArrayList<>();

    @Option(names = "--latencies", paramLabel = "FILE", description = "Transfer times for each distance, in TOML.")
    private @Nullable Path latencies;

    @Option(names = "--processors", split = ",", paramLabel = "N", description = "For a barrier (default: 2,3,4).")
    private List<Integer> processors = new ArrayList<>();

    @Option(
            names = "--measure",
            description = "Measure this machine's transfer times. By default, then model Weft's ring and the barriers.")
    private boolean measure;

    @Option(names = "--simulate", description = "Check each latency by a seeded simulation.")
    private boolean simulate;

    @Option(names = "--show", paramLabel = "NAME", description = "Only print a built-in primitive or cache table.")
    private @Nullable String shown;

    @Mixin
    private ResultOutput output;

    @Override
    public Integer call() {
        if (shown != null) {
            System.out.print(Primitive.text(shown));
            return 0;
        }
        output.check();
        try {
            output.give(CoherenceStudy.of(new CoherenceStudy.Request(
                    primitives,
                    protocols,
                    latencies == null ? List.of() : Latencies.read(latencies),
                    distances,
                    processors,
                    measure,
                    simulate)));
            return 0;
        } catch (Violation violation) {
            if (output.isJson()) {
                Json.print(new TreeMap<>(
                        Map.of("violation", String.valueOf(violation.getMessage()), "trace", violation.trace())));
            }
            System.err.println("weft: " + violation.getMessage() + "\nThe shortest trace has "
                    + violation.trace().size() + " steps:");
            violation.trace().forEach(step -> System.err.println("  " + step));
            return 1;
        }
    }
}
