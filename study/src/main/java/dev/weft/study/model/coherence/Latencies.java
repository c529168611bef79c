package dev.weft.study.model.coherence;

import static java.util.Objects.requireNonNull;

import dev.weft.BadInputException;
import dev.weft.common.Unit;
import dev.weft.study.model.TextFile;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.toml.TomlMapper;

/**
 * How long transfers take at one distance between processors.
 *
 * @param phaseMicros for each kind of transfer, the mean times of its exponentially distributed phases
 */
public record Latencies(String distance, Map<Transfer, List<Double>> phaseMicros) {
    private static final int MOST_PHASES = 16;
    private static final double INTERNAL_MICROS = 0.002;
    private static final double WAIT_MICROS = 0.020;

    /** Fitted to the latencies that Zidouni, Chehaibar and Mateescu published. */
    public static final List<Latencies> FITTED = List.of(
            of("intra-node", INTERNAL_MICROS, WAIT_MICROS, 0.100, 0.180),
            of("inter-node", INTERNAL_MICROS, WAIT_MICROS, 0.295, 0.440),
            of("inter-module", INTERNAL_MICROS, WAIT_MICROS, 0.490, 0.740));

    public Latencies {
        for (Transfer transfer : Transfer.values()) {
            List<Double> phases = phaseMicros.getOrDefault(transfer, List.of());
            if (phases.isEmpty()
                    || phases.size() > MOST_PHASES
                    || !phases.stream().allMatch(micros -> micros >= 1e-6 && micros <= 1e3)) {
                throw new BadInputException("the distance '" + distance + "' needs '" + transfer
                        + "': a time from 0.001ns to 1ms, or a list of up to " + MOST_PHASES + " of them");
            }
        }
        phaseMicros = Collections.unmodifiableMap(new EnumMap<>(phaseMicros));
    }

    /** One phase each, in microseconds. */
    public static Latencies of(String distance, double internal, double pause, double cache, double memory) {
        return new Latencies(
                distance,
                Map.of(
                        Transfer.INTERNAL,
                        List.of(internal),
                        Transfer.WAIT,
                        List.of(pause),
                        Transfer.CACHE,
                        List.of(cache),
                        Transfer.MEMORY,
                        List.of(memory)));
    }

    /** Reads a TOML file with one table for each distance. */
    public static List<Latencies> read(Path file) {
        JsonNode root;
        try {
            root = new TomlMapper().readTree(TextFile.read(file));
        } catch (JacksonException malformed) {
            throw new BadInputException(file + " is not TOML: " + malformed.getOriginalMessage(), malformed);
        }
        if (root.path("version").asInt(0) != Source.VERSION) {
            throw new BadInputException(
                    file + " must start with 'version = " + Source.VERSION + "', the version that this Weft reads");
        }
        List<Latencies> distances = root.properties().stream()
                .filter(entry -> !entry.getKey().equals("version"))
                .map(entry -> parse(entry.getKey(), entry.getValue()))
                .toList();
        if (distances.isEmpty()) {
            throw new BadInputException(file
                    + " has no distance; add a table such as [near] with cache = \"100ns\" and memory = \"180ns\"");
        }
        return distances;
    }

    private static Latencies parse(String distance, JsonNode table) {
        Map<Transfer, List<Double>> phases =
                new EnumMap<>(Map.of(Transfer.INTERNAL, List.of(INTERNAL_MICROS), Transfer.WAIT, List.of(WAIT_MICROS)));
        for (Map.Entry<String, JsonNode> entry : table.properties()) {
            String what = distance + "." + entry.getKey();
            Transfer transfer = Arrays.stream(Transfer.values())
                    .filter(each -> each.name().equalsIgnoreCase(entry.getKey()))
                    .findFirst()
                    .orElseThrow(
                            () -> new BadInputException(what + " is none of " + Arrays.toString(Transfer.values())));
            Stream<JsonNode> times =
                    entry.getValue().isArray() ? entry.getValue().valueStream() : Stream.of(entry.getValue());
            phases.put(
                    transfer,
                    times.map(time ->
                                    1e6 * Unit.SECONDS.parse(what, time.isString() ? time.asString() : time.toString()))
                            .toList());
        }
        return new Latencies(distance, phases);
    }

    List<Double> phases(Transfer transfer) {
        return requireNonNull(phaseMicros.get(transfer));
    }

    /** By the transfer's ordinal. The state space depends on nothing else here. */
    List<Integer> phaseCounts() {
        return phaseMicros.values().stream().map(List::size).toList();
    }
}
