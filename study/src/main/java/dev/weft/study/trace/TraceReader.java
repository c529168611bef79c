package dev.weft.study.trace;

import dev.weft.BadInputException;
import dev.weft.common.Json;
import dev.weft.trace.EventKind;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Reads what {@code --trace} writes, one event at a time. */
final class TraceReader {
    private static final int VERSION = 1;
    private static final int MOST_NODES = 4096;
    private static final long MOST_BYTES = 8L << 30;
    private static final Map<String, EventKind> KINDS = Arrays.stream(EventKind.values())
            .collect(Collectors.toMap(kind -> kind.name().toLowerCase(Locale.ROOT), kind -> kind));

    private record ArrowEnd(Track track, long time) {}

    /** The fields of one JSON object, with those of the objects inside it. */
    private static final class Fields {
        String phase = "";
        String category = "";
        String name = "";
        String innerName = "";
        String format = "";
        long version;
        long dropped;
        long process;
        long thread;
        long id;
        long time;
        long duration;
        long peer = -1;
        long key;
        long amount;
    }

    private final Path file;
    private final Map<Long, Track> tracks = new TreeMap<>();
    private final Map<String, String> names = new HashMap<>();
    private final Map<Long, ArrowEnd> halfArrows = new HashMap<>();
    private final List<Trace.Arrow> arrows = new ArrayList<>();
    private int nodes = 1;

    private TraceReader(Path file) {
        this.file = file;
    }

    static Trace read(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new BadInputException("there is no file " + file + ". Record one with weft run --trace FILE.");
        }
        if (file.toFile().length() > MOST_BYTES) {
            throw new BadInputException(file + " is larger than 8 GiB. Record fewer events, with --trace-events.");
        }
        try (InputStream in = Files.newInputStream(file);
                JsonParser json = Json.MAPPER.createParser(in)) {
            return new TraceReader(file).read(json);
        } catch (JacksonException broken) {
            throw new BadInputException(file + " is not a whole trace: " + broken.getOriginalMessage(), broken);
        } catch (IOException cause) {
            throw new BadInputException("cannot read " + file + ": " + cause, cause);
        }
    }

    private Trace read(JsonParser json) {
        Fields header = new Fields();
        require(json.nextToken() == JsonToken.START_OBJECT, "it is no JSON object");
        for (String field = json.nextName(); field != null; field = json.nextName()) {
            JsonToken value = json.nextToken();
            if (field.equals("otherData") && value == JsonToken.START_OBJECT) {
                fill(header, json, true);
                require(
                        !header.format.equals("weft-trace") || header.version == VERSION,
                        "its version is " + header.version + ", and this Weft reads " + VERSION);
            } else if (field.equals("traceEvents") && value == JsonToken.START_ARRAY) {
                while (json.nextToken() == JsonToken.START_OBJECT) {
                    add(fill(new Fields(), json, true));
                }
                require(json.currentToken() == JsonToken.END_ARRAY, "an event is no JSON object");
            } else {
                json.skipChildren();
            }
        }
        require(header.format.equals("weft-trace"), "another program wrote it");
        tracks.values().forEach(Track::sort);
        return new Trace(
                nodes,
                tracks.values().stream()
                        .filter(track -> !track.slices.isEmpty())
                        .toList(),
                arrows,
                header.dropped);
    }

    private static Fields fill(Fields fields, JsonParser json, boolean outermost) {
        for (String field = json.nextName(); field != null; field = json.nextName()) {
            JsonToken value = json.nextToken();
            if (value == JsonToken.START_OBJECT && outermost) {
                fill(fields, json, false);
            } else if (value == JsonToken.VALUE_STRING) {
                switch (field) {
                    case "ph" -> fields.phase = json.getString();
                    case "cat" -> fields.category = json.getString();
                    case "format" -> fields.format = json.getString();
                    case "name" -> {
                        fields.innerName = outermost ? fields.innerName : json.getString();
                        fields.name = outermost ? json.getString() : fields.name;
                    }
                    default -> {}
                }
            } else if (value.isNumeric()) {
                fillNumber(fields, field, json);
            } else {
                json.skipChildren();
            }
        }
        return fields;
    }

    private static void fillNumber(Fields fields, String field, JsonParser json) {
        switch (field) {
            case "pid" -> fields.process = json.getLongValue();
            case "tid" -> fields.thread = json.getLongValue();
            case "id" -> fields.id = json.getLongValue();
            case "ts" -> fields.time = Math.round(json.getDoubleValue() * 1e3);
            case "dur" -> fields.duration = Math.round(json.getDoubleValue() * 1e3);
            case "peer" -> fields.peer = json.getLongValue();
            case "tag", "page" -> fields.key = json.getLongValue();
            case "bytes", "pages" -> fields.amount = json.getLongValue();
            case "version" -> fields.version = json.getLongValue();
            case "droppedEvents" -> fields.dropped = json.getLongValue();
            default -> {}
        }
    }

    private void add(Fields event) {
        require(
                event.process >= 0 && event.process < MOST_NODES && event.peer >= -1 && event.peer < MOST_NODES,
                "it has a node outside 0 to 4095");
        require(
                event.time >= 0 && event.duration >= 0 && event.time + event.duration >= 0 && event.amount >= 0,
                "it has a negative time or size");
        nodes = (int) Math.max(nodes, Math.max(event.process, event.peer) + 1);
        Track track = tracks.computeIfAbsent(event.process << 40 | event.thread, _ -> new Track((int) event.process));
        EventKind kind = KINDS.get(event.category);
        switch (event.phase) {
            case "M" -> track.thread = event.name.equals("thread_name") ? event.innerName : track.thread;
            case "s", "f" -> addArrowEnd(event, new ArrowEnd(track, event.time));
            case "X" -> {
                if (kind != null) {
                    track.slices.add(new Slice(
                            kind,
                            names.computeIfAbsent(event.name, name -> name),
                            event.time,
                            event.time + event.duration,
                            (int) event.peer,
                            event.key,
                            event.amount));
                }
            }
            default -> {}
        }
    }

    private void addArrowEnd(Fields event, ArrowEnd end) {
        ArrowEnd other = halfArrows.remove(event.id);
        if (other == null) {
            halfArrows.put(event.id, end);
        } else if (event.phase.equals("s")) {
            arrows.add(new Trace.Arrow(end.track(), end.time(), other.track(), other.time()));
        } else {
            arrows.add(new Trace.Arrow(other.track(), other.time(), end.track(), end.time()));
        }
    }

    private void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new BadInputException(file + " is not a trace that weft report can read: " + otherwise);
        }
    }
}
