package dev.weft.study.model.machine;

import dev.weft.BadInputException;
import dev.weft.common.Json;
import dev.weft.common.OutputFile;
import dev.weft.study.model.TextFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;

/**
 * What messages and local work cost on one machine. As JSON, this is the machine file.
 *
 * @param oneWay a message, when its receiver waits for it
 * @param exchange a send and a receive at the same time
 * @param summingExchange the same with what arrives added to what is held, which the runtime does in one pass
 * @param sum any other combining of two arrays of doubles, by the bytes of one
 * @param logP null if the overheads were not measured; every send then waits for its receiver
 * @param eagerBytes with LogP, the longest message that leaves before its receive is posted
 * @param hopMicros added for each link that a message crosses
 */
public record MachineModel(
        int version,
        String source,
        Curve oneWay,
        Curve exchange,
        Curve summingExchange,
        Curve sum,
        Curve copy,
        @Nullable LogP logP,
        long eagerBytes,
        double hopMicros) {
    public static final int VERSION = 1;

    public MachineModel {
        if (!(hopMicros >= 0)) {
            throw new BadInputException("the latency of a hop cannot be negative");
        }
    }

    /** The plain α-β model, in which local work is free. */
    public static MachineModel plain(double latencyMicros, double gigabytesPerSecond) {
        if (!(latencyMicros >= 0 && gigabytesPerSecond > 0)) {
            throw new BadInputException("a machine needs a latency that is not negative and a bandwidth over zero");
        }
        Curve line = Curve.line(latencyMicros, 1e-3 / gigabytesPerSecond);
        return new MachineModel(
                VERSION,
                String.format(Locale.ROOT, "an assumed %.3g us and %.3g GB/s", latencyMicros, gigabytesPerSecond),
                line,
                line,
                line,
                Curve.FREE,
                Curve.FREE,
                null,
                0,
                0);
    }

    public MachineModel withHop(double micros) {
        return new MachineModel(
                version, source, oneWay, exchange, summingExchange, sum, copy, logP, eagerBytes, micros);
    }

    public static MachineModel read(Path file) {
        try {
            JsonNode root = Json.MAPPER.readTree(TextFile.read(file));
            if (!root.has("version") || !root.has("oneWay")) {
                throw new BadInputException(file + " is no machine file; make one with weft model fit --out");
            }
            if (root.path("version").asInt(0) != VERSION) {
                throw new BadInputException(
                        file + " has version " + root.get("version") + ", and this Weft reads " + VERSION);
            }
            for (String key : List.of(
                    "source", "oneWay", "exchange", "summingExchange", "sum", "copy", "eagerBytes", "hopMicros")) {
                if (!root.hasNonNull(key)) {
                    throw new BadInputException("the machine file " + file + " lacks '" + key + "'");
                }
            }
            return Json.MAPPER
                    .readerFor(MachineModel.class)
                    .with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                    .readValue(root);
        } catch (JacksonException malformed) {
            throw new BadInputException(
                    "cannot use the machine file " + file + ": "
                            + (malformed.getCause() instanceof BadInputException cause
                                    ? cause.getMessage()
                                    : malformed.getOriginalMessage()),
                    malformed);
        }
    }

    public void write(Path file) {
        OutputFile.write(file, temporary -> Files.writeString(temporary, Json.MAPPER.writeValueAsString(this) + "\n"));
    }
}
