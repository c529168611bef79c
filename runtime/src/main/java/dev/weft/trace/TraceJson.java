package dev.weft.trace;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.LongStream;

/** Writes recordings in the Trace Event format: a process per node, a track per thread, and an arrow per message. */
final class TraceJson {
    private static final int VERSION = 1;
    private static final int BUFFERED_CHARS = 1 << 16;

    private final List<Part> parts;
    private final OutputStream out;
    private final StringBuilder text = new StringBuilder();
    private final String[] categories = Arrays.stream(EventKind.values())
            .map(kind -> kind.name().toLowerCase(Locale.ROOT))
            .toArray(String[]::new);
    private final long[] sent;
    private final long[] received;
    private long origin = Long.MAX_VALUE;

    TraceJson(List<Part> parts, OutputStream out) {
        this.parts = parts;
        this.out = out;
        LongStream.Builder sends = LongStream.builder();
        LongStream.Builder receives = LongStream.builder();
        for (Part part : parts) {
            part.forEach(event -> {
                origin = Math.min(origin, event.start());
                if (event.kind() == EventKind.SEND || event.kind() == EventKind.RECEIVE) {
                    (event.kind() == EventKind.SEND ? sends : receives).add(messageId(part.node(), event));
                }
            });
        }
        sent = sends.build().sorted().toArray();
        received = receives.build().sorted().toArray();
    }

    /** The same at both ends of a message, and small enough for a JavaScript number. */
    private static long messageId(int node, Part.Entry event) {
        boolean sends = event.kind() == EventKind.SEND;
        long link = (long) (sends ? node : event.peer()) << 32 | (sends ? event.peer() : node);
        return mix(mix(link + 1) ^ (event.key() << 32 | Integer.toUnsignedLong(event.sequence()))) >>> 12;
    }

    private static long mix(long bits) {
        long mixed = (bits ^ (bits >>> 32)) * 0x9e3779b97f4a7c15L;
        return (mixed ^ (mixed >>> 29)) * 0xbf58476d1ce4e5b9L;
    }

    void write() throws IOException {
        text.append("{\"displayTimeUnit\":\"ns\",\"otherData\":{\"format\":\"weft-trace\",\"version\":" + VERSION
                + ",\"droppedEvents\":"
                + parts.stream().mapToLong(Part::dropped).sum() + "},\"traceEvents\":[");
        String separator = "\n";
        try {
            for (Part part : parts) {
                text.append(separator + "{\"ph\":\"M\",\"name\":\"process_name\",\"pid\":" + part.node()
                        + ",\"args\":{\"name\":\"node " + part.node() + "\"}}");
                separator = ",\n";
                write(part);
            }
            text.append("\n]}\n");
            flush();
        } catch (UncheckedIOException failure) {
            throw new IOException(failure.getMessage(), failure);
        }
    }

    private void write(Part part) {
        String[] names = part.names().stream().map(TraceJson::quote).toArray(String[]::new);
        Map<Long, String> tracks = new HashMap<>();
        part.forEach(event -> {
            String track = tracks.get(event.thread());
            if (track == null) {
                // Perfetto takes a thread's id to be unique across processes.
                track = "\"pid\":" + part.node() + ",\"tid\":" + ((part.node() + 1) * 100_000L + tracks.size());
                tracks.put(event.thread(), track);
                text.append(",\n{\"ph\":\"M\",\"name\":\"thread_name\"," + track + ",\"args\":{\"name\":"
                        + names[event.threadName()] + "}}");
            }
            slice(event, track, names[event.name()]);
            arrow(part.node(), event, track);
            if (text.length() > BUFFERED_CHARS) {
                flush();
            }
        });
    }

    private void slice(Part.Entry event, String track, String name) {
        text.append(",\n{\"ph\":\"X\",")
                .append(track)
                .append(",\"cat\":\"")
                .append(categories[event.kind().ordinal()])
                .append("\",\"name\":")
                .append(name);
        micros(",\"ts\":", event.start() - origin);
        micros(",\"dur\":", Math.max(0, event.end() - event.start()));
        switch (event.kind()) {
            case SEND, RECEIVE -> arguments(event, ",\"tag\":", ",\"bytes\":");
            case MISS, CHANGE -> arguments(event, ",\"page\":", ",\"pages\":");
            default -> {}
        }
        text.append('}');
    }

    private void arguments(Part.Entry event, String key, String amount) {
        text.append(",\"args\":{\"peer\":")
                .append(event.peer())
                .append(key)
                .append(event.key())
                .append(amount)
                .append(event.amount())
                .append('}');
    }

    /** From the start of a send to the end of its receive, if both were kept. */
    private void arrow(int node, Part.Entry event, String track) {
        boolean sends = event.kind() == EventKind.SEND;
        if ((sends || event.kind() == EventKind.RECEIVE)
                && Arrays.binarySearch(sends ? received : sent, messageId(node, event)) >= 0) {
            text.append(sends ? ",\n{\"ph\":\"s\"," : ",\n{\"ph\":\"f\",\"bp\":\"e\",")
                    .append(track)
                    .append(",\"cat\":\"message\",\"name\":\"message\",\"id\":")
                    .append(messageId(node, event));
            // Just inside the slice, to which it is bound by its time.
            micros(",\"ts\":", (sends ? event.start() + 2 : event.end() - 2) - origin);
            text.append('}');
        }
    }

    private void micros(String field, long nanos) {
        int fraction = (int) (Math.max(0, nanos) % 1000);
        text.append(field)
                .append(nanos / 1000)
                .append(fraction < 10 ? ".00" : fraction < 100 ? ".0" : ".")
                .append(fraction);
    }

    private static String quote(String name) {
        StringBuilder quoted = new StringBuilder("\"");
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            if (c < ' ' || c > '~' || c == '"' || c == '\\') {
                quoted.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                quoted.append(c);
            }
        }
        return quoted.append('"').toString();
    }

    private void flush() {
        try {
            out.write(text.toString().getBytes(StandardCharsets.ISO_8859_1));
            text.setLength(0);
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }
}
