package dev.weft.job;

import dev.weft.trace.TraceFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A job's options. The launcher passes them to every rank as system properties. */
public record Settings(Map<String, String> values) {
    /** The file that a local job's nodes map, with this node's rank and their number. */
    public static final String BOARD = "weft.board";

    public static final String RANK = "weft.rank";
    public static final String NODES = "weft.nodes";
    /** The launcher's process id, if {@code weft} started the job. All ranks are then Weft's. */
    public static final String LAUNCHER = "weft.launcher";

    public static final String CORES = "weft.cores";
    public static final String THREADS = "weft.threads";
    public static final String MEMORY = "weft.memory";
    public static final String STATS = "weft.stats";
    public static final String CHECK = "weft.check";
    public static final String PROFILE = "weft.profile";
    /** With the value {@code poll}, the service thread never sleeps. */
    public static final String SERVICE = "weft.service";

    public static final String TRACE = "weft.trace";
    /** How many events each node keeps. */
    public static final String TRACE_EVENTS = "weft.trace.events";
    /** The class of a listener to every event. */
    public static final String LISTENER = "weft.listener";
    /** The rank that waits for a debugger, and its port. */
    public static final String DEBUG = "weft.debug";

    // In milliseconds.
    public static final String TIMEOUT = "weft.timeout";
    public static final String SILENCE = "weft.silence";
    public static final String GRACE = "weft.grace";

    public static Settings fromProperties() {
        Map<String, String> values = new HashMap<>();
        for (String name : System.getProperties().stringPropertyNames()) {
            if (name.startsWith("weft.")) {
                values.put(name, System.getProperty(name));
            }
        }
        return new Settings(values);
    }

    public Settings with(String name, Object value) {
        Map<String, String> changed = new HashMap<>(values);
        changed.put(name, value.toString());
        return new Settings(changed);
    }

    public Settings without(String name) {
        Map<String, String> changed = new HashMap<>(values);
        changed.remove(name);
        return new Settings(changed);
    }

    public Optional<Duration> duration(String name) {
        return values.containsKey(name) ? Optional.of(Duration.ofMillis(count(name, 0))) : Optional.empty();
    }

    /** The time that abort hooks have. */
    public Duration grace() {
        return duration(GRACE).orElse(Duration.ofSeconds(1));
    }

    public @Nullable TraceFile traceFile() {
        String file = values.get(TRACE);
        return file == null ? null : new TraceFile(Path.of(file).toAbsolutePath());
    }

    static String show(Duration time) {
        return (time.toMillisPart() == 0 ? String.valueOf(time.toSeconds()) : String.valueOf(time.toMillis() / 1e3))
                + " s";
    }

    public @Nullable String text(String name) {
        return values.get(name);
    }

    public boolean flag(String name) {
        return Boolean.parseBoolean(values.get(name));
    }

    /** A positive number. */
    public long count(String name, long otherwise) {
        String text = values.get(name);
        if (text != null && !text.matches("0*[1-9]\\d{0,17}")) {
            throw new IllegalArgumentException(name + " must be a positive number, not '" + text + "'");
        }
        return text == null ? otherwise : Long.parseLong(text);
    }
}
