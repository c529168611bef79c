package dev.weft.job;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A job's options. The launcher passes them to every rank as system properties. */
public record Settings(Map<String, String> values) {
    /** The file that a local job's nodes map, with this node's rank and their number. */
    public static final String BOARD = "weft.board";

    public static final String RANK = "weft.rank";
    public static final String NODES = "weft.nodes";
    /** The launcher's process id and host, if {@code weft} started the job. All ranks are then Weft's. */
    public static final String LAUNCHER = "weft.launcher";

    public static final String CORES = "weft.cores";
    public static final String THREADS = "weft.threads";
    public static final String MEMORY = "weft.memory";
    public static final String STATS = "weft.stats";
    public static final String CHECK = "weft.check";
    public static final String PROFILE = "weft.profile";
    /** With the value {@code poll}, the service thread never sleeps. */
    public static final String SERVICE = "weft.service";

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
