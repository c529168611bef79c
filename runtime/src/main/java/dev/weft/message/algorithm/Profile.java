package dev.weft.message.algorithm;

import dev.weft.engine.Collective;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Properties;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Choices of algorithm by collective and size, stored as Java properties.
 *
 * <pre>
 * version=1
 * # from 0 bytes, and from 65536 bytes
 * allreduce.0=exchsum
 * allreduce.65536=ringsum 0,2:overlap
 * </pre>
 */
public final class Profile {
    public static final int VERSION = 1;
    public static final Profile NONE = new Profile(new Properties());

    private final Map<Collective, NavigableMap<Long, Choice>> choices = new EnumMap<>(Collective.class);

    private Profile(Properties properties) {
        for (String key : properties.stringPropertyNames()) {
            if (!key.equals("version") && !key.startsWith("measured.")) {
                add(key, properties.getProperty(key));
            }
        }
    }

    public static Profile read(Path file) {
        Properties properties = new Properties();
        try (Reader reader = Files.newBufferedReader(file)) {
            properties.load(reader);
            String version = properties.getProperty("version", "none").strip();
            if (!version.equals(String.valueOf(VERSION))) {
                throw new IllegalArgumentException("its version is " + version + ", and this Weft reads " + VERSION);
            }
            return new Profile(properties);
        } catch (IOException | IllegalArgumentException cause) {
            throw new IllegalArgumentException("cannot use the profile " + file + ": " + cause.getMessage(), cause);
        }
    }

    private void add(String key, String value) {
        String[] parts = key.split("\\.");
        Collective kind = Arrays.stream(Collective.values())
                .filter(each -> parts.length == 2 && each.name().equalsIgnoreCase(parts[0]) && parts[1].matches("\\d+"))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("'" + key + "' is not COLLECTIVE.BYTES"));
        Choice choice = Choice.parse(value);
        if (!choice.algorithm().serves(kind)) {
            throw new IllegalArgumentException(
                    key + " needs one of " + Algorithm.of(kind) + ", not " + choice.algorithm());
        }
        choices.computeIfAbsent(kind, _ -> new TreeMap<>()).put(Long.parseLong(parts[1]), choice);
    }

    public @Nullable Choice choose(Collective kind, long bytes) {
        NavigableMap<Long, Choice> bySize = choices.get(kind);
        Map.Entry<Long, Choice> entry = bySize == null ? null : bySize.floorEntry(bytes);
        return entry == null ? null : entry.getValue();
    }
}
